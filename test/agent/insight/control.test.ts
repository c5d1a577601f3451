// Worlds whose readings never rest. SWI-Prolog runs theory.pl far from where it was learned, and the world scores the play.
import { expect, test } from 'vitest';
import { act, discover, type Description, type World } from '../../../src/index.js';
import { indices } from '../../../src/logic/collections.js';
import { Random } from '../../../src/logic/random.js';
import { consult, term } from '../../consult.js';

type Readings = Record<string, number>;

interface Device {
  actions: Description['actions'];
  length: number;
  start(random: Random): Readings;
  next(now: Readings, action: string, amount: number): Readings;
  pay(next: Readings, now: Readings): { reward: number; terminated?: boolean };
}

function worldOf(device: Device, noise = 0): World {
  let [random, now, time] = [new Random(0), device.start(new Random(0)), 0];
  const facts = () => Object.entries(now).map(([name, value]) => [name, value + random.noise(noise)] as const);
  const predicates = Object.fromEntries(Object.keys(now).map((name) => [name, ['number']]));
  return {
    describe: () => ({ protocol: 1, name: 'device', predicates, actions: device.actions }),
    reset(seed) {
      [random, time] = [new Random(seed), 0];
      now = device.start(random);
      return { facts: facts() };
    },
    step([action, amount]) {
      const before = now;
      now = device.next(before, action, amount as number);
      return { facts: facts(), ...device.pay(now, before), truncated: ++time === device.length };
    },
  };
}

/** A mast that falls unless it is pushed back, on a raft that the pushes move. */
const MAST: Device = {
  actions: { port: [], starboard: [] },
  length: 150,
  start: (random) => ({ lean: random.noise(0.02), sway: random.noise(0.02) }),
  next: ({ lean, sway }, action) => ({
    lean: lean + 0.04 * sway,
    sway: sway + 0.37 * Math.sin(lean) + (action === 'port' ? -0.21 : 0.21) * Math.cos(lean),
  }),
  pay: ({ lean }) => ({ reward: 1, terminated: Math.abs(lean) > 0.3 }),
};

/** A swing too heavy to be pushed up at once. Nothing pays until it is high. */
const SWING: Device = {
  actions: { push: [{ number: [-1, 1] }] },
  length: 120,
  start: (random) => ({ angle: random.noise(0.05), speed: random.noise(0.05) }),
  next({ angle, speed }, _, force) {
    const next = speed - 0.43 * Math.sin(angle) + 0.07 * force;
    return { angle: angle + 0.13 * next, speed: next };
  },
  pay: ({ angle }) => ({ reward: -1, terminated: angle > 1.4 }),
};

/** A wheel that is seen only by its cosine and sine, and has a top speed. */
const WHEEL: Device = {
  actions: { drive: [{ number: [-1, 1] }] },
  length: 40,
  start: (random) => wheelAt(random.between(-3, 3), random.between(-1.5, 1.5)),
  next({ across, up, spin }, _, force) {
    const next = Math.max(-1.5, Math.min(1.5, spin + 0.6 * force - 0.11 * across));
    return wheelAt(Math.atan2(up, across) + 0.3 * next, next);
  },
  pay: (_, { up, spin }) => ({ reward: 0.8 * up - 0.17 * spin ** 2 }),
};

function wheelAt(angle: number, spin: number): Readings {
  return { across: Math.cos(angle), up: Math.sin(angle), spin };
}

async function largestError(theory: string, device: Device, draw: (random: Random) => Readings): Promise<number> {
  const [{ answers, messages }, random] = [await consult(theory), new Random(7)];
  expect(messages).toEqual([]);
  const errors = indices(20).flatMap(() => {
    const [now, [name, types]] = [draw(random), random.pick(Object.entries(device.actions))];
    const amounts = types.map(() => random.between(-1, 1));
    const facts = Object.entries(now).map(term);
    return Object.entries(device.next(now, name, amounts[0])).map(([reading, due]) => {
      const values = answers(`adds(${term([name, ...amounts])}, ${reading}(X))`, facts);
      return values.length === 1 ? Math.abs(Number(values[0]) - due) : Infinity;
    });
  });
  return Math.max(...errors);
}

test('it keeps a mast up by one law for both pushes, which holds at any lean', async () => {
  const run = await discover(worldOf(MAST), { steps: 250 });
  const far = (random: Random) => ({ lean: random.between(-3, 3), sway: random.between(-9, 9) });
  expect(await largestError(run.theory, MAST, far)).toBeLessThan(1e-5);
  expect(run.summary.laws).toBeLessThanOrEqual(2);
  expect((await act(run, worldOf(MAST), { episodes: 2 })).meanReward).toBe(MAST.length);
});

test('it keeps the mast up under noise, and says how large that is', async () => {
  const run = await discover(worldOf(MAST, 0.002), { steps: 400 });
  expect(run.account).toContain('Readings are noisy');
  expect((await act(run, worldOf(MAST, 0.002), { episodes: 2 })).meanReward).toBe(MAST.length);
});

test('it finds an end that random play does not, by taking its readings further than they have been', async () => {
  const run = await discover(worldOf(SWING), { steps: 400 });
  // Pushing along with the swing takes about 55 steps.
  expect((await act(run, worldOf(SWING), { episodes: 2 })).meanSteps).toBeLessThan(70);
});

test('it reads a cosine and a sine as an angle, finds the top speed, and holds the wheel where it pays', async () => {
  const run = await discover(worldOf(WHEEL), { steps: 250 });
  // It need not have reached the top speed in both directions.
  const slow = (random: Random) => wheelAt(random.between(-3, 3), random.between(-0.7, 0.7));
  expect(await largestError(run.theory, WHEEL, slow)).toBeLessThan(1e-5);
  expect(run.theory).toMatch(/(min|max)\(.*, -?1\.5\)/s);
  // Resting at the top from the start would earn 32, and getting there takes up to ten steps.
  expect((await act(run, worldOf(WHEEL), { episodes: 3 })).meanReward).toBeGreaterThan(20);
});
