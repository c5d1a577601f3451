import { sumBy } from '../../logic/sums.js';
import { atomHash } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';
import type { Trail } from '../laws/experience.js';

/**
 * A flicker is an unforeseen change that the next step takes back. A law that is not known yet makes a
 * few, in the predicates that it changes. Noise makes them all over the state, or else goes on making them.
 */
const WIDESPREAD = { flickers: 4, ofSurprises: 0.12, ofFacts: 0.7 };
const PERSISTENT = { flickers: 25, ofSurprises: 0.3, ofFacts: 0 };

/** Watches for the sign that facts are being misperceived. */
export class Suspicion {
  private readonly flickering = new Set<string>();
  private lastSurprises: readonly Change[] = [];
  private flickers = 0;
  private surprised = 0;

  /** `caution` multiplies the flickers that it takes. */
  constructor(readonly caution = 1) {}

  /** Notes how the trail's last step differed from the prediction. True when perception has shown itself to be noisy. */
  note({ states, actions }: Trail, surprises: readonly Change[]): boolean {
    const earlier = this.lastSurprises;
    this.lastSurprises = surprises;
    this.surprised += Math.sign(surprises.length);
    if (earlier.length === 0 || actions.length < 2) return false;
    // An action that takes everything back when it is repeated is a switch, not noise.
    const isSwitch =
      states.at(-3)!.hash === states.at(-1)!.hash && atomHash(actions.at(-1)!) === atomHash(actions.at(-2)!);
    // Nor is a thing that was made and used up at once.
    const known = new Set(
      states
        .at(-3)!
        .atoms()
        .flatMap(({ row }) => row),
    );
    const isNewcomer = ({ atom: { row } }: Change): boolean => row.length > 0 && !known.has(row[0]);
    const back = isSwitch
      ? []
      : earlier
          .filter((change) => !isNewcomer(change))
          .filter(({ atom, added }) => states.at(-1)!.has(atom) !== added && states.at(-3)!.has(atom) !== added);
    if (back.length === 0) return false;
    this.flickers++;
    for (const { atom } of back) this.flickering.add(atom.predicate);
    const facts = (predicates: Iterable<string>): number =>
      sumBy(predicates, (predicate) => states.at(-1)!.facts(predicate).rows.length);
    return [WIDESPREAD, PERSISTENT].some(
      ({ flickers, ofSurprises, ofFacts }) =>
        this.flickers >= Math.max(flickers * this.caution, ofSurprises * this.surprised) &&
        facts(this.flickering) >= ofFacts * facts(states.at(-1)!.relations.keys()),
    );
  }
}
