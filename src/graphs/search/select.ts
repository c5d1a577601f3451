import { sizeOf } from '../graph.js';
import { rowsOf } from '../matching/instances.js';
import type { Candidate } from './candidate.js';
import { growByConsensus } from './consensus.js';
import type { Context } from './context.js';
import { noveltyTest } from './novelty.js';
import { byValue, score, type Scored } from './score.js';
import { repack, tune } from './tune.js';

/** The share of the effort that goes to the true values of candidates, whose estimates may be a few percent off. */
const SCORING = 0.15;
/** A candidate whose estimate, or value, is below this share of the best one has no chance. */
const WITHIN_REACH = 0.9;
/** Candidates that are scored for each one that is tuned, which takes about as many passes over the graph. */
const SCORED_PER_TUNED = 24;
const MOST_TUNED = 8;
/** A round is lost if its winner grows into a pattern that is already chosen. */
const ROUNDS_PER_PATTERN = 3;
/** After a stop, runners-up are still scored if a pass over the graph is no more work than this. */
const QUICK_PASS = 1_000_000;

/** The best candidates by their true value, with their instances. */
export function select(context: Context, candidates: readonly Candidate[]): Scored[] {
  const { settings } = context;
  // Among equals the smaller pattern is the plainer one.
  const ranked = candidates.toSorted((a, b) => b.estimate - a.estimate || sizeOf(a.pattern) - sizeOf(b.pattern));
  if (settings.quick && !settings.distinct) {
    const scored = ranked.slice(0, settings.nsubs + 2).map((candidate) => score(context, candidate));
    return scored.sort(byValue).slice(0, settings.nsubs);
  }

  const chosen: Scored[] = [];
  const left = new Set(ranked);
  for (let round = 0; chosen.length < settings.nsubs && round < ROUNDS_PER_PATTERN * settings.nsubs; round++) {
    if (round > 0 && context.budget.exhausted && context.passWork > QUICK_PASS) break;
    // Runners-up deserve less work.
    const share = { ...context, effort: context.effort / (round === 0 ? 1 : 8 + 4 * round) };
    const isNew = settings.distinct && chosen.length > 0 ? noveltyTest(context, chosen) : () => true;
    const contenders = contendersAmong(share, left, isNew);
    if (contenders.length === 0) break;
    const { candidate, scored } = winnerOf(share, contenders);
    left.delete(candidate);
    // Growing may have led to what is already chosen.
    if (scored.pattern === candidate.pattern || isNew({ pattern: scored.pattern, rows: rowsOf(scored.instances) }))
      chosen.push(scored);
  }
  return chosen.sort(byValue);
}

/** The first candidates that may still win, as many as there is work to score. Those that never can leave the set. */
function contendersAmong(
  context: Context,
  candidates: Set<Candidate>,
  isNew: (candidate: Candidate) => boolean,
): Candidate[] {
  const { budget, effort, passWork } = context;
  const most = budget.exhausted ? 1 : 1 + (SCORING * effort) / passWork;
  const contenders: Candidate[] = [];
  for (const candidate of candidates) {
    if (contenders.length + 1 > most || candidate.estimate < WITHIN_REACH * (contenders[0]?.estimate ?? 0)) break;
    if (isNew(candidate)) contenders.push(candidate);
    else candidates.delete(candidate);
  }
  return contenders;
}

/** Scores the contenders, and improves the best by estimate and the best by value. */
function winnerOf(context: Context, contenders: readonly Candidate[]): { candidate: Candidate; scored: Scored } {
  const { budget, effort, passWork } = context;
  const until = budget.spent + SCORING * effort;
  const entries = contenders.flatMap((candidate, rank) =>
    rank < 2 || budget.spent < until ? [{ candidate, scored: score(context, candidate) }] : [],
  );
  const count = Math.min(MOST_TUNED, Math.ceil((SCORING * effort) / passWork / SCORED_PER_TUNED));
  const leaders = entries.toSorted((a, b) => byValue(a.scored, b.scored));
  const finalists = new Set([...entries.slice(0, Math.ceil(count / 2)), ...leaders.slice(0, count)]);
  const share = { ...context, effort: effort / Math.max(finalists.size, count, 2) };
  const improved: typeof entries = [];
  for (const { candidate, scored } of finalists) {
    // Only inexact matching can make much of a pattern that is far behind.
    const isBehind = improved.some((other) => scored.value < WITHIN_REACH * other.scored.value);
    if (!isBehind || context.settings.threshold > 0) improved.push({ candidate, scored: improve(share, scored) });
  }
  return improved.sort((a, b) => byValue(a.scored, b.scored))[0];
}

function improve(context: Context, start: Scored): Scored {
  const grown = growByConsensus(context, repack(context, start));
  const isNewAndExact = grown.pattern !== start.pattern && context.settings.threshold === 0;
  return tune(context, isNewAndExact ? repack(context, grown) : grown);
}
