import { expect, test } from 'vitest';
import { availableActions } from '../../src/agent/available-actions.js';
import type { Range } from '../../src/agent/world.js';

test('a vector too wide for a grid is tried along each axis', () => {
  const vector = Array.from({ length: 17 }, (): Range => [-1, 1]);
  const description = { protocol: 1, name: 'arm', predicates: {}, actions: { move: [{ vector }] } } as const;
  const tried = availableActions(description, { facts: [] }).map(([, setting]) => setting as number[]);
  expect(tried).toHaveLength(35);
  for (const axis of vector.keys()) expect(new Set(tried.map((setting) => setting[axis]))).toEqual(new Set([-1, 0, 1]));
});
