// Slow, plain ways to the answers that the miner must give.
import fc from 'fast-check';
import { expect } from 'vitest';
import type { Edge, Graph } from '../../src/graphs/graph.js';

/** `graph('a b', '0>1:x 1-1:y')`: `>` is a directed edge, `-` an undirected one. */
export function graph(vertices: string, edges: string): Graph {
  return {
    vertices: vertices.split(' '),
    edges: [...edges.matchAll(/(\d+)([>-])(\d+):(\S+)/g)].map(([, from, way, to, label]) => ({
      from: Number(from),
      to: Number(to),
      label,
      directed: way === '>',
    })),
  };
}

/** Small mixed graphs with few labels, loops and parallel edges. */
export function graphs(mostVertices: number, mostEdges: number, connected = false): fc.Arbitrary<Graph> {
  return fc
    .tuple(fc.integer({ min: 1, max: mostVertices }), fc.integer({ min: 0, max: 2 }))
    .chain(([order, variety]) => {
      const vertex = fc.nat(order - 1);
      const label = (choices: string[]) => fc.constantFrom(...choices.slice(0, variety > 0 ? 2 : 1));
      const edge = fc.record({
        from: vertex,
        to: vertex,
        label: label(['x', 'y']),
        directed: variety > 1 ? fc.boolean() : fc.constant(false),
      });
      const exactly = (length: number) => ({ minLength: length, maxLength: length });
      return fc
        .tuple(
          fc.array(label(['a', 'b']), exactly(order)),
          fc.array(edge, exactly(connected ? order - 1 : 0)),
          fc.array(edge, { maxLength: mostEdges, size: 'max' }),
        )
        .map(([vertices, tree, rest]) => ({
          vertices,
          edges: [...tree.map((link, i) => ({ ...link, from: i + 1, to: link.to % (i + 1) })), ...rest].map((link) => ({
            ...link,
          })),
        }));
    });
}

/** Every way to give `count` things different numbers below `range`. */
export function* injections(count: number, range: number, start: number[] = []): Generator<number[]> {
  if (start.length === count) yield start;
  else
    for (let next = 0; next < range; next++)
      if (!start.includes(next)) yield* injections(count, range, [...start, next]);
}

function keyOf({ from, to, label, directed }: Edge): string {
  return JSON.stringify([directed || from <= to ? [from, to] : [to, from], label, directed]);
}

export function moved(edge: Edge, image: readonly number[]): Edge {
  return { ...edge, from: image[edge.from], to: image[edge.to] };
}

export function embeddings(pattern: Graph, host: Graph): number[][] {
  return [...injections(pattern.vertices.length, host.vertices.length)].filter((image) => {
    if (image.some((vertex, i) => host.vertices[vertex] !== pattern.vertices[i])) return false;
    const spare = host.edges.map(keyOf);
    return pattern.edges.every((edge) => {
      const at = spare.indexOf(keyOf(moved(edge, image)));
      return at >= 0 && spare.splice(at, 1);
    });
  });
}

export function isomorphic(a: Graph, b: Graph): boolean {
  return a.vertices.length === b.vertices.length && a.edges.length === b.edges.length && embeddings(a, b).length > 0;
}

interface Placed {
  readonly vertices: readonly number[];
  readonly edges: readonly number[];
}

/** The differences between a pattern and the vertices and edges that an instance names. */
export function differences(host: Graph, pattern: Graph, { vertices, edges }: Placed): number {
  let count = vertices.filter((vertex, i) => host.vertices[vertex] !== pattern.vertices[i]).length;
  pattern.edges.forEach((edge, i) => {
    const [wanted, found] = [moved(edge, vertices), host.edges[edges[i]]];
    if (!found) return count++;
    expect(new Set([found.from, found.to])).toEqual(new Set([wanted.from, wanted.to]));
    count +=
      Number(found.label !== wanted.label) + Number(keyOf({ ...found, label: '' }) !== keyOf({ ...wanted, label: '' }));
  });
  return count;
}

/** Subdue's encoding, read off a full adjacency matrix. */
function bits({ vertices: { length: order }, edges }: Graph, labels: number): number {
  const lg = (x: number) => (x > 0 ? Math.log2(x) : 0);
  const lgFactorial = (n: number): number => (n > 1 ? lg(n) + lgFactorial(n - 1) : 0);
  const matrix = Array.from({ length: order }, () => Array.from({ length: order }, () => 0));
  for (const { from, to, directed } of edges)
    matrix[directed ? from : Math.min(from, to)][directed ? to : Math.max(from, to)]++;
  const ones = matrix.map((row) => row.filter(Boolean).length);
  const rowBits = ones.reduce((sum, k) => sum + lgFactorial(order) - lgFactorial(k) - lgFactorial(order - k), 0);
  const cells = ones.reduce((sum, k) => sum + k);
  const edgeBits =
    edges.length * (1 + lg(labels)) + (cells + 1) * lg(Math.max(...matrix.map((row) => Math.max(...row))));
  return lg(order) + order * lg(labels) + (order + 1) * lg(Math.max(...ones) + 1) + rowBits + edgeBits;
}

/** The MDL value of exact, disjoint instances. */
export function mdlValue(host: Graph, pattern: Graph, instances: readonly Placed[]): number {
  const labels = new Set([...host.vertices, ...host.edges.map(({ label }) => label)]).size;
  const vertices = instances.map(() => 'new');
  const place = host.vertices.map((label, vertex) => {
    const holder = instances.findIndex((instance) => instance.vertices.includes(vertex));
    return holder >= 0 ? holder : vertices.push(label) - 1;
  });
  const edges = host.edges
    .filter((_, edge) => !instances.some((instance) => instance.edges.includes(edge)))
    .map((edge) => moved(edge, place));
  const ends = edges.flatMap(({ from, to }) => [from, to]).filter((end) => end < instances.length).length;
  return (
    bits(host, labels) /
    (bits(pattern, labels) + bits({ vertices, edges }, labels + 1) + ends * Math.log2(pattern.vertices.length))
  );
}
