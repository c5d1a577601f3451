import type { Dataset, Examples } from './graph.js';

/** A graph in flat arrays, with vertex and edge labels numbered in one series. */
export interface CodedGraph {
  readonly labelCount: number;
  readonly vertexLabel: Int32Array;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly edgeLabel: Int32Array;
  readonly directed: Uint8Array;
  readonly examples: Examples;
}

/** Numbers labels in the order in which they are met. */
export class Labels {
  readonly names: string[] = [];
  private readonly codes = new Map<string, number>();

  code(name: string): number {
    let code = this.codes.get(name);
    if (code === undefined) this.codes.set(name, (code = this.names.push(name) - 1));
    return code;
  }
}

export function encode({ vertices, edges, examples }: Dataset, labels: Labels): CodedGraph {
  const vertexLabel = new Int32Array(vertices.length);
  const [from, to, edgeLabel] = intArrays(3, edges.length);
  const directed = new Uint8Array(edges.length);
  for (let vertex = 0; vertex < vertices.length; vertex++) vertexLabel[vertex] = labels.code(vertices[vertex]);
  for (let index = 0; index < edges.length; index++) {
    const edge = edges[index];
    from[index] = edge.from;
    to[index] = edge.to;
    edgeLabel[index] = labels.code(edge.label);
    directed[index] = edge.directed ? 1 : 0;
  }
  const of = new Int32Array(vertices.length);
  if (examples) of.set(examples.of);
  return {
    labelCount: labels.names.length,
    vertexLabel,
    from,
    to,
    edgeLabel,
    directed,
    examples: { of, positive: examples?.positive ?? [true] },
  };
}

export function decode(graph: CodedGraph, names: readonly string[]): Dataset {
  return {
    vertices: Array.from(graph.vertexLabel, (label) => names[label]),
    edges: Array.from(graph.from, (from, edge) => ({
      from,
      to: graph.to[edge],
      label: names[graph.edgeLabel[edge]],
      directed: graph.directed[edge] === 1,
    })),
    examples: graph.examples,
  };
}

/** Several arrays of zeros for the price of one allocation. */
export function intArrays(count: number, length: number): Int32Array[] {
  const all = new Int32Array(count * length);
  const arrays = [];
  for (let i = 0; i < count; i++) arrays.push(all.subarray(i * length, (i + 1) * length));
  return arrays;
}
