// Value iteration over an explicit graph of numbered states.

/** One action in one state. Its probabilities may sum to less than 1, and the rest ends the episode. */
export interface Option {
  /** The mean. */
  readonly reward: number;
  readonly next: readonly { readonly probability: number; readonly state: number }[];
}

export interface Solving {
  readonly discount: number;
  /** Values to start from, such as those of a graph that differed a little. */
  readonly start?: ArrayLike<number>;
  /** It stops when a sweep changes no value by more than this, or after `mostSweeps`. */
  readonly tolerance?: number;
  readonly mostSweeps?: number;
}

/** The value of each state under the best policy, given each state's options. A state with none is worth 0. */
export function solve(graph: readonly (readonly Option[])[], solving: Solving): Float64Array {
  const { discount, start = [], tolerance = 1e-7, mostSweeps = 2000 } = solving;
  const values = Float64Array.from(graph, (_, state) => start[state] ?? 0);
  for (let sweep = 0, change = Infinity; change > tolerance && sweep < mostSweeps; sweep++) {
    change = 0;
    // States are mostly numbered as they were found, so going backwards carries a far reward home in one sweep.
    for (let state = graph.length - 1; state >= 0; state--) {
      let best = graph[state].length > 0 ? -Infinity : 0;
      for (const option of graph[state]) best = Math.max(best, worth(option, values, discount));
      change = Math.max(change, Math.abs(best - values[state]));
      values[state] = best;
    }
  }
  return values;
}

export function worth({ reward, next }: Option, values: ArrayLike<number>, discount: number): number {
  let future = 0;
  for (const { probability, state } of next) future += probability * values[state];
  return reward + discount * future;
}
