import { expect, test } from 'vitest';
import { act, discover, type Fact, type World } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';

/** A leap reaches the far bank sooner, and mostly does. A step may fail, but is safe. */
function river(): World {
  const stones = ['a', 'b', 'c', 'd', 'e'];
  const layout = stones.slice(1).map((stone, i): Fact => ['before', stones[i], stone]);
  let [place, wet, random] = [0, false, new Random(0)];
  const facts = (): Fact[] => [...layout, ['bank', 'e'], wet ? ['wet'] : ['on', stones[place]]];
  return {
    describe: () => ({
      protocol: 1,
      name: 'river',
      predicates: { before: ['stone', 'stone'], on: ['stone'], bank: ['stone'], wet: [] },
      actions: { step: [], leap: [] },
    }),
    reset(seed) {
      [place, wet, random] = [0, false, new Random(seed)];
      return { facts: facts() };
    },
    step([action]) {
      if (action === 'step') place += Number(random.chance(0.4));
      else if (random.chance(0.75)) place++;
      else wet = true;
      return { facts: facts(), reward: Number(place === 4), terminated: wet || place === 4 };
    },
  };
}

test('it takes the slow, safe way, though the likeliest outcome of the other is better', async () => {
  const run = await discover(river());
  expect(run.summary.stopped).toBe('converged');
  expect((await act(run, river(), { episodes: 50 })).solved).toBe(50);
}, 60_000);
