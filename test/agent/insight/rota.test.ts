import { expect, test } from 'vitest';
import { Rota } from '../../../src/agent/insight/experiments/rota.js';
import { indices } from '../../../src/logic/collections.js';

const actions = (count) => indices(count).map((i) => `a${i}`);

test('a few actions are all weighed in every state', () => {
  expect(new Rota(actions(10)).next()).toEqual(actions(10));
});

test('of many, each comes in its turn, and one that promises comes every time', () => {
  const rota = new Rota(actions(200));
  for (const action of actions(200)) rota.note(action, action === 'a150');
  const turns = indices(50).map(() => rota.next());
  expect(Math.max(...turns.map((turn) => turn.length))).toBeLessThan(10);
  expect(turns.every((turn) => turn.includes('a150'))).toBe(true);
  expect(new Set(turns.flat()).size).toBe(200);
});
