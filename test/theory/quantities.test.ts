import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../bench/insight/judge.js';
import { exactWorld } from '../../bench/xpero/exact-worlds.js';
import { act, discover, type Action, type Fact, type Observation, type World } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { roundest } from '../../src/theory/quantities/quantity.js';
import { consult } from '../consult.js';

test.each([
  ['fuel', 100],
  ['coins', 250],
])('the laws of %s are exact in SWI-Prolog, at a larger size', async (name, steps) => {
  const { theory } = await discover(exactWorld(name), { steps });
  expect(await judge(theory, exactWorld(name, true), { cases: 80 })).toEqual({ changed: 1, unchanged: 1 });
});

/** Noisy sliders, of which every other is stuck. A shove beyond 0.6 slips. The goal is a place for a loose one. */
function sliders(noise: number, someStuck: boolean): World {
  let [places, random, steps, wanted] = [new Map<unknown, number>(), new Random(0), 0, 0];
  const facts = () => [...places].map(([name, x]) => ['at', name as string, x + random.noise(noise)] as const);
  return {
    describe: () => ({
      protocol: 1,
      name: 'sliders',
      predicates: { at: ['slider', 'number'] },
      actions: { shove: ['slider', { number: [-1, 1] }] },
    }),
    reset(seed) {
      [random, steps] = [new Random(seed), 0];
      places = new Map([0, 1, 2, 3].map((i) => [`s${seed}_${i}`, random.between(-5, 5)]));
      wanted = [...places.values()][0] + 1.5;
      return { facts: facts(), ...(!someStuck && { goal: [['at', `s${seed}_0`, wanted] as const] }) };
    },
    step([, name, by]: Action) {
      const works = someStuck ? /[02]$/.test(name as string) : Math.abs(by as number) < 0.6;
      if (works) places.set(name, places.get(name)! + (by as number));
      const terminated = !someStuck && Math.abs([...places.values()][0] - wanted) < 0.05;
      return { facts: facts(), reward: Number(terminated), terminated, truncated: !terminated && ++steps >= 30 };
    },
  };
}

test.each([0.001, 0.01])('what is seen at two places is movable, beyond noise of %s', async (noise) => {
  const { theory, summary } = await discover(sliders(noise, true), { steps: 160 });
  const insight = summary.insights.find(({ predicate }) => predicate === 'at_varies/1')!;
  expect(insight.bitsAfter).toBeLessThan(insight.bitsBefore);
  const { answers, messages } = await consult(theory);
  const history = [
    'seen(0, at(a, 1))',
    `seen(1, at(a, ${1 + 20 * noise}))`,
    'seen(0, at(b, 2))',
    `seen(1, at(b, ${2 + 4 * noise}))`,
  ];
  expect(answers('at_varies(X)', history)).toEqual(['a']);
  expect(answers('member(S, [a, b]), adds(shove(S, 0.5), X)', [...history, 'at(a, 1)', 'at(b, 2)'])).toEqual([
    'at(a,1.5)',
  ]);
  expect(answers('aggregate_all(count, at_varies(a), X)', history)).toEqual(['1']);
  expect(messages).toEqual([]);
});

test('a threshold on an argument is found, and a goal beyond it is reached in several steps', async () => {
  const run = await discover(sliders(0.003, false), { steps: 150 });
  const { answers } = await consult(run.theory);
  expect(answers('member(X, [-0.7, -0.5, 0.5, 0.7]), adds(shove(a, X), _)', ['at(a, 0)'])).toEqual(['-0.5', '0.5']);
  const { solved, meanSteps } = await act(run, sliders(0.003, false), { episodes: 5 });
  expect(solved).toBe(5);
  expect(meanSteps).toBeLessThan(6);
});

/** A walker can take a coin within 1 of where it stands. Only `walk` has numbers. */
function coins(): World {
  let [me, coin, random, steps] = [[0, 0], [0, 0], new Random(0), 0];
  const read = (place: number[]) => place.map((x) => x + random.noise(0.01));
  const facts = () => [['me', read(me)] as const, ['lies', 'coin', read(coin)] as const];
  const STRIDE = [-1, 1] as const;
  return {
    describe: () => ({
      protocol: 1,
      name: 'reach',
      predicates: { me: ['vector'], lies: ['coin', 'vector'], got: ['coin'] },
      actions: { walk: [{ vector: [STRIDE, STRIDE] }], take: ['coin'] },
    }),
    reset(seed) {
      [me, random, steps] = [[0, 0], new Random(seed), 0];
      coin = [random.between(-1.5, 1.5), random.between(-1.5, 1.5)];
      return { facts: facts() };
    },
    step([name, by]: Action) {
      if (name === 'walk') me = me.map((x, i) => x + (by as number[])[i]);
      const terminated = name === 'take' && Math.hypot(me[0] - coin[0], me[1] - coin[1]) < 1;
      return { facts: terminated ? [...facts(), ['got', 'coin']] : facts(), terminated, truncated: ++steps >= 20 };
    },
  };
}

test('an action with no numbers that works only nearby is not left to chance', async () => {
  const { answers } = await consult((await discover(coins())).theory);
  const scene = ['me([3, 3])', 'lies(near, [3.5, 2.5])', 'lies(far, [2, 3.8])'];
  expect(answers('member(X, [near, far]), adds(take(X), got(X))', scene)).toEqual(['near']);
});

test('a noisy place in two numbers has a history too', async () => {
  const along = sliders(0.01, true);
  const flat = (reply: Observation) => ({
    ...reply,
    facts: reply.facts.map(([, name, x]) => ['at', name, x, (x as number) / 2] as const),
  });
  const { theory } = await discover(
    {
      describe: async () => ({ ...(await along.describe()), predicates: { at: ['slider', 'number', 'number'] } }),
      reset: async (seed) => flat(await along.reset(seed)),
      step: async (action) => flat(await along.step(action)),
    },
    { steps: 160 },
  );
  const history = [
    'seen(0, at(a, 1, 1))',
    'seen(1, at(a, 1, 1.5))',
    'seen(0, at(b, 2, 2))',
    'seen(1, at(b, 2.02, 1.98))',
  ];
  expect((await consult(theory)).answers('at_varies(X)', history)).toEqual(['a']);
});

test('the roundest number lies within its bounds', () => {
  const number = fc.double({ min: -1e6, max: 1e6, noNaN: true });
  fc.assert(
    fc.property(number, number, (a, b) => {
      const found = roundest(Math.min(a, b), Math.max(a, b));
      return found >= Math.min(a, b) && found <= Math.max(a, b);
    }),
    { seed: 1 },
  );
  expect([roundest(0.47, 0.52), roundest(-0.1, 3), roundest(0.121, 0.125)]).toEqual([0.5, 0, 0.123]);
});

test('a law whose background turns out to need SWI-Prolog is learned all the same', async () => {
  let level = 0;
  const facts = (): Fact[] => [['level', level]];
  const world: World = {
    describe: () => ({
      protocol: 1,
      name: 'weir',
      predicates: { level: ['number'] },
      actions: { rain: [] },
      // Above 40 it calls a function that only SWI-Prolog has.
      background: 'swollen(X, Y) :- ( X > 40 -> F = truncate(cosh(0.5)) ; F = 1 ), Y is 2 * X + F.',
    }),
    reset: (seed) => ((level = seed % 5), { facts: facts() }),
    step: () => ((level = 2 * level + 1), { facts: facts(), truncated: level > 200 }),
  };
  const { summary } = await discover(world, { steps: 40 });
  expect(summary.accuracy).toMatchObject({ right: 40 });
});

test('one number of single precision does not hide the formulas that it enters', async () => {
  let [random, time, hand, grip, post] = [new Random(0), 0, 0, 0, 0];
  const facts = (): Fact[] => Object.entries({ hand, grip, post });
  const arm: World = {
    describe: () => ({
      protocol: 1,
      name: 'arm',
      predicates: { hand: ['number'], grip: ['number'], post: ['number'] },
      actions: { reach: [{ number: [0, 1] }], rest: [] },
    }),
    reset(seed) {
      [random, time] = [new Random(seed), 0];
      [hand, grip, post] = [0, 1, 2].map(() => random.between(0, 1));
      return { facts: facts() };
    },
    step([action, place]) {
      if (action === 'reach') [hand, grip] = [Math.fround(place as number), Math.fround(place as number) - post];
      return { facts: facts(), truncated: ++time === 8 };
    },
  };
  const { answers } = await consult((await discover(arm, { steps: 80 })).theory);
  const state = ['hand(0.25)', 'grip(0.125)', 'post(4)'];
  expect(answers('adds(reach(9), X)', state).toSorted()).toEqual(['grip(5)', 'hand(9)']);
});
