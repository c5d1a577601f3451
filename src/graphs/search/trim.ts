// The encoding charges every row for the widest one, and every edge for the largest bundle of parallel edges.
// So one instance can cost the whole graph a few percent, and it may pay to leave it uncompressed.
import type { Instance } from '../matching/instances.js';
import { compress } from '../measure/compress.js';
import { forEachRow } from '../measure/description-length.js';
import type { Context } from './context.js';
import { scoreInstances, type Scored } from './score.js';

/** People expect to see every instance, so only this share may be set aside, and only for this much more value. */
const MOST_SET_ASIDE = 0.05;
const LEAST_GAIN = 1.001;
/** An instance that is set aside may leave a neighbour over the limit in turn. */
const ROUNDS = 4;

/** One of the two maxima. */
interface Cliff {
  /** Reports each row's or cell's size, with the first vertex that is to blame for it. */
  readonly sizes: (
    row: number,
    columns: Int32Array,
    depths: Int32Array,
    report: (vertex: number, size: number) => void,
  ) => void;
  /** What the whole graph pays for this maximum. */
  readonly bits: (context: Context, maximum: number) => number;
}

const DEPTH: Cliff = {
  sizes: (row, columns, depths, report) => columns.forEach((column) => report(Math.min(row, column), depths[column])),
  bits: ({ host }, depth) => host.graph.from.length * Math.log2(depth),
};

const WIDTH: Cliff = {
  sizes: (row, columns, _, report) => report(row, columns.length),
  bits: ({ host }, width) => host.order * Math.log2(width + 1),
};

/** Sets a few instances aside, if that raises the value. */
export function trim(context: Context, start: Scored): Scored {
  const fewest = Math.max(context.settings.minInstances, (1 - MOST_SET_ASIDE) * start.instances.length);
  let best = start;
  for (const cliff of [DEPTH, WIDTH]) {
    let { instances } = best;
    if (instances.length - 1 < fewest || context.budget.exhausted) break;
    let { blame, floor } = blameFor(context, instances, cliff);
    const limit = bestLimit(context, instances, { blame, floor, cliff, most: instances.length - fewest });
    if (limit === undefined) continue;
    for (let round = 0; round < ROUNDS && blame.some((size) => size > limit); round++) {
      instances = instances.filter((_, n) => blame[n] <= limit);
      ({ blame, floor } = blameFor(context, instances, cliff));
    }
    if (instances.length < fewest) continue;
    const scored = scoreInstances(context, start.pattern, instances);
    if (scored.value > LEAST_GAIN * best.value) best = scored;
  }
  const kept = new Set(best.instances);
  return { ...best, setAside: start.instances.filter((instance) => !kept.has(instance)) };
}

/** The largest size that each instance is to blame for, and the largest that none is. */
function blameFor(
  context: Context,
  instances: readonly Instance[],
  cliff: Cliff,
): { blame: Int32Array; floor: number } {
  const blame = new Int32Array(instances.length);
  let floor = 1;
  const report = (vertex: number, size: number): void => {
    if (vertex < blame.length) blame[vertex] = Math.max(blame[vertex], size);
    else floor = Math.max(floor, size);
  };
  context.budget.spend(context.passWork);
  forEachRow(compress(context.host.graph, instances), (row, columns, width, depths) =>
    cliff.sizes(row, columns.subarray(0, width), depths, report),
  );
  return { blame, floor };
}

/** The maximum that promises to save the most bits, with no more than `most` instances over it. */
function bestLimit(
  context: Context,
  instances: readonly Instance[],
  { blame, floor, cliff, most }: { blame: Int32Array; floor: number; cliff: Cliff; most: number },
): number | undefined {
  const sizes = blame.toSorted().reverse();
  const bitsPerInstance = instances[0].edges.length * Math.log2(context.host.order);
  let best: number | undefined;
  for (let dropped = 1, highest = 0; dropped <= most && sizes[dropped - 1] > floor; dropped++) {
    const limit = Math.max(floor, sizes[dropped]);
    const gain = cliff.bits(context, sizes[0]) - cliff.bits(context, limit) - dropped * bitsPerInstance;
    if (gain > highest) [best, highest] = [limit, gain];
  }
  return best;
}
