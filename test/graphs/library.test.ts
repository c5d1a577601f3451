import { MultiGraph } from 'graphology';
import { expect, test } from 'vitest';
import { repeated } from '../../bench/mine/graphs.js';
import { mineGraph as mine } from '../../src/graphs/library.js';
import { embeddings, graph, isomorphic } from './oracles.js';

const ring = graph('a b c', '0>1:x 1>2:y 2>0:z');

test('takes a graphology graph, and gives its keys', () => {
  const network = new MultiGraph();
  for (const n of [1, 2, 3]) {
    network.addNode(`person${n}`, { label: 'person' });
    network.addNode(`dog${n}`, { label: 'dog' });
    network.addDirectedEdge(`person${n}`, `dog${n}`, { label: 'feeds' });
    network.addUndirectedEdge(`dog${n}`, `person${n}`, { label: 'loves' });
  }
  const [best] = mine(network).patterns;
  expect(isomorphic(best, graph('person dog', '0>1:feeds 0-1:loves'))).toBe(true);
  expect(best.instances.map(({ ids }) => ids[best.vertices.indexOf('dog')])).toEqual(
    expect.arrayContaining(['dog1', 'dog2', 'dog3']),
  );
});

test('builds a hierarchy, and stops when compression stops', () => {
  const lone = graph('a b c m', '0>1:x 1>2:y 2>0:z');
  const pair = graph('a b c a b c', '0>1:x 1>2:y 2>0:z 3>4:x 4>5:y 5>3:z 0>3:next');
  const { levels, compressed } = mine([repeated(pair, 6), repeated(lone, 12)], { iterations: 0, compress: true });
  expect(levels.map(({ label }) => label)).toEqual(['SUB_1', 'SUB_2']);
  expect(isomorphic(levels[0].patterns[0], ring)).toBe(true);
  const [upper] = levels[1].patterns;
  expect(isomorphic(upper, graph('SUB_1 SUB_1', '0>1:next'))).toBe(true);
  const first = upper.instances.find(({ edges }) => edges[0] === 6);
  expect(first?.ids.map((ids) => new Set(ids as number[]))).toEqual([new Set([0, 1, 2]), new Set([3, 4, 5])]);
  expect([compressed?.vertices.length, compressed?.edges.length]).toEqual([6 + 24, 0]);
});

test('compresses with predefined patterns first', () => {
  const { levels, patterns } = mine(repeated(ring, 5), { predefined: graph('a b', '0>1:x') });
  expect(levels[0]).toMatchObject({ label: 'PS_SUB_1', predefined: true });
  expect(levels[0].patterns[0].instances).toHaveLength(5);
  expect(isomorphic(patterns[0], graph('PS_SUB_1 c', '0>1:y 1>0:z'))).toBe(true);
});

test.each(['mdl', 'size', 'setcover'] as const)('under %s, finds what only positive examples have', (measure) => {
  const open = graph('a b c a b c', '0>1:x 1>2:y 2>3:z 3>4:x 4>5:y');
  const closed = graph('a b c a b', '0>1:x 1>2:y 2>0:z 3>4:x');
  const [best] = mine({ positive: [closed, closed, closed], negative: [open, open, open] }, { measure }).patterns;
  expect(isomorphic(best, ring)).toBe(true);
  expect([best.instances.length, best.negativeInstances.length]).toEqual([3, 0]);
});

test('set cover goes on until every positive example is covered', () => {
  const positive = [ring, ring, graph('a b k', '0>1:x 1>2:y'), graph('a b', '0>1:x 0>1:x')];
  const negative = Array(3).fill(graph('a b c c a', '0>1:x 1>2:y 3>4:z'));
  const rules = mine({ positive, negative }, { measure: 'setcover', iterations: 0 }).levels.map(
    ({ patterns }) => patterns[0],
  );
  const isCovered = (example: typeof ring) => rules.some((rule) => embeddings(rule, example).length > 0);
  expect([...positive, ...negative].map(isCovered)).toEqual([true, true, true, true, false, false, false]);
  expect(rules.flatMap(({ instances }) => instances.map(({ example }) => example)).sort((a, b) => a - b)).toEqual([
    0, 1, 2, 3,
  ]);
});

test('names what is wrong with its arguments', () => {
  expect(() => mine({ vertices: ['a'], edges: [{ from: 0, to: 1 }] })).toThrow(
    'graph.edges[0]: the edge names vertex 1',
  );
  expect(() => mine(ring, { beam: 0 })).toThrow('beam must be');
  expect(() => mine(ring, { threshold: 2 })).toThrow('threshold must be');
  expect(() => mine(ring, { predefined: graph('a b', '') })).toThrow('not connected');
});
