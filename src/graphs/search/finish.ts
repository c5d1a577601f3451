import { ABSENT, sizeOf, type Pattern } from '../graph.js';
import { contains } from '../matching/exact.js';
import { nearInstances } from '../matching/inexact.js';
import { fillDisjoint, fillOverlapping, instancesAt, type Instance } from '../matching/instances.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';

export interface Scored {
  readonly pattern: Pattern;
  readonly instances: readonly Instance[];
  readonly value: number;
}

/** The best candidates by their true value, with all their instances. */
export function finish(context: Context, candidates: readonly Candidate[]): Scored[] {
  const { settings, budget } = context;
  const ranked = candidates
    .filter(({ pattern }) => pattern.vertices.length >= settings.minsize)
    .sort((a, b) => b.estimate - a.estimate)
    .slice(0, settings.nsubs + (settings.distinct ? 100 : 2))
    .map((candidate) => score(context, candidate))
    .sort((a, b) => b.value - a.value);
  const best: Scored[] = [];
  for (const next of ranked) {
    const related = ({ pattern }: Scored): boolean =>
      contains(pattern, next.pattern, budget) || contains(next.pattern, pattern, budget);
    if (best.length < settings.nsubs && !(settings.distinct && best.some(related))) best.push(next);
  }
  return best;
}

function score({ host, measure, settings, budget }: Context, { pattern, rows, complete }: Candidate): Scored {
  const fill = settings.overlap ? fillOverlapping : fillDisjoint;
  const instances = instancesAt(host, pattern, complete ? rows : fill(host, pattern, rows, budget));
  for (let cost = 1; cost <= settings.threshold * sizeOf(pattern); cost++) {
    const near = nearInstances(host, pattern, { cost, taken: instances, budget });
    instances.push(...near.filter(({ edges }) => edges.some((edge) => edge !== ABSENT)));
  }
  return { pattern, instances, value: measure.value(pattern, instances) };
}
