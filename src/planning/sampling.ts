// Control by the cross-entropy method: sequences of actions are drawn, run on the model, and drawn again around the best.
import { cheapestFew, indices } from '../logic/collections.js';
import type { Random } from '../logic/random.js';
import { mean } from '../logic/sums.js';

/** A sequence is a list of numbers from 0 to 1, which the caller reads as actions. */
export interface Sampling {
  readonly length: number;
  readonly costOf: (sequence: readonly number[]) => number;
  readonly rounds: number;
  readonly draws: number;
  /** To begin with, beside those that are drawn. */
  readonly starts?: readonly (readonly number[])[];
}

/** The share of a round's sequences around which the next are drawn. */
const BEST_SHARE = 0.15;

/** The cheapest sequence that it finds. */
export function cheapestSequence(
  { length, costOf, rounds, draws, starts = [] }: Sampling,
  random: Random,
): { sequence: readonly number[]; cost: number } {
  const priced = (sequence: readonly number[]): { sequence: readonly number[]; cost: number } => ({
    sequence,
    cost: costOf(sequence),
  });
  const count = Math.max(2, Math.round(BEST_SHARE * draws));
  const drawn = indices(length > 0 ? draws : 1).map(() => indices(length).map(() => random.between(0, 1)));
  let best = cheapestFew([...starts, ...drawn].map(priced), count, ({ cost }) => cost);
  for (let round = 1; round < rounds && length > 0; round++) {
    const spreads = indices(length).map((i) => {
      const values = best.map(({ sequence }) => sequence[i]);
      const centre = mean(values);
      return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / round);
    });
    // Each new one lies near one of the best, not near their mean, since a bearing may be good at both its ends.
    const others = indices(draws - count).map((k) =>
      best[k % best.length].sequence.map((value, i) => Math.max(0, Math.min(1, value + random.noise(spreads[i])))),
    );
    best = cheapestFew([...best, ...others.map(priced)], count, ({ cost }) => cost);
  }
  return best[0];
}
