import { incidentEdges, type Pattern } from '../graph.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import { group } from './embeddings.js';
import type { Proposal } from './proposals.js';
import { toppedUp } from './restore.js';

/**
 * The patterns with one leaf fewer. A search that took a chance leaf early on, and lost instances by it,
 * never meets the real pattern without that leaf.
 */
export function withoutEachLeaf(context: Context, { pattern, rows, estimate }: Candidate): Proposal[] {
  const width = pattern.vertices.length;
  return incidentEdges(pattern).flatMap(({ length }, leaf) => {
    if (length > 1 || width <= 2) return [];
    const place = (vertex: number): number => (vertex > leaf ? vertex - 1 : vertex);
    const smaller: Pattern = {
      vertices: pattern.vertices.toSpliced(leaf, 1),
      edges: pattern.edges
        .filter(({ from, to }) => from !== leaf && to !== leaf)
        .map((edge) => ({ ...edge, from: place(edge.from), to: place(edge.to) })),
    };
    return {
      promise: estimate,
      cycles: pattern.edges.length - width + 1,
      pattern: () => smaller,
      embeddings: () =>
        toppedUp(
          context,
          smaller,
          group(
            context,
            rows.filter((_, at) => at % width !== leaf),
            width - 1,
            false,
          ),
        ),
    };
  });
}
