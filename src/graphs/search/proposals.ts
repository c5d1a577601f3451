import type { Pattern } from '../graph.js';
import { disjointCover } from '../measure/cover.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import type { Embeddings } from './embeddings.js';
import { extensionsOf, type Extension } from './extensions.js';
import { extendPattern, withEdges, withVertex } from './grow.js';
import { Surprise } from './surprise.js';

/** A candidate in the beam, with what it takes to grow it. */
export interface Growing {
  readonly candidate: Candidate;
  /** Its canonical form. */
  readonly form: string;
  readonly embeddings: Embeddings;
  /** How many edges in a row were added without a gain. */
  readonly setbacks: number;
}

/** A pattern that may be worth a look. Nothing costly is done for it until it is asked for. */
export interface Proposal {
  /** The estimate that it is expected to have. */
  readonly promise: number;
  /** How far its last edge is commoner than chance. */
  readonly surprise?: number;
  /** Ranks by the positive groups that it keeps, then by how few of its embeddings are negative. */
  readonly contrast?: number;
  /** Its independent cycles. */
  readonly cycles: number;
  readonly parent?: Growing;
  /** Whether every instance of the parent seems to have the new edge. */
  readonly lossless?: boolean;
  pattern(): Pattern;
  embeddings(): Embeddings;
}

export function byPromise(a: Proposal, b: Proposal): number {
  return b.promise - a.promise;
}

/** The patterns with one more edge than `parent`. */
export function childrenOf(context: Context, parent: Growing): Proposal[] {
  const { host, measure, settings } = context;
  const { pattern, covers } = parent.candidate;
  const width = pattern.vertices.length;
  const degrees = covers[0].ends / covers[0].instances + 2 * pattern.edges.length;
  const surprise = settings.quick ? undefined : new Surprise(host, pattern);

  const propose = (added: readonly Extension[]): Proposal => {
    const [first] = added;
    const [vertices, edges] = [Math.max(width, first.to + 1), pattern.edges.length + added.length];
    const expected = first.support.map((count) => disjointCover(count, vertices, edges, degrees + first.degree));
    return {
      promise: measure.estimate(vertices, edges, expected),
      surprise: surprise?.of(first, first.hits),
      contrast: first.support[0] + first.purity,
      cycles: edges - vertices + 1,
      parent,
      lossless: first.support[0] >= covers[0].instances,
      pattern: () => added.reduce((grown, link) => extendPattern(host, grown, link), pattern),
      embeddings: () =>
        vertices > width ? withVertex(context, parent.embeddings, first) : withEdges(context, parent.embeddings, added),
    };
  };

  const extensions = extensionsOf(context, pattern, parent.embeddings, surprise).filter(
    ({ to, hits, support }) => to < settings.maxsize && (settings.overlap ? hits : support[0]) >= settings.minInstances,
  );
  // Edges that all embeddings have between their vertices cost nothing, so they are added first, and together.
  const free = extensions.filter(({ to, universal }) => universal && to < width);
  if (free.length > 0 && settings.distinct && pattern.edges.length + free.length <= settings.maxEdges) {
    return [{ ...propose(free), surprise: Infinity }];
  }
  return extensions.map((extension) => propose([extension]));
}
