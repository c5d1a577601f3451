// The concepts of one step are priced within one another, so their own savings do not add up. The step's drop does.
import { grouped } from '../../../logic/collections.js';
import type { Insight } from '../../../theory/theory.js';
import type { Note, Overview } from '../../trace.js';

export interface Drop {
  readonly step: number;
  /** In whole bits: the length of the theory before the step's insights, and after all of them. */
  readonly from: number;
  readonly to: number;
  /** The greatest saving first. */
  readonly insights: readonly Insight[];
}

export function totalOf([theory, errors]: Note['bits'] & {} = [0, 0]): number {
  return theory + errors;
}

export function dropsOf({ insights, samples }: Pick<Overview, 'insights' | 'samples'>): Drop[] {
  const plotted = new Map(samples.map(({ step, bits }) => [step, totalOf(bits)]));
  const saving = ({ bitsBefore, bitsAfter }: Insight): number => bitsBefore - bitsAfter;
  return [...grouped(insights, ({ step }) => step)].map(([step, own]) => {
    const from = Math.round(Math.max(...own.map(({ bitsBefore }) => bitsBefore)));
    const least = Math.round(Math.min(...own.map(({ bitsAfter }) => bitsAfter)));
    // A surprise in the same step may have undone the drop.
    const to = (plotted.get(step) ?? Infinity) < from ? plotted.get(step)! : least;
    return { step, from, to, insights: own.toSorted((a, b) => saving(b) - saving(a)) };
  });
}
