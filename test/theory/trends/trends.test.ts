import { expect, test } from 'vitest';
import { act, discover } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { consult } from '../../consult.js';

/** A boat whose drift is no sum of anything that it perceives. Nothing in it is like the built-in worlds. */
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
      place -= Math.tanh(3 * rudder) * Math.sqrt(effort);
      const terminated = Math.abs(place - wanted) < 0.05;
      return { ...look(), reward: Number(terminated), terminated, truncated: !terminated && ++steps >= 12 };
    },
  };
}

/** Three actions that all fail on a crate above one weight. */
function depot() {
  let [weights, marks, steps] = [[0], new Set<string>(), 0];
  const look = () => ({
    facts: [...weights.map((weight, i) => ['weight', `c${i}`, weight]), ...[...marks].map((mark) => mark.split(' '))],
  });
  const effects = { lift: 'lifted', tilt: 'tilted', spin: 'spun' };
  return {
    describe: () => ({
      protocol: 1,
      name: 'depot',
      predicates: { weight: ['crate', 'number'], lifted: ['crate'], tilted: ['crate'], spun: ['crate'] },
      actions: { lift: ['crate'], tilt: ['crate'], spin: ['crate'] },
    }),
    reset(seed: number) {
      const random = new Random(seed);
      [weights, marks, steps] = [Array.from({ length: 6 }, () => random.int(1000) / 100), new Set(), 0];
      return look();
    },
    step([name, crate]: [keyof typeof effects, string]) {
      if (weights[Number(crate.slice(1))] < 6) marks.add(`${effects[name]} ${crate}`);
      return { ...look(), truncated: ++steps >= 12 };
    },
  };
}

test("in red-ball, the area falls with distance, and at the view's edges as the robot turns away", async () => {
  const run = await discover('red-ball', { seed: 1 });
  const { messages, answers } = await consult(run.theory);
  const signsAt = (angle: number) => answers('monotonic(area(b), X)', [`angle(b, ${angle})`]);
  expect(messages).toEqual([]);
  expect(signsAt(-0.45)).toEqual(['[rises_with(angle(b)),falls_with(distance(b))]']);
  expect(signsAt(0)).toEqual(['[falls_with(distance(b))]']);
  expect(signsAt(0.45)).toEqual(['[falls_with(distance(b)),falls_with(angle(b))]']);
  expect(run.summary.insights.map(({ origin }) => origin)).toEqual(['threshold', 'threshold']);
}, 120_000);

test('the agent steers to a goal of numbers by qualitative laws', async () => {
  const run = await discover(boat(), { seed: 1 });
  const { answers } = await consult(run.theory);
  expect(answers('effect(row(0.5, 1), place, X)')[0]).toContain('falls_with(argument(2))');
  expect(answers('effect(row(-0.5, 1), place, X)')[0]).toContain('rises_with(argument(2))');
  expect((await act(run, boat(), { episodes: 10 })).solved).toBeGreaterThanOrEqual(9);
}, 120_000);

test('a threshold that several laws need becomes a predicate', async () => {
  const run = await discover(depot(), { seed: 1, steps: 200 });
  const { answers } = await consult(run.theory);
  const [insight] = run.summary.insights.filter(({ origin }) => origin === 'threshold');
  const crates = ['weight(light, 5.2)', 'weight(heavy, 6.8)'];
  expect(answers(`${insight.predicate.split('/')[0]}(X)`, crates)).toEqual(['heavy']);
  expect(answers('member(C, [light, heavy]), adds(tilt(C), X)', crates)).toEqual(['tilted(light)']);
});
