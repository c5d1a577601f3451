// Value iteration over an explicit graph of numbered states.
import { placesOfMost } from '../logic/collections.js';
import { sumBy } from '../logic/sums.js';

/** One action in one state. Its probabilities may sum to less than 1, and the rest ends the episode. */
export interface Option {
  /** The mean. */
  readonly reward: number;
  readonly next: readonly { readonly probability: number; readonly state: number }[];
}

export interface Solving {
  readonly discount: number;
  /** It stops when a sweep changes no value by more than this, or after `mostSweeps`. */
  readonly tolerance?: number;
  readonly mostSweeps?: number;
}

/** Each outcome comes in proportion to its weight. One without a state ends the episode. */
export function optionFrom(outcomes: readonly { weight: number; reward: number; state?: number }[]): Option {
  const total = sumBy(outcomes, ({ weight }) => weight);
  return {
    reward: sumBy(outcomes, ({ weight, reward }) => (weight / total) * reward),
    next: outcomes.flatMap(({ weight, state }) => (state === undefined ? [] : { probability: weight / total, state })),
  };
}

/** The best policy, given each state's options. */
export class Solution {
  /** Of each state. One with no option is worth 0. */
  readonly values: Float64Array;
  private readonly discount: number;

  constructor(
    private readonly graph: readonly (readonly Option[])[],
    { discount, tolerance = 1e-7, mostSweeps = 2000 }: Solving,
  ) {
    const values = (this.values = new Float64Array(graph.length));
    this.discount = discount;
    for (let sweep = 0, change = Infinity; change > tolerance && sweep < mostSweeps; sweep++) {
      change = 0;
      // States are mostly numbered as they were found, so going backwards carries a far reward home in one sweep.
      for (let state = graph.length - 1; state >= 0; state--) {
        let best = graph[state].length > 0 ? -Infinity : 0;
        for (const option of graph[state]) best = Math.max(best, this.worth(option));
        change = Math.max(change, Math.abs(best - values[state]));
        values[state] = best;
      }
    }
  }

  /** The return of taking the option, and following the policy from there. */
  worth({ reward, next }: Option): number {
    let future = 0;
    for (const { probability, state } of next) future += probability * this.values[state];
    return reward + this.discount * future;
  }

  worths(state: number): number[] {
    return this.graph[state].map((option) => this.worth(option));
  }

  /** The places of the state's options that are worth most. */
  best(state: number): number[] {
    return placesOfMost(this.worths(state));
  }
}
