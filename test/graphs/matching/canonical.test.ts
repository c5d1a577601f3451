import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clique, grid, star } from '../../../bench/mine/graphs.js';
import { relabel, type Graph } from '../../../src/graphs/graph.js';
import { canonicalForm } from '../../../src/graphs/matching/canonical.js';
import { Random } from '../../../src/logic/random.js';
import { graph, graphs, isomorphic, moved } from '../oracles.js';

const formOf = (pattern: Graph) => canonicalForm(relabel(pattern, (label) => label.charCodeAt(0)));

function shuffled({ vertices, edges }: Graph, seed: number): Graph {
  const random = new Random(seed);
  const image = random.shuffled([...vertices.keys()]);
  const flipped = edges.map((edge) =>
    edge.directed || random.chance(0.5) ? edge : { ...edge, from: edge.to, to: edge.from },
  );
  return {
    vertices: vertices.map((_, vertex) => vertices[image.indexOf(vertex)]),
    edges: random.shuffled(flipped.map((edge) => moved(edge, image))),
  };
}

test('renumbering a graph keeps its form', () => {
  fc.assert(
    fc.property(graphs(9, 10, true), fc.nat(), (pattern, seed) => formOf(shuffled(pattern, seed)) === formOf(pattern)),
    { seed: 1, numRuns: 1000 },
  );
});

test('forms are equal exactly where brute force finds an isomorphism', () => {
  const sample = fc.sample(graphs(5, 2, true), { seed: 2, numRuns: 250 });
  const forms = sample.map(formOf);
  expect(new Set(forms).size).toBeLessThan(sample.length - 20);
  const wrong = sample.flatMap((a, i) =>
    sample.slice(0, i).filter((b, j) => (forms[i] === forms[j]) !== isomorphic(a, b)),
  );
  expect(wrong).toEqual([]);
});

test('regular graphs, whose vertices all look alike, are told apart', () => {
  const prism = graph('a a a a a a', '0-1:x 1-2:x 2-0:x 3-4:x 4-5:x 5-3:x 0-3:x 1-4:x 2-5:x');
  const bipartite = graph('a a a a a a', '0-3:x 0-4:x 0-5:x 1-3:x 1-4:x 1-5:x 2-3:x 2-4:x 2-5:x');
  expect(formOf(prism)).not.toBe(formOf(bipartite));
});

test('symmetric graphs have one form', () => {
  const wheel = (rings: number[]) => {
    const edges = rings.flatMap((size, ring) => {
      const first = 1 + rings.slice(0, ring).reduce((a, b) => a + b, 0);
      return Array.from({ length: size }, (_, i) => `0-${first + i}:x ${first + i}-${first + ((i + 1) % size)}:x`);
    });
    return graph(['a', ...edges.map(() => 'a')].join(' '), edges.join(' '));
  };
  for (const pattern of [star(60), clique(20), grid(7), wheel([3, 3, 6]), wheel([4, 5, 3, 4, 3])]) {
    for (const seed of [1, 2, 3, 4, 5]) expect(formOf(shuffled(pattern, seed))).toBe(formOf(pattern));
  }
  expect(formOf(wheel([3, 3, 6]))).not.toBe(formOf(wheel([6, 6])));
});
