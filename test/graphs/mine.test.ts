import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clique, grid, planted, repeated, star, type Recipe } from '../../bench/mine/graphs.js';
import { editDistance } from '../../src/graphs/edit-distance.js';
import { isConnected } from '../../src/graphs/graph.js';
import { mine } from '../../src/graphs/mine.js';
import { Budget } from '../../src/logic/budget.js';
import { differences, embeddings, graph, graphs, mdlValue } from './oracles.js';

const house = graph('object object triangle square', '0>1:on 0>2:shape 1>3:shape');
const quick = { quick: true, distinct: false } as const;

test.each([{}, quick])('instances are real and disjoint, and the value is theirs, with %o', (options) => {
  const property = fc.property(graphs(6, 8), fc.integer({ min: 1, max: 3 }), (part, times) => {
    const host = repeated(part, times);
    const { patterns } = mine(host, { ...options, maxsize: 4, limit: 20 });
    if (times > 1 && part.edges.length > 0) expect(patterns).not.toEqual([]);
    for (const [rank, pattern] of patterns.entries()) {
      const taken = pattern.instances.flatMap(({ vertices }) => vertices);
      expect(new Set(taken).size).toBe(taken.length);
      expect(isConnected(pattern) && pattern.instances.length > 1 && pattern.vertices.length <= 4).toBe(true);
      for (const instance of pattern.instances) expect(differences(host, pattern, instance)).toBe(0);
      expect(pattern.value).toBeCloseTo(mdlValue(host, pattern, pattern.instances), 9);
      expect(pattern.value).toBeLessThanOrEqual(patterns[rank - 1]?.value ?? Infinity);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

describe('planted patterns', () => {
  test.each<Partial<Recipe>>([
    {},
    { size: 10, directed: false },
    { vertexLabels: 2, edgeLabels: 2 },
    { skewedLabels: true, share: 0.2, vertexLabels: 4, edgeLabels: 3 },
    { hubs: true, size: 5, cycles: 4 },
  ])('are found, with %o', (variation) => {
    const { graph: host, pattern, copies } = planted({ seed: 6, edges: 2000, size: 7, ...variation });
    const [best] = mine(host, { nsubs: 1 }).patterns;
    expect(editDistance(best, pattern, 0)).toBe(0);
    expect(best.instances.length + best.setAside.length).toBeGreaterThanOrEqual(0.99 * copies.length);
  });

  test.each([1, 2, 3])('are recovered whole when half of the copies have a wrong label (seed %i)', (seed) => {
    const { graph: host, pattern, copies } = planted({ seed, edges: 1000, size: 7, damaged: 0.5 });
    const [best] = mine(host, { threshold: 0.15, nsubs: 1 }).patterns;
    expect(editDistance(best, pattern, 0)).toBe(0);
    expect(best.instances.length + best.setAside.length).toBeGreaterThanOrEqual(0.95 * copies.length);
    expect(best.value).toBeGreaterThan(mine(host, { nsubs: 1 }).patterns[0].value);
  });

  test('are worth less for each difference, and no less for the threshold alone', () => {
    const clean = repeated(house, 10);
    const damaged = { ...clean, vertices: clean.vertices.with(2, 'square') };
    const [exact, lenient, inexact] = [
      mine(clean),
      mine(clean, { threshold: 0.2 }),
      mine(damaged, { threshold: 0.2 }),
    ].map(({ patterns }) => patterns[0]);
    expect(lenient.value).toBe(exact.value);
    expect(inexact.instances.map(({ cost }) => cost).filter(Boolean)).toEqual([1]);
    expect(inexact.value).toBeLessThan(exact.value);
  });
});

describe('graphs with one label', () => {
  test.each([
    ['a star', star(3000)],
    ['a clique', clique(60)],
    ['a grid', grid(30)],
  ])('%s takes bounded work', (_, host) => {
    const budget = new Budget();
    expect(mine(host, { budget }).patterns).not.toEqual([]);
    expect(budget.spent).toBeLessThan(200_000_000);
  });

  test.each([star(40), clique(12), grid(5)])('are found whole when they repeat', (part) => {
    const [best] = mine(repeated(part, 4), { nsubs: 1 }).patterns;
    expect([best.edges.length, best.instances.length]).toEqual([part.edges.length, 4]);
  });
});

describe('options', () => {
  const mixed = repeated(
    graph('object object triangle square p q r', '0>1:on 0>2:shape 1>3:shape 4-5:near 5-6:near'),
    6,
  );

  test('the best patterns are no fragments of one another, unless asked for', () => {
    expect(mine(mixed).patterns.map(({ edges }) => edges.length)).toEqual([3, 2]);
    const { patterns } = mine(mixed, { distinct: false, nsubs: 4 });
    expect(patterns.slice(1).some((pattern) => embeddings(pattern, patterns[0]).length > 0)).toBe(true);
  });

  test('sizes and seed labels narrow the search', () => {
    const edgesOf = (options: object) =>
      mine(mixed, options).patterns.map(({ edges }) =>
        edges
          .map(({ label }) => label)
          .sort()
          .join(),
      );
    expect(edgesOf({ minsize: 4 })).toEqual(['on,shape,shape']);
    expect(edgesOf({ ...quick, maxEdges: 1, nsubs: 9 }).sort()).toEqual(['near', 'near', 'on', 'shape', 'shape']);
    expect(edgesOf({ seedLabels: ['near'] })).toEqual(['near,near']);
    expect(edgesOf({ seedLabels: ['unknown'] })).toEqual([]);
  });

  test('a pattern that occurs once needs minInstances', () => {
    expect(mine(house, quick).patterns).toEqual([]);
    expect(mine(house, { ...quick, minInstances: 1 }).patterns[0].instances).toHaveLength(1);
  });

  test('the size measure counts vertices and edges', () => {
    expect(mine(repeated(house, 5), { measure: 'size' }).patterns[0].value).toBe(35 / (7 + 5));
  });

  test('overlapping squares of a ladder have the value that C Subdue prints', () => {
    const ladder = graph(
      'a a a a a a a a a a',
      '0-1:b 1-2:b 2-3:b 3-4:b 0-5:b 1-6:b 2-7:b 3-8:b 4-9:b 5-6:b 6-7:b 7-8:b 8-9:b',
    );
    const [best] = mine(ladder, { overlap: true }).patterns;
    expect([best.value.toFixed(5), best.instances.length]).toEqual(['1.35206', 4]);
  });

  test('one input gives one answer, and a spent budget the best so far', () => {
    const { graph: host } = planted({ seed: 7, edges: 600, size: 6 });
    expect(mine(host)).toEqual(mine(host));
    const [early] = mine(host, { budget: new Budget(1) }).patterns;
    expect(early.value).toBeCloseTo(mdlValue(host, early, early.instances), 9);
    expect(early.edges).toHaveLength(1);
  });
});
