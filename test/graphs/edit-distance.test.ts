import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grid } from '../../bench/mine/graphs.js';
import { editDistance } from '../../src/graphs/edit-distance.js';
import type { Edge, Graph } from '../../src/graphs/graph.js';
import { graphs, injections, moved } from './oracles.js';

/** The cheapest way to turn each edge into one of the others, or to remove it. */
function edgeEdits([edge, ...rest]: readonly Edge[], others: readonly Edge[]): number {
  if (!edge) return others.length;
  const costs = others.map((other, i) => {
    const [along, against] = [
      edge.from === other.from && edge.to === other.to,
      edge.from === other.to && edge.to === other.from,
    ];
    if (!along && !against) return Infinity;
    const sameWay = edge.directed === other.directed && (along || !edge.directed);
    return Number(edge.label !== other.label) + Number(!sameWay) + edgeEdits(rest, others.toSpliced(i, 1));
  });
  return Math.min(1 + edgeEdits(rest, others), ...costs);
}

/** Every mapping, in which any vertex may also be removed. */
function bruteForce(a: Graph, b: Graph): number {
  const costs = [...injections(a.vertices.length, a.vertices.length + b.vertices.length)].map((image) => {
    const added = b.vertices.filter((_, vertex) => !image.includes(vertex)).length;
    const changed = image.filter((vertex, i) => b.vertices[vertex] !== a.vertices[i]).length;
    return (
      added +
      changed +
      edgeEdits(
        a.edges.map((edge) => moved(edge, image)),
        b.edges,
      )
    );
  });
  return Math.min(...costs);
}

test('agrees with brute force, and gives up exactly past the limit', () => {
  const property = fc.property(graphs(3, 5), graphs(4, 5), (a, b) => {
    const distance = bruteForce(a, b);
    expect([editDistance(a, b), editDistance(b, a), editDistance(a, b, distance)]).toEqual([
      distance,
      distance,
      distance,
    ]);
    expect(editDistance(a, b, distance - 1)).toBe(Infinity);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('finds two edits in a graph of 25 vertices that all have one label', () => {
  const { vertices, edges } = grid(5);
  const reversed = edges.map((edge) => moved(edge, [...vertices.keys()].reverse()));
  expect(editDistance(grid(5), { vertices: vertices.with(7, 'other'), edges: reversed.toSpliced(20, 1) }, 4)).toBe(2);
});
