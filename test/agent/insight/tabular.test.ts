import { expect, test } from 'vitest';
import { act, discover, type World } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';

/** Each step shows a fresh number, and pays for saying on which side of 0.3 it lies. No law can foresee the next. */
function sorting(): World {
  let [random, number, steps] = [new Random(0), 0, 0];
  const facts = () => [['shown', (number = random.between(0, 1))] as const];
  return {
    describe: () => ({
      protocol: 1,
      name: 'sorting',
      predicates: { shown: ['number'] },
      actions: { low: [], high: [] },
    }),
    reset: (seed) => (([random, steps] = [new Random(seed), 0]), { facts: facts() }),
    step([action]) {
      const reward = number < 0.3 === (action === 'low') ? 1 : -1;
      return { facts: facts(), reward, truncated: ++steps === 50 };
    },
  };
}

test('where no law predicts a bare reading, a table still earns the reward, and the account says so', async () => {
  const run = await discover(sorting(), { steps: 1500 });
  expect(run.account).toContain('acts by a table');
  // Always saying "high" earns 20, and the best policy 50.
  expect((await act(run, sorting(), { episodes: 10 })).meanReward).toBeGreaterThan(45);
}, 60_000);
