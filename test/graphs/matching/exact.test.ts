import fc from 'fast-check';
import { expect, test } from 'vitest';
import { relabel, type Graph } from '../../../src/graphs/graph.js';
import { contains } from '../../../src/graphs/matching/contains.js';
import { locate } from '../../../src/graphs/mine.js';
import { Budget } from '../../../src/logic/budget.js';
import { differences, embeddings, graph, graphs } from '../oracles.js';

const cases = [graphs(6, 14), graphs(4, 1, true)] as const;
const runs = { seed: 3, numRuns: 500 };
const vertexSets = (images: readonly (readonly number[])[]) =>
  new Set(images.map((image) => image.toSorted((a, b) => a - b).join()));

test('overlapping instances lie wherever brute force finds an embedding', () => {
  let found = 0;
  const property = fc.property(...cases, (host, pattern) => {
    const [{ instances }] = locate(host, pattern, { overlap: true }).patterns;
    expect(vertexSets(instances.map(({ vertices }) => vertices))).toEqual(vertexSets(embeddings(pattern, host)));
    expect(instances).toHaveLength(embeddings(pattern, host).length / embeddings(pattern, pattern).length);
    found += instances.length;
  });
  fc.assert(property, runs);
  expect(found).toBeGreaterThan(200);
});

test('disjoint instances leave room for no other', () => {
  const property = fc.property(...cases, (host, pattern) => {
    const [{ instances }] = locate(host, pattern).patterns;
    const taken = instances.flatMap(({ vertices }) => vertices);
    expect(new Set(taken).size).toBe(taken.length);
    for (const instance of instances) expect(differences(host, pattern, instance)).toBe(0);
    expect(embeddings(pattern, host).filter((image) => !image.some((vertex) => taken.includes(vertex)))).toEqual([]);
  });
  fc.assert(property, runs);
});

test('containment agrees with brute force', () => {
  const coded = (plain: Graph) => relabel(plain, (label) => label.charCodeAt(0));
  fc.assert(
    fc.property(
      ...cases,
      (whole, part) => contains(coded(whole), coded(part), new Budget()) === embeddings(part, whole).length > 0,
    ),
    runs,
  );
});

test('an inexact instance states its differences, and stays within the threshold', () => {
  let inexact = 0;
  const property = fc.property(graphs(8, 16), graphs(4, 2, true), (host, pattern) => {
    const [{ instances }] = locate(host, pattern, { threshold: 0.4, measure: 'setcover' }).patterns;
    for (const instance of instances) {
      expect(instance.cost).toBe(differences(host, pattern, instance));
      expect(instance.cost).toBeLessThanOrEqual(0.4 * (pattern.vertices.length + pattern.edges.length));
      const edges = instance.edges.filter((edge) => edge >= 0);
      expect(new Set(edges).size).toBe(edges.length);
      if (instance.cost > 0) inexact++;
    }
  });
  fc.assert(property, runs);
  expect(inexact).toBeGreaterThan(50);
});

test.each([
  ['a wrong vertex label', 'a b c z', '0>1:x 1>2:y 2>0:z 2>3:w', 1],
  ['a wrong edge label', 'a b c d', '0>1:x 1>2:q 2>0:z 2>3:w', 1],
  ['a reversed edge', 'a b c d', '1>0:x 1>2:y 2>0:z 2>3:w', 1],
  ['an absent edge', 'a b c d', '1>2:y 2>0:z 2>3:w', 1],
  ['an absent leaf', 'a b c', '0>1:x 1>2:y 2>0:z', 2],
])('%s is matched at its cost', (_, vertices, edges, cost) => {
  const pattern = graph('a b c d', '0>1:x 1>2:y 2>0:z 2>3:w');
  const { patterns } = locate(graph(vertices, edges), pattern, { threshold: 0.25, measure: 'setcover' });
  expect(patterns[0].instances.map((instance) => instance.cost)).toEqual([cost]);
});
