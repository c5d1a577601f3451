// Sets the state that the laws expected beside the one that came.
import type { Translator } from '../../agent/insight/translator.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Prospect } from '../../planning/outcomes.js';
import type { State } from '../../planning/state.js';
import type { Change } from '../../theory/laws/changes.js';
import type { Experience } from '../../theory/laws/experience.js';
import type { Signature } from '../../theory/laws/signature.js';
import type { Forecast } from '../../views/trace.js';
import { cutShort } from '../../views/tuples.js';
import { Comparison } from '../../theory/comparison.js';

/** In each list of a note. The mistakes come first. */
const MOST_CHANGES = 8;

/** With whether the other state fails to bear it out. */
type Marked = Change & { readonly amiss: boolean };

export class Forecaster {
  private readonly comparison: Comparison;

  constructor(
    signature: Signature,
    private readonly translator: Translator,
  ) {
    this.comparison = new Comparison(signature, translator.symbols);
  }

  /** `error` counts the changes on which the likeliest outcome and the step disagree. */
  compare(
    step: Experience,
    prospects: readonly Prospect[],
  ): Omit<Forecast, 'reward' | 'probability'> & { error: number } {
    const { comparison } = this;
    comparison.notice(step);
    const [{ state: expected }] = prospects;
    const place = prospects.findIndex(({ state }) => comparison.differences(step, state).length === 0);
    const [predicted, happened] = [
      this.changes(step, expected, place === 0 ? undefined : step.after),
      this.changes(step, step.after, place === 0 ? undefined : expected),
    ];
    const textOf = ({ added, atom }: Change): string =>
      (added ? '+' : '-') + printTerm(this.translator.literalOf(atom));
    const amiss = [predicted, happened].flatMap((changes) =>
      changes.slice(0, MOST_CHANGES).filter((each) => each.amiss),
    );
    return {
      predicted: cutShort(predicted, MOST_CHANGES, textOf),
      happened: cutShort(happened, MOST_CHANGES, textOf),
      amiss: amiss.length > 0 ? amiss.map(textOf) : undefined,
      surprising: place < 0 || undefined,
      error: Math.max([...predicted, ...happened].filter((each) => each.amiss).length, Number(place !== 0)),
    };
  }

  /** How `state` differs from the one before the step. A reading's new value stands for its change. */
  private changes(step: Experience, state: State, other?: State): Marked[] {
    const { comparison } = this;
    const all = comparison.differences(step, step.before, state);
    const renewed = new Set(all.filter(({ added }) => added).map(({ atom }) => comparison.subjectOf(atom)));
    const isAmiss = ({ added, atom }: Change, rival: State): boolean =>
      added
        ? !comparison.has(rival, atom)
        : rival
            .facts(atom.predicate)
            .rows.some((row) => comparison.subjectOf({ ...atom, row }) === comparison.subjectOf(atom));
    return all
      .filter(({ added, atom }) => added || !renewed.has(comparison.subjectOf(atom)))
      .map((change) => ({ ...change, amiss: other !== undefined && isAmiss(change, other) }))
      .sort((a, b) => Number(b.amiss) - Number(a.amiss));
  }
}
