import type { Pattern } from '../graph.js';
import { instancesAt, withoutRepeats } from '../matching/instances.js';
import { coversOf, coversOfRows, type Cover } from '../measure/cover.js';
import type { Context } from './context.js';
import { disjointRows, type Embeddings } from './embeddings.js';

/** A pattern that the search has met, with what it would take up. */
export interface Candidate {
  readonly pattern: Pattern;
  /** The vertices of its instances, a row each. */
  readonly rows: Int32Array;
  /** Whether the rows were chosen from all embeddings, so that no instance can be added. */
  readonly complete: boolean;
  /** Of the positive examples, then of the negative ones. */
  readonly covers: readonly Cover[];
  readonly estimate: number;
}

export function assess(context: Context, pattern: Pattern, embeddings: Embeddings): Candidate {
  const { host, measure, settings } = context;
  const byExample = settings.measure === 'setcover';
  const overlapping = settings.overlap && !byExample;
  const rows = overlapping ? withoutRepeats(host, pattern, embeddings.rows) : disjointRows(embeddings);
  const covers = overlapping ? coversOf(host, instancesAt(host, pattern, rows)) : coversOfRows(host, pattern, rows);
  if (overlapping) context.budget.spend(20 * embeddings.rows.length);
  const estimate = measure.estimate(pattern.vertices.length, pattern.edges.length, covers);
  return { pattern, rows, complete: embeddings.complete && !byExample, covers, estimate };
}
