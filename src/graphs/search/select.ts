import { sizeOf } from '../graph.js';
import { contains } from '../matching/exact.js';
import { instancesAt } from '../matching/instances.js';
import { coveredEdges } from '../measure/compress.js';
import type { Candidate } from './candidate.js';
import { growByConsensus } from './consensus.js';
import type { Context } from './context.js';
import { byValue, score, type Scored } from './score.js';
import { tune } from './tune.js';

/** The share of the effort that goes to the true values of candidates, whose estimates may be a few percent off. */
const SCORING = 0.25;
/** A candidate whose estimate is below this share of the best one has no chance. */
const WITHIN_REACH = 0.85;
/** How many of the best candidates have their instances tuned, if the graph is small enough to score as many. */
const FINALISTS = 4;
/** Instances that are looked at to tell whether a pattern mostly repeats better ones. */
const SAMPLED_INSTANCES = 32;

/** The best candidates by their true value, with their instances. */
export function select(context: Context, candidates: readonly Candidate[]): Scored[] {
  const { settings } = context;
  // Among equals the smaller pattern is the plainer one.
  let ranked = candidates.toSorted((a, b) => b.estimate - a.estimate || sizeOf(a.pattern) - sizeOf(b.pattern));
  if (settings.quick && !settings.distinct) {
    const scored = ranked.slice(0, settings.nsubs + 2).map((candidate) => score(context, candidate));
    return scored.sort(byValue).slice(0, settings.nsubs);
  }

  const chosen: Scored[] = [];
  const scores = new Map<Candidate, Scored>();
  while (chosen.length < settings.nsubs && ranked.length > 0) {
    // Runners-up deserve less work.
    const effort = context.effort / (1 + 3 * chosen.length) ** 2;
    const isNew = settings.distinct ? noveltyTest(context, chosen) : () => true;
    const contenders: Candidate[] = [];
    const most = context.budget.exhausted ? 1 : 2 + (SCORING * effort) / context.passWork;
    let next = 0;
    for (; next < ranked.length && contenders.length < most; next++) {
      if (contenders.length > 0 && ranked[next].estimate < WITHIN_REACH * contenders[0].estimate) break;
      if (isNew(ranked[next])) contenders.push(ranked[next]);
    }
    if (contenders.length === 0) break;

    const entries = contenders.map((candidate) => {
      scores.set(candidate, scores.get(candidate) ?? score(context, candidate));
      return { candidate, scored: scores.get(candidate) as Scored };
    });
    const count = Math.min(FINALISTS, Math.ceil(most / FINALISTS));
    const finalists = new Set([
      ...entries.slice(0, count),
      ...entries.toSorted((a, b) => byValue(a.scored, b.scored)).slice(0, count),
    ]);
    const share = { ...context, effort: effort / finalists.size };
    const [winner] = [...finalists]
      .map(({ candidate, scored }) => ({ candidate, scored: tune(share, growByConsensus(share, scored)) }))
      .sort((a, b) => byValue(a.scored, b.scored));
    // Inexact growth may have led to a pattern that is already chosen.
    if (
      !chosen.some(
        (other) => winner.scored.pattern !== winner.candidate.pattern && areNested(context, other, winner.scored),
      )
    )
      chosen.push(winner.scored);
    ranked = [...contenders.filter((candidate) => candidate !== winner.candidate), ...ranked.slice(next)];
  }
  return chosen.sort(byValue);
}

/** Tells whether a candidate is neither part nor extension of a chosen pattern, and lies mostly on other edges. */
function noveltyTest(context: Context, chosen: readonly Scored[]): (candidate: Candidate) => boolean {
  const { host } = context;
  const covered = coveredEdges(
    host.graph,
    chosen.flatMap(({ instances }) => instances),
  );
  return (candidate) => {
    const { pattern, rows } = candidate;
    const width = pattern.vertices.length;
    const stride = width * Math.ceil(rows.length / width / SAMPLED_INSTANCES);
    const sample: number[] = [];
    for (let row = 0; row < rows.length; row += stride) sample.push(...rows.subarray(row, row + width));
    const edges = instancesAt(host, pattern, sample).flatMap((instance) => instance.edges);
    if (2 * edges.filter((edge) => covered[edge]).length > edges.length) return false;
    return !chosen.some((other) => areNested(context, other, candidate));
  };
}

function areNested({ budget }: Context, a: Pick<Scored, 'pattern'>, b: Pick<Scored, 'pattern'>): boolean {
  return contains(a.pattern, b.pattern, budget) || contains(b.pattern, a.pattern, budget);
}
