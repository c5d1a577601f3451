import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PARTIAL_WORLDS } from '../../../bench/insight/partial-worlds.js';
import { renamed } from '../../../bench/insight/worlds/disguises.js';
import { act, discover, type Fact, type World } from '../../../src/index.js';
import { episodeSeeds } from '../../../src/agent/loop.js';
import { optimalSteps } from '../../../bench/discover/optimality.js';
import { scratch } from '../../command.js';
import { consult, term } from '../../consult.js';

const { conveyor, keyring, forest, angler } = PARTIAL_WORLDS;
const STARTS = 20;
const sum = (counts: number[]) => counts.reduce((a, b) => a + b);

test.each(['mobility', 'stability'] as const)('in %s, three episodes give the best policy', async (name) => {
  const run = await discover(name, { episodes: 3 });
  expect(run.summary.concepts).toBeLessThanOrEqual(20);
  expect((await act(run, name, { episodes: STARTS })).meanSteps).toBeCloseTo(
    sum(await optimalSteps(name, STARTS)) / STARTS,
  );
});

test.each([
  ['keyring', keyring, undefined],
  ['forest', forest, 300],
  ['angler', angler, undefined],
])('in %s, the policy of theory.pl is the expert’s, and ignores colours', async (_, create, steps) => {
  const [run, world] = [await discover(create(), { steps }), create()];
  const prolog = await consult(run.theory);
  expect(prolog.messages).toEqual([]);
  expect(run.statements.filter(({ kind, code }) => kind === 'state' && /red|blue|green|pink/.test(code))).toEqual([]);
  for (let start = 0; start < 8; start++) {
    let seen = await world.reset(episodeSeeds(1, 'play')(start));
    for (let step = 0; step < 6 && !seen.terminated; step++) {
      const [facts, action] = [seen.facts.map(term), world.expert()];
      expect(prolog.answers('state(X)', facts)).toHaveLength(1);
      expect(prolog.answers('state(_N), policy(_N, X)', facts)).toContain(term(action).replaceAll("'", ''));
      seen = await world.step(action);
    }
  }
});

test('nonsense names change nothing, a resumed run is the unbroken one, and an heir needs fewer steps', async () => {
  const [out, create] = [join(scratch(), 'run'), () => renamed(conveyor())];
  const whole = await discover(create());
  expect(await act(whole, create())).toMatchObject({ solved: 100 });
  await discover(create(), { out, steps: 77 });
  expect((await discover(create(), { out, resume: true })).theory).toBe(whole.theory);
  expect((await discover(create(), { from: out, seed: 2 })).summary.steps).toBeLessThan(whole.summary.steps / 2);
});

test('where what comes into view can be placed, laws do the work', async () => {
  let at = 0;
  const facts = (): Fact[] => [
    ['at', `r${at}`],
    ...[at, at + 1].map((room): Fact => ['east', `r${room - 1}`, `r${room}`]),
  ];
  const corridor: World = {
    describe: () => ({
      protocol: 1,
      name: 'corridor',
      partial: true,
      predicates: { at: ['room'], east: ['room', 'room'] },
      actions: { forth: [], wait: [] },
    }),
    reset: () => ((at = 0), { facts: facts() }),
    step: ([action]) => (
      (at += Number(action === 'forth')),
      { facts: facts(), reward: Number(at === 6), terminated: at === 6 }
    ),
  };
  const { summary, theory } = await discover(corridor, { episodes: 2 });
  expect(summary.states).toBe(0);
  expect(theory).toMatch(/adds\(forth, at\(/);
});

test('a world need not call itself partial, nor reward its way out', async () => {
  const create = (): World => {
    const world = conveyor();
    return {
      ...world,
      describe: async () => ({ ...(await world.describe()), partial: undefined }),
      async step(action) {
        const seen = await world.step(action);
        return { ...seen, reward: seen.terminated && !seen.reward ? -50 : -1 };
      },
    };
  };
  const { solved, meanSteps } = await act(await discover(create()), create(), { episodes: STARTS });
  expect(solved).toBe(STARTS);
  expect(meanSteps).toBeLessThan(5);
});

test('places that the world lists are no strangers, though no fact mentions them', async () => {
  const objects = { room: ['a', 'b', 'c', 'd', 'e', 'f'] };
  const rooms: World = {
    describe: () => ({ protocol: 1, name: 'rooms', predicates: { at: ['room'] }, actions: { go: ['room'] } }),
    reset: () => ({ facts: [['at', 'a']], objects }),
    step: ([, room]) => ({ facts: [['at', room]], objects, reward: -1 }),
  };
  expect((await discover(rooms, { steps: 40 })).summary.states).toBe(0);
});
