import { contains } from '../matching/contains.js';
import { Beam, bySurprise, isSurprising } from './beam.js';
import type { Candidate } from './candidate.js';
import { componentSeeds } from './components.js';
import type { Context } from './context.js';
import { Pool } from './pool.js';
import type { Proposal } from './proposals.js';
import { edgeSeeds, vertexSeeds } from './seeds.js';
import { withoutEachLeaf } from './shrink.js';

/** Shares of the effort. */
const FIRST_PASS = 0.3;
const CONTRAST_PASS = 0.8;
const SURVEY = 0.15;
const CLIMBS = 0.5;
/** For climbs, once this many in a row have not led to the best pattern. The strongest leads come first. */
const [SPARE_CLIMBS, FRUITLESS_CLIMBS] = [0.15, 4];
const ONE_CLIMB = 0.2;
const SHRINKING = 0.1;
const WIDER_PASSES = 0.3;
/** A wider pass that finds nothing better is the last, unless it took less than this. */
const CHEAP_PASS = 0.04;

/** Two patterns in a climb are enough to recover from a wrong turn. */
const CLIMB_WIDTH = 2;
const WIDENING = 4;

/** Meets many good patterns. One beam follows the commonest edges, and the later steps find what it passed by. */
export function search(context: Context, seedLabels?: ReadonlySet<number>): Candidate[] {
  const { settings, measure, effort } = context;
  const pool = new Pool(context);
  const seeds = edgeSeeds(context, seedLabels);
  const first = new Beam(pool, { guide: 'value', width: settings.beam, work: FIRST_PASS * effort }).run(seeds);
  if (!settings.quick) {
    if (!seedLabels) for (const seed of componentSeeds(context).slice(0, settings.nsubs)) pool.attempt(seed, new Set());
    if (settings.measure === 'setcover') for (const width of [1, settings.beam]) contrast(pool, seeds, width);
    const peaks = climb(pool, [...pairsOfEdges(pool, seeds), ...first.leads]);
    if (!seedLabels) shrink(pool, first.best ? [first.best, ...peaks] : peaks);
    // A wider beam has little to add if two routes led to the best pattern, and gets less far if a narrow one overran.
    const isConfirmed = pool.best === first.best && peaks.some(({ estimate }) => estimate === first.best?.estimate);
    if (first.overflowed && (settings.limit < Infinity || !(isConfirmed || first.overran))) widen(pool, seeds);
  }
  // A lone vertex may tell examples apart. It compresses nothing, but nor does it lose as much as a bad pattern.
  const compressesNothing =
    (pool.best?.estimate ?? 0) <= measure.baseline && context.host.kindCount > 0 && !settings.quick;
  if (!seedLabels && (settings.measure === 'setcover' || compressesNothing)) {
    for (const seed of vertexSeeds(context).slice(0, settings.nsubs)) pool.attempt(seed, new Set());
  }
  return [...pool.candidates.values()];
}

/** Keeps the positive examples for as long as it can, and grows until no negative one is left. */
function contrast(pool: Pool, seeds: readonly Proposal[], width: number): void {
  pool.grown.clear();
  new Beam(pool, { guide: 'contrast', width, work: CONTRAST_PASS * pool.context.effort }).run(seeds);
}

/** The patterns of two edges, for as many first edges as there is work for. */
function pairsOfEdges(pool: Pool, seeds: readonly Proposal[]): Proposal[] {
  const { budget, effort } = pool.context;
  const until = budget.spent + SURVEY * effort;
  pool.grown.clear();
  return seeds.flatMap((seed) => {
    const edge = budget.spent < until && !pool.spent && pool.attempt(seed, new Set());
    return edge ? pool.grow(edge, 0).filter(isSurprising) : [];
  });
}

/** Follows each lead. This finds patterns whose fragments are outnumbered by noise, and the runners-up. */
function climb(pool: Pool, leads: Proposal[]): Candidate[] {
  const { budget, effort } = pool.context;
  const start = budget.spent;
  const peaks: Candidate[] = [];
  for (const lead of leads.sort(bySurprise)) {
    const isFruitless = peaks.length - peaks.findLastIndex((peak) => peak === pool.best) > FRUITLESS_CLIMBS;
    if (budget.spent - start > (isFruitless ? SPARE_CLIMBS : CLIMBS) * effort || pool.spent) break;
    if (peaks.some((peak) => contains(peak.pattern, lead.pattern(), budget))) continue;
    const { best } = new Beam(pool, { guide: 'surprise', width: CLIMB_WIDTH, work: ONE_CLIMB * effort }).run([lead]);
    if (best) peaks.push(best);
  }
  return peaks;
}

/** Takes leaves off the best of these patterns, for as long as that improves them. */
function shrink(pool: Pool, peaks: readonly Candidate[]): void {
  const { budget, effort, settings } = pool.context;
  const until = budget.spent + SHRINKING * effort;
  const tried = new Set(pool.candidates.keys());
  const queue = peaks.toSorted((a, b) => b.estimate - a.estimate).slice(0, settings.beam);
  for (let peak; (peak = queue.shift());) {
    for (const proposal of withoutEachLeaf(pool.context, peak)) {
      if (budget.spent > until || pool.spent) return;
      const smaller = pool.attempt(proposal, tried)?.candidate;
      if (smaller && smaller.estimate > peak.estimate) queue.unshift(smaller);
    }
  }
}

/** Repeats the first pass with ever wider beams. A user's limit on patterns replaces the limit on work. */
function widen(pool: Pool, seeds: readonly Proposal[]): void {
  const { budget, effort, settings } = pool.context;
  const until = settings.limit === Infinity ? budget.spent + WIDER_PASSES * effort : Infinity;
  for (let width = settings.beam * WIDENING; budget.spent < until && !pool.spent; width *= WIDENING) {
    pool.grown.clear();
    const [record, start] = [pool.best, budget.spent];
    const { overflowed } = new Beam(pool, { guide: 'value', width, work: until - start, patient: true }).run(seeds);
    const wasInVain = pool.best === record && budget.spent - start > CHEAP_PASS * effort && until < Infinity;
    if (!overflowed || wasInVain) return;
  }
}
