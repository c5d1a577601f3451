// Sets the state that the laws expected beside the one that came.
import type { Translator } from '../../agent/insight/translator.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Atom, State } from '../../planning/state.js';
import { Showing } from '../../theory/laws/changes.js';
import type { Experience } from '../../theory/laws/experience.js';
import type { Signature } from '../../theory/laws/signature.js';
import { Noise } from '../../theory/quantities/noise.js';
import { quantitiesIn, readingsIn, type Quantity } from '../../theory/quantities/quantity.js';
import type { Forecast } from '../../views/trace.js';
import { cutShort } from '../../views/tuples.js';

/** In each list of a note. The mistakes come first. */
const MOST_CHANGES = 8;

interface Change {
  readonly added: boolean;
  readonly atom: Atom;
  /** Whether the other state does not bear it out. */
  readonly amiss: boolean;
}

export class Forecaster {
  private readonly quantities: readonly Quantity[];
  private readonly noise: Noise;

  constructor(
    private readonly signature: Signature,
    private readonly translator: Translator,
  ) {
    this.quantities = quantitiesIn(signature.perceived);
    this.noise = new Noise(this.quantities, translator.symbols);
  }

  /** Where the agent itself finds that the outcome `agrees`, nothing is amiss. `error` counts the changes that are. */
  compare(
    step: Experience,
    expected: State,
    agrees: boolean,
  ): Pick<Forecast, 'predicted' | 'happened' | 'amiss'> & { error: number } {
    this.noise.notice(step);
    const [predicted, happened] = [this.changes(step, expected, step.after), this.changes(step, step.after, expected)];
    const mistakes = agrees ? [] : [...predicted, ...happened].filter(({ amiss }) => amiss);
    const textOf = ({ added, atom }: Change): string =>
      (added ? '+' : '-') + printTerm(this.translator.literalOf(atom));
    const texts = (changes: Change[]): string[] =>
      cutShort(
        changes.sort((a, b) => Number(b.amiss) - Number(a.amiss)),
        MOST_CHANGES,
        textOf,
      );
    const shown = { predicted: texts(predicted), happened: texts(happened) };
    const amiss = [predicted, happened].flatMap((changes) =>
      changes.slice(0, MOST_CHANGES).filter((each) => each.amiss),
    );
    return {
      ...shown,
      amiss: mistakes.length > 0 ? amiss.map(textOf) : undefined,
      error: Math.max(mistakes.length, Number(!agrees)),
    };
  }

  /** How `state` differs from the one before the step, as far as the step shows. */
  private changes(step: Experience, state: State, other: State): Change[] {
    const showing = new Showing(step, this.signature);
    const symbolic = (atoms: readonly Atom[], added: boolean): Change[] =>
      atoms.filter((atom) => showing.shows(atom)).map((atom) => ({ added, atom, amiss: other.has(atom) !== added }));
    return [
      ...symbolic(state.minus(step.before), true),
      ...symbolic(step.before.minus(state), false),
      ...this.quantities.flatMap((quantity) => this.movements(quantity, [step.before, state, other])),
    ];
  }

  /** No reading is exact, so only one that moved by more than its noise has changed. Its new value stands for the change. */
  private movements(quantity: Quantity, states: readonly State[]): Change[] {
    const [olds, news, others] = states.map((state) => readingsIn(state, quantity, this.translator.symbols));
    const { predicate } = quantity;
    const arrivals = [...news].flatMap(([subject, readings]) =>
      readings.flatMap(({ row, values }): Change[] => {
        const isAmong = (rivals: typeof olds): boolean =>
          rivals.get(subject)?.some((rival) => this.noise.isAlike(quantity, values, rival.values)) ?? false;
        return isAmong(olds) ? [] : [{ added: true, atom: { predicate, row }, amiss: !isAmong(others) }];
      }),
    );
    const departures = [...olds]
      .filter(([subject]) => !news.has(subject))
      .map(([subject, [{ row }]]) => ({ added: false, atom: { predicate, row }, amiss: others.has(subject) }));
    return [...arrivals, ...departures];
  }
}
