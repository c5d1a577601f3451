import { intArrays, type CodedGraph } from '../coded-graph.js';
import { ABSENT } from '../graph.js';
import { anchorOf, type Instance } from '../matching/instances.js';
import { Overlaps } from './overlaps.js';

/**
 * Replaces each instance by one vertex: instance `n` becomes vertex `n`, with the first new label, and the other
 * vertices follow in their order. Instances that overlap are tied by an edge with the second new label,
 * and each gets a copy of the outside edges of the vertices that they share.
 */
export function compress(graph: CodedGraph, instances: readonly Instance[]): CodedGraph {
  const { labelCount, examples } = graph;
  const place = new Int32Array(graph.vertexLabel.length);
  const { pairs, laterHolders } = new Overlaps(instances, place);
  let order = instances.length;
  for (let vertex = 0; vertex < place.length; vertex++) place[vertex] = place[vertex] > 0 ? place[vertex] - 1 : order++;

  const [vertexLabel, example] = intArrays(2, order);
  for (let vertex = 0; vertex < place.length; vertex++) {
    vertexLabel[place[vertex]] = graph.vertexLabel[vertex];
    example[place[vertex]] = examples.of[vertex];
  }
  vertexLabel.fill(labelCount, 0, instances.length);
  for (const n of pairs.second) example[n] = examples.of[anchorOf(instances[n])];

  const covered = coveredEdges(graph, instances);
  let size = pairs.size;
  for (let edge = 0; edge < covered.length; edge++) size += 1 - covered[edge];
  const copies = copiedEdges(graph, covered, laterHolders, place);
  const [from, to, edgeLabel] = intArrays(3, size + copies.length);
  const directed = new Uint8Array(from.length);
  let next = 0;
  const add = (edge: number, start: number, end: number): void => {
    from[next] = start;
    to[next] = end;
    edgeLabel[next] = graph.edgeLabel[edge];
    directed[next++] = graph.directed[edge];
  };
  for (let edge = 0; edge < covered.length; edge++) {
    if (!covered[edge]) add(edge, place[graph.from[edge]], place[graph.to[edge]]);
  }
  for (const copy of copies) add(...copy);
  from.set(pairs.first, next);
  to.set(pairs.second, next);
  edgeLabel.fill(labelCount + 1, next);
  return {
    labelCount: labelCount + (pairs.size > 0 ? 2 : 1),
    vertexLabel,
    from,
    to,
    edgeLabel,
    directed,
    examples: { of: example, positive: examples.positive },
  };
}

/** 1 for each edge that is in an instance. */
export function coveredEdges(graph: CodedGraph, instances: readonly Instance[]): Uint8Array {
  const covered = new Uint8Array(graph.from.length);
  for (const { edges } of instances) for (const edge of edges) if (edge !== ABSENT) covered[edge] = 1;
  return covered;
}

type Copy = [edge: number, from: number, to: number];

function copiedEdges(
  graph: CodedGraph,
  covered: Uint8Array,
  holders: Map<number, number[]>,
  place: Int32Array,
): Copy[] {
  const copies: Copy[] = [];
  if (holders.size === 0) return copies;
  for (let edge = 0; edge < covered.length; edge++) {
    if (covered[edge]) continue;
    for (const holder of holders.get(graph.from[edge]) ?? []) copies.push([edge, holder, place[graph.to[edge]]]);
    for (const holder of holders.get(graph.to[edge]) ?? []) copies.push([edge, place[graph.from[edge]], holder]);
  }
  return copies;
}
