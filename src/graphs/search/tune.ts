import { Random } from '../../logic/random.js';
import { ABSENT } from '../graph.js';
import { Matcher } from '../matching/exact.js';
import { fillDisjoint, instancesAt, mark, rowsOf, type Instance } from '../matching/instances.js';
import { compress } from '../measure/compress.js';
import { forEachRow } from '../measure/description-length.js';
import type { Context } from './context.js';
import { scoreInstances, type Scored } from './score.js';

/** The share of the effort that goes to random changes. */
const SHUFFLING = 0.25;
/** Random changes that are tried for each instance, at most. */
const CHANGES_PER_INSTANCE = 30;
/** No more than this share of the instances is set aside at once. */
const MOST_SET_ASIDE = 0.3;

/**
 * Chooses which instances to compress, and in which order. More is not always better: the encoding charges every row
 * for the widest one and every edge for the largest bundle of parallel edges, so one instance can cost a few percent.
 */
export function tune(context: Context, start: Scored): Scored {
  const { host, settings } = context;
  const { positive } = host.graph.examples;
  // Choosing among negative instances would flatter a pattern.
  if (settings.quick || settings.overlap || settings.measure === 'setcover' || positive.includes(false)) return start;

  let best = start;
  const offer = (instances: readonly Instance[]): boolean => {
    if (context.budget.exhausted || instances.length < settings.minInstances) return false;
    const scored = scoreInstances(context, start.pattern, instances);
    if (scored.value <= best.value) return false;
    best = scored;
    return true;
  };
  const matcher = new Matcher(host, start.pattern, context.budget);
  const refilled = (kept: readonly Instance[], roots?: readonly number[]): Instance[] => {
    const rows = rowsOf(kept);
    return [...kept, ...instancesAt(host, start.pattern, fillDisjoint(matcher, rows, roots).subarray(rows.length))];
  };

  // In a regular graph, taking matches in the order of the file tiles it best.
  if (settings.threshold === 0) offer(refilled([]));
  if (settings.measure === 'mdl') {
    if (host.graph.directed.includes(0)) offer(byDegree(context, best.instances));
    for (const trimmings of [withoutDeepCells, withoutWideRows]) {
      for (const instances of trimmings(context, best.instances)) offer(instances);
    }
  }

  const random = new Random(1);
  const until = context.budget.spent + SHUFFLING * context.effort;
  const changes =
    context.passWork * 10 > SHUFFLING * context.effort ? 0 : CHANGES_PER_INSTANCE * start.instances.length;
  for (let change = 0; change < changes && context.budget.spent < until && !context.budget.exhausted; change++) {
    const kept = withoutNeighbourhood(context, best.instances, random);
    offer(random.chance(0.2) ? kept : refilled(kept, random.shuffled(freeOf(context, matcher.roots, kept))));
  }

  const spare = start.instances.filter(isDisjointFrom(context, best.instances));
  return { ...best, setAside: refilled([...best.instances, ...spare]).slice(best.instances.length) };
}

/** An undirected edge is in the row of its earlier end, so the instances with most edges have narrower rows if last. */
function byDegree({ host }: Context, instances: readonly Instance[]): Instance[] {
  const degreeOf = ({ vertices }: Instance): number =>
    vertices.reduce((sum, vertex) => sum + (vertex === ABSENT ? 0 : host.degree(vertex)), 0);
  return instances
    .map((instance) => ({ instance, degree: degreeOf(instance) }))
    .sort((a, b) => a.degree - b.degree)
    .map(({ instance }) => instance);
}

/** For a few depths, the instances that are left when those that make a deeper cell are set aside. */
function withoutDeepCells(context: Context, instances: readonly Instance[]): Instance[][] {
  const depthOf = new Int32Array(instances.length);
  let floor = 1;
  forEachRow(compress(context.host.graph, instances), (row, columns, width, depths) => {
    for (let i = 0; i < width; i++) {
      const culprit = Math.min(row, columns[i]);
      if (culprit < instances.length) depthOf[culprit] = Math.max(depthOf[culprit], depths[columns[i]]);
      else floor = Math.max(floor, depths[columns[i]]);
    }
  });
  return trimmed(context, instances, depthOf, floor, (depth) => context.host.graph.from.length * Math.log2(depth));
}

/** The same for the widths of rows. */
function withoutWideRows(context: Context, instances: readonly Instance[]): Instance[][] {
  const widthOf = new Int32Array(instances.length);
  let floor = 0;
  forEachRow(compress(context.host.graph, instances), (row, _, width) => {
    if (row < instances.length) widthOf[row] = width;
    else floor = Math.max(floor, width);
  });
  return trimmed(context, instances, widthOf, floor, (width) => context.host.order * Math.log2(width + 1));
}

/** The instances up to each of the most promising limits on `excess`. Below `floor` a limit gains nothing. */
function trimmed(
  { host, effort, passWork }: Context,
  instances: readonly Instance[],
  excess: Int32Array,
  floor: number,
  bitsAt: (limit: number) => number,
): Instance[][] {
  const sorted = excess.toSorted().reverse();
  const bitsPerInstance = instances[0].edges.length * Math.log2(host.order);
  const limits: { limit: number; gain: number }[] = [];
  for (let dropped = 1; dropped <= Math.ceil(MOST_SET_ASIDE * sorted.length) && dropped < sorted.length; dropped++) {
    if (sorted[dropped] === sorted[dropped - 1] || sorted[dropped - 1] <= floor) continue;
    const limit = Math.max(floor, sorted[dropped]);
    limits.push({ limit, gain: bitsAt(sorted[0]) - bitsAt(limit) - dropped * bitsPerInstance });
  }
  return limits
    .sort((a, b) => b.gain - a.gain)
    .filter(({ gain }, rank) => (rank === 0 && gain > 0) || (rank + 1) * 50 * passWork < effort)
    .map(({ limit }) => instances.filter((_, n) => excess[n] <= limit));
}

/** Without one instance, and some of those next to it. */
function withoutNeighbourhood({ host }: Context, instances: readonly Instance[], random: Random): Instance[] {
  const centre = random.pick(instances);
  const near = new Set<number>();
  for (const vertex of centre.vertices) {
    if (vertex === ABSENT) continue;
    for (let arc = host.firstArc[vertex]; arc < host.firstArc[vertex + 1]; arc++) near.add(host.arcTarget[arc]);
  }
  return instances.filter(
    (instance) => instance !== centre && !(instance.vertices.some((vertex) => near.has(vertex)) && random.chance(0.5)),
  );
}

function freeOf({ host }: Context, vertices: readonly number[], instances: readonly Instance[]): number[] {
  const taken = rowsOf(instances);
  mark(host, taken, 1);
  const free = vertices.filter((vertex) => host.marks[vertex] === 0);
  mark(host, taken, 0);
  return free;
}

function isDisjointFrom({ host }: Context, instances: readonly Instance[]): (instance: Instance) => boolean {
  const taken = new Uint8Array(host.order);
  for (const vertex of rowsOf(instances)) if (vertex !== ABSENT) taken[vertex] = 1;
  return ({ vertices }) => vertices.every((vertex) => vertex === ABSENT || !taken[vertex]);
}
