import { intArrays, type CodedGraph } from '../coded-graph.js';
import { ABSENT } from '../graph.js';
import { PairTable } from '../integers.js';
import type { Instance } from '../matching/instances.js';

export interface Compressed {
  /** Instance `n` is vertex `n`. Its label is the first new one, and overlap edges have the second. */
  readonly graph: CodedGraph;
  /** The new vertex of each old one. */
  readonly place: Int32Array;
  /** The old index of each edge that is left. Overlap edges come after these. */
  readonly keptEdges: Int32Array;
}

/**
 * Replaces each instance by one vertex. A vertex that instances share goes to the first of them,
 * and each of the others is tied to that one by an overlap edge.
 */
export function compress(graph: CodedGraph, instances: readonly Instance[]): Compressed {
  const { labelCount, examples } = graph;
  const place = new Int32Array(graph.vertexLabel.length).fill(-1);
  const covered = new Uint8Array(graph.from.length);
  const overlaps = new PairTable();
  let edgeCount = graph.from.length;
  for (let n = 0; n < instances.length; n++) {
    for (const vertex of instances[n].vertices) {
      if (vertex === ABSENT) continue;
      if (place[vertex] < 0) place[vertex] = n;
      else overlaps.add(place[vertex], n);
    }
    for (const edge of instances[n].edges) {
      if (edge === ABSENT || covered[edge]) continue;
      covered[edge] = 1;
      edgeCount--;
    }
  }

  let order = instances.length;
  for (let vertex = 0; vertex < place.length; vertex++) if (place[vertex] < 0) place[vertex] = order++;
  const [vertexLabel, example] = intArrays(2, order);
  for (let vertex = 0; vertex < place.length; vertex++) {
    vertexLabel[place[vertex]] = graph.vertexLabel[vertex];
    example[place[vertex]] = examples.of[vertex];
  }
  vertexLabel.fill(labelCount, 0, instances.length);
  for (let n = 0; n < overlaps.size; n++) example[overlaps.second[n]] = example[overlaps.first[n]];

  const [from, to, edgeLabel, keptEdges] = intArrays(4, edgeCount + overlaps.size);
  const directed = new Uint8Array(from.length);
  for (let edge = 0, next = 0; edge < covered.length; edge++) {
    if (covered[edge]) continue;
    from[next] = place[graph.from[edge]];
    to[next] = place[graph.to[edge]];
    edgeLabel[next] = graph.edgeLabel[edge];
    directed[next] = graph.directed[edge];
    keptEdges[next++] = edge;
  }
  from.set(overlaps.first, edgeCount);
  to.set(overlaps.second, edgeCount);
  edgeLabel.fill(labelCount + 1, edgeCount);
  return {
    graph: {
      labelCount: labelCount + (overlaps.size > 0 ? 2 : 1),
      vertexLabel,
      from,
      to,
      edgeLabel,
      directed,
      examples: { of: example, positive: examples.positive },
    },
    place,
    keptEdges: keptEdges.subarray(0, edgeCount),
  };
}
