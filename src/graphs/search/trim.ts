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

/** The largest size of a cell, or of a row, that each instance is to blame for, and the largest that none is. */
interface Blame {
  readonly sizes: Int32Array;
  floor: number;
}

/** Sets a few instances aside, if that raises the value. */
export function trim(context: Context, start: Scored): Scored {
  const { host, settings, budget } = context;
  const most = Math.min(MOST_SET_ASIDE * start.instances.length, start.instances.length - settings.minInstances);
  if (most < 1 || host.graph.examples.positive.includes(false) || budget.exhausted) return start;
  let blames = blamesFor(context, start.instances);
  const costOfDropping = start.pattern.edges.length * Math.log2(host.order);
  const depth = bestLimit(blames[0], most, costOfDropping, (limit) => host.graph.from.length * Math.log2(limit));
  const width = bestLimit(
    blames[1],
    most - depth.dropped,
    costOfDropping,
    (limit) => host.order * Math.log2(limit + 1),
  );
  if (depth.dropped + width.dropped === 0) return start;

  let kept = start.instances;
  for (let round = 0; round < ROUNDS; round++) {
    const [depths, widths] = blames;
    const within = kept.filter((_, n) => depths.sizes[n] <= depth.limit && widths.sizes[n] <= width.limit);
    if (within.length === kept.length || start.instances.length - within.length > most) break;
    kept = within;
    blames = blamesFor(context, kept);
  }
  const scored = scoreInstances(context, start.pattern, kept);
  if (scored.value < LEAST_GAIN * start.value) return start;
  const isKept = new Set(kept);
  return { ...scored, setAside: start.instances.filter((instance) => !isKept.has(instance)) };
}

/** For cells, then for rows. */
function blamesFor({ host, budget, passWork }: Context, instances: readonly Instance[]): Blame[] {
  const [cells, rows] = [0, 1].map(() => ({ sizes: new Int32Array(instances.length), floor: 1 }));
  const charge = (blame: Blame, vertex: number, size: number): void => {
    if (vertex < instances.length) blame.sizes[vertex] = Math.max(blame.sizes[vertex], size);
    else blame.floor = Math.max(blame.floor, size);
  };
  budget.spend(passWork);
  forEachRow(compress(host.graph, instances), (row, columns, width, depths) => {
    charge(rows, row, width);
    for (let i = 0; i < width; i++)
      if (depths[columns[i]] > 1) charge(cells, Math.min(row, columns[i]), depths[columns[i]]);
  });
  return [cells, rows];
}

/** The maximum that promises to save the most bits, with no more than `most` instances over it. */
function bestLimit(
  { sizes, floor }: Blame,
  most: number,
  costOfDropping: number,
  bitsAt: (limit: number) => number,
): { limit: number; dropped: number } {
  const sorted = sizes.toSorted().reverse();
  let best = { limit: Infinity, dropped: 0 };
  for (let dropped = 1, highest = 0; dropped <= most && sorted[dropped - 1] > floor; dropped++) {
    const limit = Math.max(floor, sorted[dropped]);
    const gain = bitsAt(sorted[0]) - bitsAt(limit) - dropped * costOfDropping;
    if (gain > highest) [best, highest] = [{ limit, dropped }, gain];
  }
  return best;
}
