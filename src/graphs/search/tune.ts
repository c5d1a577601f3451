import { Random } from '../../logic/random.js';
import { ABSENT, type Pattern } from '../graph.js';
import { Matcher } from '../matching/exact.js';
import { fillDisjoint, fillOverlapping, instancesAt, rowsOf, type Instance } from '../matching/instances.js';
import { descriptionLength, matrixOfPattern } from '../measure/description-length.js';
import type { Context } from './context.js';
import { pack } from './pack.js';
import { scoreInstances, type Scored } from './score.js';
import { trim } from './trim.js';

/** Shares of the effort. */
const PACKING = 2;
const SHUFFLING = 0.3;
/** Random changes that are tried for each instance, at most. */
const CHANGES_PER_INSTANCE = 40;
/** The largest pattern whose vertices are put in their best order, which takes cubic time. */
const MOST_REORDERED = 24;

/** Chooses which of a pattern's matches to compress, and in which order, by the true value. */
export function tune(context: Context, start: Scored): Scored {
  const { host, settings, budget } = context;
  // Choosing among negative instances would flatter a pattern.
  const hasNegatives = host.graph.examples.positive.includes(false);
  if (settings.quick || settings.overlap || settings.measure === 'setcover' || hasNegatives) return start;

  const { pattern } = start;
  let best = start;
  const offer = (instances: readonly Instance[]): void => {
    if (budget.exhausted || instances.length < settings.minInstances) return;
    const scored = scoreInstances(context, pattern, instances);
    if (scored.value > best.value || (scored.value === best.value && instances.length >= best.instances.length))
      best = scored;
  };
  const matcher = new Matcher(host, pattern, budget);
  const filled = (kept: readonly Instance[]): Instance[] => {
    const rows = rowsOf(kept);
    return [...kept, ...instancesAt(host, pattern, fillDisjoint(matcher, rows).subarray(rows.length))];
  };

  if (settings.threshold === 0) {
    // A regular graph is tiled best in the order of its file.
    offer(filled([]));
    const matches = fillOverlapping(matcher, new Int32Array());
    const packed = pack(context, matches, pattern.vertices.length, PACKING * context.effort);
    if (packed.length < matches.length) offer(filled(instancesAt(host, pattern, packed)));
  }
  if (settings.measure === 'mdl' && host.graph.directed.includes(0)) {
    for (const sign of [1, -1]) offer(byDegree(context, best.instances, sign));
  }

  const random = new Random(1);
  const until = budget.spent + SHUFFLING * context.effort - 10 * context.passWork;
  for (
    let left = CHANGES_PER_INSTANCE * start.instances.length;
    left > 0 && budget.spent < until && !budget.exhausted;
    left--
  ) {
    offer(filled(randomChange(matcher, best.instances, random)));
  }
  return settings.measure === 'mdl' ? trim(context, inCheapestOrder(context, best)) : best;
}

/** An undirected edge is in the row of its earlier end, so the order of instances decides how wide rows get. */
function byDegree({ host }: Context, instances: readonly Instance[], sign: number): Instance[] {
  const degreeOf = ({ vertices }: Instance): number =>
    vertices.reduce((sum, vertex) => sum + (vertex === ABSENT ? 0 : host.degree(vertex)), 0);
  return instances
    .map((instance) => ({ instance, key: sign * degreeOf(instance) }))
    .sort((a, b) => a.key - b.key)
    .map(({ instance }) => instance);
}

/** Puts some match at some place in the list, instead of the instances that it collides with, or else reorders them. */
function randomChange(matcher: Matcher, instances: readonly Instance[], random: Random): Instance[] {
  const { host, pattern, roots, image } = matcher;
  if (roots.length === 0 || !matcher.search(random.pick(roots), () => random.chance(0.5)))
    return random.shuffled(instances);
  const taken = new Set(image);
  const others = instances.filter(({ vertices }) => !vertices.some((vertex) => taken.has(vertex)));
  return others.toSpliced(random.int(others.length + 1), 0, ...instancesAt(host, pattern, image));
}

/** The order of a pattern's own vertices is worth a few bits as well, if it has undirected edges. */
function inCheapestOrder(context: Context, scored: Scored): Scored {
  const { vertices, edges } = scored.pattern;
  if (vertices.length > MOST_REORDERED || edges.every(({ directed }) => directed)) return scored;
  const arranged = (order: readonly number[]): Pattern => ({
    vertices: order.map((vertex) => vertices[vertex]),
    edges: edges.map((edge) => ({ ...edge, from: order.indexOf(edge.from), to: order.indexOf(edge.to) })),
  });
  const bitsOf = (order: readonly number[]): number => descriptionLength(matrixOfPattern(arranged(order)), 1);

  let order = [...vertices.keys()];
  for (let bits = bitsOf(order), before = Infinity; bits < before;) {
    before = bits;
    for (const from of vertices.keys()) {
      for (const to of vertices.keys()) {
        const moved = order.toSpliced(from, 1).toSpliced(to, 0, order[from]);
        if (bitsOf(moved) < bits - 1e-9) [order, bits] = [moved, bitsOf(moved)];
      }
    }
  }
  const instances = scored.instances.map((instance) => ({
    ...instance,
    vertices: order.map((vertex) => instance.vertices[vertex]),
  }));
  return scoreInstances(context, arranged(order), instances);
}
