import type { Pattern } from '../graph.js';
import { verticesLabelled } from '../matching/exact.js';
import { disjointCover } from '../measure/cover.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import { group, type Embeddings } from './embeddings.js';
import { extendEmbeddings, extendPattern, extensionsOf } from './extensions.js';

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
  /** Its independent cycles. */
  readonly cycles: number;
  readonly parent?: Growing;
  /** Whether every instance of the parent seems to have the new edge. */
  readonly lossless?: boolean;
  pattern(): Pattern;
  embeddings(): Embeddings;
}

/** The patterns of one edge, most promising first. */
export function edgeSeeds(context: Context, labels?: ReadonlySet<number>): Proposal[] {
  const { host, measure, settings } = context;
  const { arcSource, arcTarget } = host;
  const sites = settings.measure === 'setcover' ? host.graph.examples.of : undefined;
  const seeds: Proposal[] = [];
  for (let kind = 0; kind < host.kindCount; kind += 2) {
    if (host.frequency(kind) < settings.minInstances) continue;
    const { nearLabel, label, loop } = host.describe(kind);
    const width = loop ? 1 : 2;
    if ((labels && !labels.has(label)) || width > settings.maxsize) continue;

    // Disjoint instances are no more than the distinct vertices at either end.
    const ends = [kind, host.reverse(kind)].map((side) => {
      const counts = [0, 0];
      let last = -1;
      for (const arc of host.arcsOfKind(side)) {
        const site = sites ? sites[arcSource[arc]] : arcSource[arc];
        if (site !== last || (settings.overlap && !sites)) counts[host.negative[arcSource[arc]]]++;
        last = site;
      }
      return counts;
    });
    const share = !loop && !sites && host.reverse(kind) === kind ? 2 : 1;
    const covers = [0, 1].map((side) => disjointCover(Math.min(ends[0][side], ends[1][side]) / share, width, 1, 0));
    if (covers[0].instances < settings.minInstances / share) continue;
    seeds.push({
      promise: measure.estimate(width, 1, covers),
      cycles: 2 - width,
      pattern: () =>
        extendPattern(host, { vertices: [nearLabel], edges: [] }, { from: 0, to: width - 1, kind, rank: 0 }),
      embeddings() {
        const rows: number[] = [];
        for (const arc of host.arcsOfKind(kind)) {
          if (rows.at(-width) === arcSource[arc] && rows.at(-1) === arcTarget[arc]) continue;
          rows.push(arcSource[arc]);
          if (!loop) rows.push(arcTarget[arc]);
        }
        return group(context, new Int32Array(rows), width, true);
      },
    });
  }
  return seeds.sort((a, b) => b.promise - a.promise);
}

/** The patterns of one vertex. They compress nothing, but may tell positive examples from negative ones. */
export function vertexSeeds(context: Context): Proposal[] {
  const { host, measure } = context;
  const { vertexLabel, examples } = host.graph;
  const holders = new Map<number, Set<number>>();
  vertexLabel.forEach((label, vertex) =>
    holders.set(label, (holders.get(label) ?? new Set()).add(examples.of[vertex])),
  );
  return [...holders].map(([label, holding]) => {
    const positive = [...holding].filter((example) => examples.positive[example]).length;
    const covers = [positive, holding.size - positive].map((count) => disjointCover(count, 1, 0, 0));
    return {
      promise: measure.estimate(1, 0, covers),
      cycles: 0,
      pattern: () => ({ vertices: [label], edges: [] }),
      embeddings: () => group(context, new Int32Array(verticesLabelled(host, label)), 1, true),
    };
  });
}

/** The patterns with one more edge than `parent`. */
export function childrenOf(context: Context, parent: Growing): Proposal[] {
  const { host, measure, settings } = context;
  const { pattern, covers } = parent.candidate;
  const edges = pattern.edges.length + 1;
  const degrees = covers[0].ends / covers[0].instances + 2 * pattern.edges.length;
  const children: Proposal[] = [];
  for (const extension of extensionsOf(context, pattern, parent.embeddings)) {
    const vertices = Math.max(pattern.vertices.length, extension.to + 1);
    if (
      vertices > settings.maxsize ||
      (settings.overlap ? extension.hits : extension.support[0]) < settings.minInstances
    )
      continue;
    const expected = extension.support.map((count) =>
      disjointCover(count, vertices, edges, degrees + extension.degree),
    );
    children.push({
      promise: measure.estimate(vertices, edges, expected),
      cycles: edges - vertices + 1,
      parent,
      lossless: extension.support[0] >= covers[0].instances,
      pattern: () => extendPattern(host, pattern, extension),
      embeddings: () => extendEmbeddings(context, parent.embeddings, extension),
    });
  }
  return children;
}
