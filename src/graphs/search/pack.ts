import type { Context } from './context.js';

/** Rounds of reweighting. The order of the matches hardly changes after these. */
const MOST_ROUNDS = 40;

/**
 * Picks disjoint rows from overlapping ones, more of them than a greedy choice does. Every vertex hands out
 * one vote among the rows that hold it, in proportion to their weights, and a row's votes are its next weight.
 * Weight so drains to rows that cover vertices which no other row can.
 */
export function pack({ host, budget }: Context, rows: Int32Array, width: number, work: number): Int32Array {
  const weights = new Float64Array(rows.length / width).fill(1);
  const loads = new Float64Array(host.order);
  for (let round = 0; round < Math.min(MOST_ROUNDS, work / rows.length) && budget.spend(rows.length); round++) {
    loads.fill(Number.MIN_VALUE);
    for (let row = 0, at = 0; row < weights.length; row++)
      for (let i = 0; i < width; i++) loads[rows[at++]] += weights[row];
    for (let row = 0, at = 0; row < weights.length; row++) {
      let votes = 0;
      for (let i = 0; i < width; i++) votes += weights[row] / loads[rows[at++]];
      weights[row] = votes / width;
    }
  }

  const taken = new Uint8Array(host.order);
  const packed: number[] = [];
  for (const row of [...weights.keys()].sort((a, b) => weights[b] - weights[a])) {
    const vertices = rows.subarray(row * width, (row + 1) * width);
    if (vertices.some((vertex) => taken[vertex])) continue;
    for (const vertex of vertices) taken[vertex] = 1;
    packed.push(...vertices);
  }
  return new Int32Array(packed);
}
