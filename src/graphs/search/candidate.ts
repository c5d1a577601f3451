import type { Pattern } from '../graph.js';
import { linksOf } from '../host.js';
import { withoutRepeats } from '../matching/instances.js';
import type { Cover } from '../measure/measure.js';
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
  const covers = (overlapping ? overlappingCovers : disjointCovers)(context, pattern, rows);
  const estimate = measure.estimate(pattern.vertices.length, pattern.edges.length, covers);
  return { pattern, rows, complete: embeddings.complete && !byExample, covers, estimate };
}

/** What this many disjoint instances take up, given the sum of degrees in each. */
export function disjointCover(instances: number, vertices: number, edges: number, degrees: number): Cover {
  const ends = instances * Math.max(0, degrees - 2 * edges);
  return { instances, vertices: instances * vertices, edges: instances * edges, ends, overlaps: 0 };
}

function disjointCovers({ host }: Context, { vertices, edges }: Pattern, rows: Int32Array): Cover[] {
  const width = vertices.length;
  const sizes = [0, 0];
  const degrees = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    sizes[host.negative[rows[at]]]++;
    degrees[host.negative[rows[at]]] += host.degree(rows[at]);
  }
  return sizes.map((size, side) =>
    disjointCover(size / width, width, edges.length, size && (degrees[side] * width) / size),
  );
}

function overlappingCovers({ host, budget }: Context, pattern: Pattern, rows: Int32Array): Cover[] {
  const { marks } = host;
  const width = pattern.vertices.length;
  const links = linksOf(host, pattern);
  const covers = [0, 1].map(() => disjointCover(0, 0, 0, 0));
  const covered = new Set<number>();
  for (let row = 0; row < rows.length; row += width) {
    const cover = covers[host.negative[rows[row]]];
    const instance = row / width + 1;
    const sharers: number[] = [];
    cover.instances++;
    for (let at = row; at < row + width; at++) {
      const owner = marks[rows[at]];
      if (owner === 0) {
        marks[rows[at]] = instance;
        cover.vertices++;
        cover.ends += host.degree(rows[at]);
      } else if (!sharers.includes(owner)) sharers.push(owner);
    }
    cover.overlaps += sharers.length;
    cover.edges -= covered.size;
    for (const { from, to, kind, rank } of links)
      covered.add(host.edgeBetween(rows[row + from], rows[row + to], kind, rank));
    cover.edges += covered.size;
  }
  for (const vertex of rows) marks[vertex] = 0;
  for (const cover of covers) cover.ends = Math.max(0, cover.ends - 2 * cover.edges);
  budget.spend(10 * rows.length);
  return covers;
}
