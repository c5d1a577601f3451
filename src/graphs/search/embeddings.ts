import { bucketSort } from '../integers.js';
import type { Context } from './context.js';

/** Embeddings that a group keeps however large the graph is: with fewer, symmetric patterns lose too many instances. */
const LEAST_PER_GROUP = 4;
/** Patterns with more vertices keep fewer embeddings, so that all steps to a large pattern cost no more than a few. */
const USUAL_WIDTH = 10;

/**
 * The ways in which a pattern maps into the host, as rows of `width` host vertices. They fall into groups:
 * the first rows of the groups are disjoint, and every other row collides with the first of its group.
 * Under set cover a group is an example.
 */
export interface Embeddings {
  readonly width: number;
  readonly rows: Int32Array;
  /** Group `g` has the rows from `groupStart[g]` up to `groupStart[g + 1]`. */
  readonly groupStart: Int32Array;
  readonly groups: number;
  /** False if some were dropped, here or in a pattern that this one grew from. */
  readonly complete: boolean;
}

/** How many embeddings a pattern may keep. A star or a clique has more than any memory holds. */
export function capacity({ host, settings }: Context, width: number): number {
  const edges = host.graph.from.length;
  const rows = settings.quick ? 200 + 2 * edges : 2000 + Math.min(2 * edges, 50_000 + edges / 4);
  return Math.ceil(rows * Math.min(1, USUAL_WIDTH / width) ** 2);
}

/** Picks many disjoint rows, the least contested first, and files the others under them. */
export function group(context: Context, rows: Int32Array, width: number, complete: boolean): Embeddings {
  const { host, settings, budget } = context;
  const { marks } = host;
  const count = rows.length / width;
  const byExample = settings.measure === 'setcover';
  const sites = byExample ? rows.map((vertex) => host.graph.examples.of[vertex]) : rows;
  budget.spend(20 + 3 * rows.length);

  const order = byContest(marks, sites, width);
  const groupOf = new Int32Array(count);
  let groups = 0;
  for (let i = 0; i < count; i++) {
    const first = order[i] * width;
    let owner = 0;
    for (let at = first, busiest = -1; at < first + width; at++) {
      if (marks[sites[at]] === 0 || host.degree(rows[at]) <= busiest) continue;
      owner = marks[sites[at]];
      busiest = host.degree(rows[at]);
    }
    if (owner === 0) {
      owner = ++groups;
      for (let at = first; at < first + width; at++) marks[sites[at]] = owner;
    }
    groupOf[order[i]] = owner - 1;
  }
  for (let at = 0; at < sites.length; at++) marks[sites[at]] = 0;

  const { items, start } = bucketSort(groupOf, groups, order);
  const most = groupLimit(start, groups, capacity(context, width));
  const groupStart = new Int32Array(groups + 1);
  for (let g = 0; g < groups; g++) groupStart[g + 1] = groupStart[g] + Math.min(most, start[g + 1] - start[g]);
  const kept = new Int32Array(groupStart[groups] * width);
  for (let g = 0, next = 0; g < groups; g++) {
    const size = groupStart[g + 1] - groupStart[g];
    const stride = (start[g + 1] - start[g]) / size;
    for (let i = 0; i < size; i++) {
      const first = items[start[g] + Math.floor(i * stride)] * width;
      for (let at = first; at < first + width; at++) kept[next++] = rows[at];
    }
  }
  return { width, rows: kept, groupStart, groups, complete: complete && kept.length === rows.length };
}

/** Row numbers, in order of how many other rows want the same vertices. */
function byContest(marks: Int32Array, sites: Int32Array, width: number): Int32Array {
  const count = sites.length / width;
  const contest = new Int32Array(count);
  let highest = 0;
  for (let at = 0; at < sites.length; at++) marks[sites[at]]++;
  for (let row = 0, at = 0; row < count; row++) {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += marks[sites[at++]];
    contest[row] = sum;
    if (sum > highest) highest = sum;
  }
  for (let at = 0; at < sites.length; at++) marks[sites[at]] = 0;
  const shift = Math.max(0, Math.clz32(count + 64) - Math.clz32(highest));
  if (shift > 0) for (let row = 0; row < count; row++) contest[row] >>= shift;
  return bucketSort(contest, (highest >> shift) + 1).items;
}

/** The most rows that a group may keep, so that all groups together fit. */
function groupLimit(start: Int32Array, groups: number, room: number): number {
  if (start[groups] <= Math.max(room, LEAST_PER_GROUP * groups)) return Infinity;
  let limit = Math.max(LEAST_PER_GROUP, Math.floor(room / groups));
  for (; ; limit *= 2) {
    let total = 0;
    for (let g = 0; g < groups; g++) total += Math.min(2 * limit, start[g + 1] - start[g]);
    if (total > room) return limit;
  }
}

/** The first row of each group. */
export function disjointRows({ width, rows, groupStart, groups }: Embeddings): Int32Array {
  if (groups * width === rows.length) return rows;
  const firsts = new Int32Array(groups * width);
  for (let g = 0, next = 0; g < groups; g++) {
    for (let i = 0; i < width; i++) firsts[next++] = rows[groupStart[g] * width + i];
  }
  return firsts;
}
