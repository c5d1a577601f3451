import { sizeOf, type Pattern } from '../graph.js';
import { Matcher } from '../matching/exact.js';
import { nearInstances } from '../matching/inexact.js';
import { fillDisjoint, fillOverlapping, instancesAt, type Instance } from '../matching/instances.js';
import { coversOf } from '../measure/cover.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';

export interface Scored {
  readonly pattern: Pattern;
  readonly instances: readonly Instance[];
  readonly value: number;
  /** Further instances, which would lengthen the description if they were compressed too. */
  readonly setAside?: readonly Instance[];
}

export function byValue(a: Scored, b: Scored): number {
  return b.value - a.value || sizeOf(a.pattern) - sizeOf(b.pattern);
}

export function scoreInstances(context: Context, pattern: Pattern, instances: readonly Instance[]): Scored {
  context.budget.spend(context.passWork);
  return { pattern, instances, value: context.measure.value(pattern, instances) };
}

/** Finds the instances that the search dropped or could not see, and takes the true value. */
export function score(context: Context, { pattern, rows, complete }: Candidate): Scored {
  const { host, settings } = context;
  const exact = instancesAt(host, pattern, complete ? rows : completed(context, pattern, rows));
  return scoreInstances(context, pattern, settings.quick ? withNearInstances(context, pattern, exact) : exact);
}

/** These matches and all others that fit. */
export function completed({ host, settings, budget }: Context, pattern: Pattern, rows: Int32Array): Int32Array {
  return (settings.overlap ? fillOverlapping : fillDisjoint)(new Matcher(host, pattern, budget), rows);
}

/** Adds inexact instances within the threshold, closest first, for as long as they pay for their differences. */
export function withNearInstances(context: Context, pattern: Pattern, exact: readonly Instance[]): readonly Instance[] {
  const { host, settings, budget } = context;
  let instances = exact;
  for (let cost = 1, misses = 0; cost <= settings.threshold * sizeOf(pattern) + 1e-9 && misses < 2; cost++) {
    const near = nearInstances(host, pattern, { cost, taken: instances, budget });
    misses = near.length === 0 ? misses + 1 : 0;
    const more = [...instances, ...near];
    if (near.length > 0 && settings.measure !== 'setcover' && !paysOff(context, pattern, instances, more)) break;
    instances = more;
  }
  return instances;
}

/** Judged on positive examples alone, since leaving out negative instances would flatter a pattern. */
function paysOff(
  { host, measure }: Context,
  pattern: Pattern,
  fewer: readonly Instance[],
  more: readonly Instance[],
): boolean {
  const [before, negative] = coversOf(host, fewer);
  const [after] = coversOf(host, more);
  const [low, high] = [before, after].map((cover) =>
    measure.estimate(pattern.vertices.length, pattern.edges.length, [cover, negative]),
  );
  return high >= low;
}
