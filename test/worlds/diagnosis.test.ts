import { expect, test } from 'vitest';
import { check } from '../../src/runs/check.js';

test('check tries a world with more actions than can be listed, and says that it has so many', async () => {
  const facts = Array.from({ length: 40 }, (_, i) => ['peg', `p${i}`]);
  const tried = new Set();
  const { warnings } = await check({
    describe: () => ({
      protocol: 1,
      name: 'w',
      predicates: { peg: ['peg'] },
      actions: { rest: [], tie: Array(6).fill('peg'), bend: [{ vector: Array.from({ length: 20 }, () => [0, 1]) }] },
    }),
    reset: () => ({ facts }),
    step: ([name, ...values]) => ({ facts, terminated: tried.add(`${name} ${values.flat().length}`).size > 2 }),
  });
  expect(tried).toEqual(new Set(['bend 20', 'rest 0', 'tie 6']));
  expect(warnings.join()).toContain(`"tie" has ${40 ** 6} choices of arguments`);
});
