import { expect, test } from 'vitest';
import { act, discover, type Fact, type World } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { consult } from '../../consult.js';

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

/** Parcels arrive by chance, each of a size that is drawn. Sending a large one pays, and a small one costs. */
function depot(): World {
  let [parcels, made, time, random] = [new Map<string, string>(), 0, 0, new Random(0)];
  const facts = (): Fact[] => [...parcels].map(([parcel, size]) => ['size', parcel, size]);
  return {
    describe: () => ({
      protocol: 1,
      name: 'depot',
      predicates: { size: ['parcel', '#size'] },
      actions: { send: ['parcel'], drop: ['parcel'], wait: [] },
    }),
    reset(seed) {
      [parcels, time, random] = [new Map([[`p${++made}`, 'large']]), 0, new Random(seed)];
      return { facts: facts() };
    },
    step([action, parcel]) {
      const size = parcels.get(parcel as string);
      parcels.delete(parcel as string);
      if (random.chance(0.5)) parcels.set(`p${++made}`, random.chance(0.6) ? 'large' : 'small');
      const reward = action !== 'send' || !size ? 0 : size === 'large' ? 2 : -3;
      return { facts: facts(), reward, truncated: ++time === 20 };
    },
  };
}

test('it learns that new things come with a drawn attribute, and takes only those that pay', async () => {
  const run = await discover(depot(), { steps: 500 });
  expect(run.summary.stopped).not.toBe('stalled');
  // One large parcel at the start, and 0.3 in each of 19 steps, would earn 13.4.
  expect((await act(run, depot(), { episodes: 30 })).meanReward, run.account).toBeGreaterThan(11.5);
}, 60_000);

/** A tree bears more the longer it is left, until the fruit falls. */
function plumTree(): World {
  const [stages, pay] = [
    ['bare', 'green', 'red', 'ripe'],
    [0, 0.5, 1, 6],
  ];
  let [stage, time] = [0, 0];
  const facts = (): Fact[] => [[stages[stage]]];
  return {
    describe: () => ({
      protocol: 1,
      name: 'plums',
      predicates: Object.fromEntries(stages.map((name) => [name, []])),
      actions: { pick: [], wait: [] },
    }),
    reset() {
      [stage, time] = [0, 0];
      return { facts: facts() };
    },
    step([action]) {
      const reward = action === 'pick' ? pay[stage] : 0;
      stage = action === 'pick' ? 0 : (stage + 1) % stages.length;
      return { facts: facts(), reward, truncated: ++time === 24 };
    },
  };
}

test('it passes by the nearest reward where waiting pays more', async () => {
  const run = await discover(plumTree(), { steps: 400 });
  expect((await act(run, plumTree(), { episodes: 2 })).meanReward).toBe(36);
});

/** Either die pays 1 or 5, and one of them is loaded. Nothing that is seen tells how a throw went. */
function dice(): World {
  let [time, random] = [0, new Random(0)];
  return {
    describe: () => ({ protocol: 1, name: 'dice', predicates: { table: [] }, actions: { ivory: [], ebony: [] } }),
    reset(seed) {
      [time, random] = [0, new Random(seed)];
      return { facts: [['table']] };
    },
    step: ([die]) => ({
      facts: [['table']],
      reward: random.chance(die === 'ebony' ? 0.7 : 0.2) ? 5 : 1,
      truncated: ++time === 10,
    }),
  };
}

test('it weighs rewards that come by chance', async () => {
  const run = await discover(dice(), { steps: 400 });
  expect(run.summary.stopped).not.toBe('stalled');
  // Ten throws of the ebony die earn 38, and of the other 18.
  expect((await act(run, dice(), { episodes: 30 })).meanReward).toBeGreaterThan(35);
});

/** A ring of stones. A hop from a mossy one may fail, and from another never does. */
function stones(): World {
  const ring = ['a', 'b', 'c', 'd', 'e', 'f'];
  let [place, time, mossy, random] = [0, 0, ring, new Random(0)];
  const facts = (): Fact[] => [
    ['on', ring[place]],
    ...ring.map((stone, i): Fact => ['before', stone, ring[(i + 1) % ring.length]]),
    ...mossy.map((stone): Fact => ['mossy', stone]),
  ];
  return {
    describe: () => ({
      protocol: 1,
      name: 'stones',
      predicates: { before: ['stone', 'stone'], on: ['stone'], mossy: ['stone'] },
      actions: { hop: [] },
    }),
    reset(seed) {
      [place, time, random] = [0, 0, new Random(seed)];
      mossy = random.shuffled(ring).slice(3);
      return { facts: facts() };
    },
    step() {
      if (!mossy.includes(ring[place]) || random.chance(0.7)) place = (place + 1) % ring.length;
      return { facts: facts(), truncated: ++time === 20 };
    },
  };
}

test('it gives a chance only to the cases that have one', async () => {
  const { answers } = await consult((await discover(stones(), { steps: 160 })).theory);
  const whenOf = (...marks: string[]) => answers('law(hop, X, [on(b)], _)', ['on(a)', 'before(a, b)', ...marks]);
  expect(whenOf()).toEqual(['always']);
  expect(whenOf('mossy(a)')).toEqual([expect.stringMatching(/^chance\(.*,0\.[67]\d*\)$/)]);
});
