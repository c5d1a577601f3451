import { memo } from '../../logic/collections.js';
import { mix } from '../../logic/hash.js';
import { MOST_PATTERN_EDGES, type Edge, type Pattern } from '../graph.js';
import type { Host } from '../host.js';
import { canonicalOrder } from '../matching/canonical.js';
import { disjointCover } from '../measure/cover.js';
import type { Context } from './context.js';
import { group } from './embeddings.js';
import { byPromise, type Proposal } from './proposals.js';

interface Component {
  readonly vertices: number[];
  readonly arcs: number;
}

/**
 * Connected components that occur several times, most promising first. Growing them an edge at a time is slow,
 * and for a star or a clique it leads through a long stretch of bad patterns.
 */
export function componentSeeds(context: Context): Proposal[] {
  const { host, measure, settings, budget, effort } = context;
  const promiseOf = ({ vertices, arcs }: Component, count: number): number =>
    measure.estimate(
      vertices.length,
      arcs / 2,
      [count, 0].map((n) => disjointCover(n, vertices.length, arcs / 2, 0)),
    );
  const families = lookalikes(host)
    .filter(
      ({ length, 0: { vertices, arcs } }) =>
        length > 1 &&
        arcs > 2 &&
        arcs <= 2 * Math.min(MOST_PATTERN_EDGES, settings.maxEdges) &&
        vertices.length <= settings.maxsize,
    )
    .sort((a, b) => promiseOf(b[0], b.length) - promiseOf(a[0], a.length));

  const copies = new Map<
    string,
    { component: Component; pattern: Pattern; order: readonly number[]; rows: number[] }
  >();
  const until = budget.spent + effort;
  for (const component of families.slice(0, settings.nsubs + settings.beam).flat()) {
    if (budget.spent > until || budget.exhausted) break;
    const pattern = patternOf(host, component.vertices);
    const { form, order } = canonicalOrder(pattern, budget);
    const first = memo(copies, form, () => ({ component, pattern, order, rows: [] }));
    const start = first.rows.length;
    first.rows.push(...component.vertices);
    order.forEach((vertex, place) => (first.rows[start + first.order[place]] = component.vertices[vertex]));
  }
  return [...copies.values()]
    .filter(({ pattern }) => pattern.edges.length <= settings.maxEdges)
    .map(({ component, pattern, order, rows }) => ({
      promise: promiseOf(component, rows.length / order.length),
      cycles: pattern.edges.length - order.length + 1,
      pattern: () => pattern,
      embeddings: () => group(context, new Int32Array(rows), order.length, false),
    }))
    .sort(byPromise);
}

/** The components, grouped by a hash of their degrees and kinds of edge. */
function lookalikes({ order, firstArc, arcKind, arcTarget }: Host): Component[][] {
  const reached = new Uint8Array(order);
  const families = new Map<number, Component[]>();
  for (let root = 0; root < order; root++) {
    if (reached[root]) continue;
    const vertices = [root];
    let [arcs, hash] = [0, 0];
    reached[root] = 1;
    for (const vertex of vertices) {
      const degree = firstArc[vertex + 1] - firstArc[vertex];
      arcs += degree;
      for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
        hash = (hash + mix(arcKind[arc], degree)) | 0;
        if (!reached[arcTarget[arc]]) vertices.push(arcTarget[arc]);
        reached[arcTarget[arc]] = 1;
      }
    }
    memo(families, hash, () => []).push({ vertices, arcs });
  }
  return [...families.values()];
}

function patternOf({ graph, firstArc, arcEdge }: Host, vertices: readonly number[]): Pattern {
  const place = new Map(vertices.map((vertex, i) => [vertex, i]));
  const edges: Edge<number>[] = [];
  vertices.forEach((vertex, from) => {
    for (const edge of arcEdge.subarray(firstArc[vertex], firstArc[vertex + 1])) {
      if (graph.from[edge] !== vertex) continue;
      edges.push({
        from,
        to: place.get(graph.to[edge]) ?? from,
        label: graph.edgeLabel[edge],
        directed: graph.directed[edge] === 1,
      });
    }
  });
  return { vertices: vertices.map((vertex) => graph.vertexLabel[vertex]), edges };
}
