// Finding again the embeddings that were dropped for lack of room.
import type { Pattern } from '../graph.js';
import { concatenate, RowWriter } from '../integers.js';
import { Matcher } from '../matching/exact.js';
import { fillDisjoint } from '../matching/instances.js';
import type { Context } from './context.js';
import { capacity, disjointRows, group, type Embeddings } from './embeddings.js';

/** Embeddings that are listed from one root, however many roots there are. */
const LEAST_PER_ROOT = 3;

/**
 * Once a pattern has become rare, finds the embeddings that were dropped while its fragments were too common.
 * It gives up when there are too many after all, or after this much work.
 */
export function restore(context: Context, pattern: Pattern, embeddings: Embeddings, work: number): Embeddings {
  const { host, budget } = context;
  const { width, rows, complete } = embeddings;
  const room = capacity(context, width) * width;
  if (complete || 4 * rows.length > room) return embeddings;

  const until = budget.spent + work;
  const matcher = new Matcher(host, pattern, budget, 'every order');
  const perRoot = Math.max(LEAST_PER_ROOT, (4 * capacity(context, width)) / matcher.roots.length, room / rows.length);
  const found = new RowWriter(rows.length);
  let isAll = true;
  for (const root of matcher.roots) {
    let count = 0;
    const isCut = budget.spent > until || budget.exhausted || found.size > room;
    if (isCut || matcher.search(root, () => (found.copy(matcher.image, 0, width), ++count > perRoot))) isAll = false;
    if (isCut) break;
  }
  if (isAll && !matcher.gaveUp) return group(context, found.rows, width, true);
  return group(context, concatenate(found.rows, rows), width, false);
}

/** With a further embedding wherever a disjoint one fits. Under set cover, in each example that has lost all of its. */
export function toppedUp(context: Context, pattern: Pattern, embeddings: Embeddings): Embeddings {
  const { host, budget, settings } = context;
  const { width, rows, complete } = embeddings;
  if (complete) return embeddings;
  const matcher = new Matcher(host, pattern, budget);
  const firsts = disjointRows(embeddings);
  const added =
    settings.measure === 'setcover'
      ? fillExamples(matcher, firsts)
      : fillDisjoint(matcher, firsts).subarray(firsts.length);
  if (added.length === 0) return embeddings;
  return group(context, concatenate(rows, added), width, false);
}

/** A match in each example that has one, but none of these vertices. */
function fillExamples(matcher: Matcher, vertices: Int32Array): number[] {
  const exampleOf = matcher.host.graph.examples.of;
  const covered = new Set(vertices.map((vertex) => exampleOf[vertex]));
  const added: number[] = [];
  for (const root of matcher.roots) {
    if (covered.has(exampleOf[root]) || matcher.budget.exhausted || !matcher.search(root)) continue;
    covered.add(exampleOf[root]);
    added.push(...matcher.image);
  }
  return added;
}
