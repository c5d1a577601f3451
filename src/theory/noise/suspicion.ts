import { atomHash, type Atom } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';
import type { Trail } from '../laws/experience.js';
import { total } from '../laws/length.js';

/**
 * A flicker is an unforeseen change that the next step, as unforeseen, takes back. A law that is not known yet makes a
 * few, in the predicates that it changes. Noise makes them all over the state, or else goes on making them.
 */
const WIDESPREAD = { flickers: 4, ofSurprises: 0.12, ofFacts: 0.7 };
const PERSISTENT = { flickers: 25, ofSurprises: 0.3, ofFacts: 0 };

/** Watches for the sign that facts are being misperceived. */
export class Suspicion {
  private readonly flickering = new Set<string>();
  private lastSurprises = new Set<number>();
  private flickers = 0;
  private surprised = 0;

  /** `caution` multiplies the flickers that it takes. */
  constructor(readonly caution = 1) {}

  /** Notes how the trail's last step differed from the prediction. True when perception has shown itself to be noisy. */
  note({ states, actions }: Trail, surprises: readonly Change[]): boolean {
    const keyOf = (atom: Atom, added: boolean): number => atomHash(atom) + Number(added);
    // An action that takes everything back when it is repeated is a switch, not noise.
    const isSwitch =
      actions.length > 1 &&
      states.at(-3)!.hash === states.at(-1)!.hash &&
      atomHash(actions.at(-1)!) === atomHash(actions.at(-2)!);
    const back =
      isSwitch || actions.length < 2
        ? []
        : surprises.filter(({ atom, added }) => this.lastSurprises.has(keyOf(atom, !added)));
    if (surprises.length + this.lastSurprises.size === 0) return false;
    this.lastSurprises = new Set(surprises.map(({ atom, added }) => keyOf(atom, added)));
    this.surprised += Math.sign(surprises.length);
    if (back.length === 0) return false;
    this.flickers++;
    for (const { atom } of back) this.flickering.add(atom.predicate);
    const facts = (predicates: Iterable<string>): number =>
      total(predicates, (predicate) => states.at(-1)!.facts(predicate).rows.length);
    return [WIDESPREAD, PERSISTENT].some(
      ({ flickers, ofSurprises, ofFacts }) =>
        this.flickers >= Math.max(flickers * this.caution, ofSurprises * this.surprised) &&
        facts(this.flickering) >= ofFacts * facts(states.at(-1)!.relations.keys()),
    );
  }
}
