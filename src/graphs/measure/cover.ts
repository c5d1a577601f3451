import { ABSENT, type Pattern } from '../graph.js';
import type { Host } from '../host.js';
import { anchorOf, mark, type Instance } from '../matching/instances.js';
import { Overlaps } from './overlaps.js';

/** What a pattern's instances take up among the positive examples, or among the negative ones. */
export interface Cover {
  /** Under set cover, the examples that hold an instance. */
  instances: number;
  vertices: number;
  /** Less the edges that overlap adds. */
  edges: number;
  /** Ends of the remaining edges at those vertices. */
  ends: number;
  differences: number;
}

/** What this many exact, disjoint instances take up, given the sum of degrees in each. */
export function disjointCover(instances: number, vertices: number, edges: number, degrees: number): Cover {
  const ends = instances * Math.max(0, degrees - 2 * edges);
  return { instances, vertices: instances * vertices, edges: instances * edges, ends, differences: 0 };
}

/** The positive and the negative cover of exact, disjoint instances, given by their vertices. */
export function coversOfRows(host: Host, { vertices, edges }: Pattern, rows: Int32Array): Cover[] {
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

/** The positive and the negative cover of any instances. */
export function coversOf(host: Host, instances: readonly Instance[]): Cover[] {
  const { marks, negative, firstArc, arcEdge } = host;
  const covers = [0, 1].map(() => disjointCover(0, 0, 0, 0));
  const sideOf = (instance: Instance): Cover => covers[negative[anchorOf(instance)]];
  const { pairs, laterHolders } = new Overlaps(instances, marks);
  const covered = new Uint8Array(host.graph.from.length);
  instances.forEach((instance, n) => {
    const cover = sideOf(instance);
    cover.instances++;
    cover.differences += instance.cost;
    for (const edge of instance.edges) {
      if (edge === ABSENT || covered[edge]) continue;
      covered[edge] = 1;
      cover.edges++;
      cover.ends -= 2;
    }
    for (const vertex of instance.vertices) {
      if (vertex === ABSENT || marks[vertex] !== n + 1) continue;
      cover.vertices++;
      cover.ends += host.degree(vertex);
    }
  });
  for (const { vertices } of instances) mark(host, vertices, 0);

  const addEdges = (cover: Cover, count: number, ends: number): void => {
    cover.edges -= count;
    cover.ends += count * ends;
  };
  for (const first of pairs.first) addEdges(sideOf(instances[first]), 1, 2);
  for (const [vertex, { length }] of laterHolders) {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      if (!covered[arcEdge[arc]]) addEdges(covers[negative[vertex]], length, 1);
    }
  }
  return covers;
}
