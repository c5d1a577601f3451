import { cheapestFew } from '../../logic/collections.js';
import { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';
import { ABSENT, type Pattern } from '../graph.js';
import { Matcher } from '../matching/exact.js';
import { anchorOf, fillDisjoint, instancesAt, matchesOf, rowsOf, type Instance } from '../matching/instances.js';
import { descriptionLength, matrixOfPattern } from '../measure/description-length.js';
import type { Context } from './context.js';
import { pack } from './pack.js';
import { scoreInstances, type Scored } from './score.js';
import { trim } from './trim.js';

/** Shares of the effort. */
const PACKING = 4;
const SHUFFLING = 0.8;
/** With more instances than this a random change matters ever less, and gets ever less work. */
const FEW_INSTANCES = 15;
/** Work for each match that is weighed against the others, and how many that may be before it outlasts the search. */
const WORK_PER_MATCH = 30;
const MOST_PACKED = 600_000;
/** Passes over the graph that tuning takes at least. A runner-up in a large graph is not worth them. */
const LEAST_PASSES = 2;
/** Random changes that are tried for each instance, at most. */
const CHANGES_PER_INSTANCE = 40;
/** The largest pattern whose vertices are put in their best order, which takes cubic time. */
const MOST_REORDERED = 24;

/** Chooses among a pattern's exact matches anew, so that more of them fit. */
export function repack(context: Context, start: Scored): Scored {
  if (!isTunable(context)) return start;
  const { host, budget, effort } = context;
  const { pattern } = start;
  const matcher = new Matcher(host, pattern, budget);
  const width = pattern.vertices.length;
  const most = Math.min(MOST_PACKED, Math.ceil(effort / WORK_PER_MATCH));
  const matches = matchesOf(matcher, most);
  if (matches.length <= start.instances.length * width) return start;
  const packed =
    matches.length < most * width ? [instancesAt(host, pattern, pack(context, matches, width, PACKING * effort))] : [];
  // A regular graph is tiled best in the order of its file.
  return [[], ...packed].reduce((best, kept) => better(context, best, filled(matcher, kept)), start);
}

/** Tries other orders of the instances, and other matches in place of some, and keeps what raises the true value. */
export function tune(context: Context, start: Scored): Scored {
  if (!isTunable(context)) return start;
  const { host, settings, budget, effort, passWork } = context;
  let best = start;
  if (settings.measure === 'mdl' && host.graph.directed.includes(0)) {
    for (const sign of [1, -1]) best = better(context, best, byDegree(context, best.instances, sign));
  }
  const matcher = new Matcher(host, start.pattern, budget);
  const random = new Random(1);
  const until = budget.spent + SHUFFLING * effort * Math.min(1, FEW_INSTANCES / start.instances.length) - 10 * passWork;
  for (
    let left = CHANGES_PER_INSTANCE * start.instances.length;
    left > 0 && budget.spent < until && !budget.exhausted;
    left--
  ) {
    best = better(context, best, filled(matcher, randomChange(matcher, best.instances, random)));
  }
  return settings.measure === 'mdl' ? trim(context, inCheapestOrder(context, best)) : best;
}

function isTunable({ settings, budget, effort, passWork }: Context): boolean {
  if (settings.measure === 'setcover' || settings.overlap) return false;
  return !settings.quick && !budget.exhausted && effort >= LEAST_PASSES * passWork;
}

function better(context: Context, best: Scored, instances: readonly Instance[]): Scored {
  if (context.budget.exhausted || instances.length < context.settings.minInstances) return best;
  // Choosing among negative instances would flatter a pattern.
  const negatives = (list: readonly Instance[]): Instance[] =>
    list.filter((instance) => context.host.negative[anchorOf(instance)]);
  const offered = new Set(negatives(instances));
  context.budget.spend(10 * instances.length);
  if (!negatives(best.instances).every((instance) => offered.has(instance))) return best;
  const scored = scoreInstances(context, best.pattern, instances);
  return scored.value >= best.value ? scored : best;
}

/** These instances, and further ones until no other fits. */
function filled(matcher: Matcher, kept: readonly Instance[]): Instance[] {
  const rows = rowsOf(kept);
  return [...kept, ...instancesAt(matcher.host, matcher.pattern, fillDisjoint(matcher, rows).subarray(rows.length))];
}

/** An undirected edge is in the row of its earlier end, so the order of instances decides how wide rows get. */
function byDegree({ host }: Context, instances: readonly Instance[], sign: number): Instance[] {
  const degreeOf = ({ vertices }: Instance): number =>
    sumBy(vertices, (vertex) => (vertex === ABSENT ? 0 : host.degree(vertex)));
  return cheapestFew(instances, Infinity, (instance) => sign * degreeOf(instance));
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
