import { expect, test } from 'vitest';
import { act, discover } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { consult } from '../../consult.js';

/** A boat whose drift follows no equation closely. Nothing in it is like the built-in worlds. */
function boat() {
  let [random, place, wanted, steps] = [new Random(0), 0, 0, 0];
  const look = () => ({ facts: [['place', place + random.noise(0.005)]], goal: [['place', wanted]] });
  return {
    describe: () => ({
      protocol: 1,
      name: 'boat',
      predicates: { place: ['number'] },
      actions: { row: [{ number: [-1, 1] }, { number: [0, 1] }] },
    }),
    reset(seed: number) {
      random = new Random(seed);
      [place, wanted, steps] = [0, random.between(2, 4) * random.pick([1, -1]), 0];
      return look();
    },
    step([, rudder, effort]: [string, number, number]) {
      place -= Math.tanh(3 * rudder) * Math.sqrt(effort) * random.between(0.6, 1.4);
      const terminated = Math.abs(place - wanted) < 0.05;
      return { ...look(), reward: Number(terminated), terminated, truncated: !terminated && ++steps >= 16 };
    },
  };
}

/** An oven that pays above one heat. */
function oven() {
  let [heat, steps] = [0, 0];
  return {
    describe: () => ({ protocol: 1, name: 'oven', predicates: { heat: ['number'] }, actions: { stoke: [], vent: [] } }),
    reset(seed: number) {
      [heat, steps] = [new Random(seed).int(400) / 4, 0];
      return { facts: [['heat', heat]] };
    },
    step([name]: [string]) {
      heat += name === 'stoke' ? 7 : -5;
      return { facts: [['heat', heat]], reward: Number(heat > 60), truncated: ++steps >= 10 };
    },
  };
}

test("in red-ball, the area falls with distance, and at the view's edges as the robot turns away", async () => {
  const run = await discover('red-ball', { seed: 1, steps: 300 });
  const { messages, answers } = await consult(run.theory);
  const signsAt = (angle: number) => answers('monotonic(area(b), X)', [`angle(b, ${angle})`]);
  expect(messages).toEqual([]);
  expect(signsAt(-0.45)).toEqual(['[rises_with(angle(b)),falls_with(distance(b))]']);
  expect(signsAt(0)).toEqual(['[falls_with(distance(b))]']);
  expect(signsAt(0.45)).toEqual(['[falls_with(distance(b)),falls_with(angle(b))]']);
  expect(run.summary.insights.filter(({ origin }) => origin === 'threshold')).toHaveLength(2);
}, 120_000);

test('the agent steers to a goal of numbers by qualitative laws', async () => {
  const run = await discover(boat(), { seed: 1, steps: 300 });
  const { answers } = await consult(run.theory);
  expect(answers('effect(row(0.5, 1), place, X)')[0]).toContain('falls_with(argument(2))');
  expect(answers('effect(row(-0.5, 1), place, X)')[0]).toContain('rises_with(argument(2))');
  expect((await act(run, boat(), { episodes: 10 })).solved).toBeGreaterThanOrEqual(9);
}, 120_000);

test('a reward is stated with its threshold', async () => {
  const run = await discover(oven(), { seed: 1, steps: 100 });
  const { answers } = await consult(run.theory);
  expect(answers('reward(stoke, X)', ['heat(56)'])).toEqual(['1']);
  expect(answers('reward(vent, X)', ['heat(62)'])).toEqual(['0']);
});
