import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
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

let prolog: Awaited<ReturnType<typeof consult>>;
beforeAll(async () => void (prolog = await consult('')));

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
])('in %s, the policy of theory.pl is the expert’s, and ignores colours', async (name, create, steps) => {
  const [run, world] = [await discover(create(), { steps }), create()];
  const answers = prolog.load(name, run.theory);
  expect(prolog.messages).toEqual([]);
  expect(run.statements.filter(({ kind, code }) => kind === 'state' && /red|blue|green|pink/.test(code))).toEqual([]);
  for (let start = 0; start < 8; start++) {
    let seen = await world.reset(episodeSeeds(1, 'play')(start));
    for (let step = 0; step < 6 && !seen.terminated; step++) {
      const [facts, action] = [seen.facts.map(term), world.expert()];
      expect(answers('state(X)', facts)).toHaveLength(1);
      expect(answers('state(_N), policy(_N, X)', facts)).toContain(term(action).replaceAll("'", ''));
      seen = await world.step(action);
    }
  }
});

test('a resumed run is the unbroken one', async () => {
  const out = join(scratch(), 'run');
  await discover(keyring(), { out, steps: 47 });
  const resumed = await discover(keyring(), { out, resume: true, steps: 90 });
  expect(resumed.summary.states).toBeGreaterThan(0);
  expect(resumed.theory).toBe((await discover(keyring(), { steps: 90 })).theory);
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

test('under nonsense names and a cost for each step it finds the way out, and an heir needs fewer steps', async () => {
  const create = (): World => {
    const world = renamed(conveyor());
    return {
      ...world,
      async step(action) {
        const seen = await world.step(action);
        return { ...seen, reward: seen.terminated && !seen.reward ? -50 : -1 };
      },
    };
  };
  const first = await discover(create());
  const { solved, meanSteps } = await act(first, create(), { episodes: STARTS });
  expect(solved).toBe(STARTS);
  expect(meanSteps).toBeLessThan(5);
  expect((await discover(create(), { from: first, seed: 2 })).summary.steps).toBeLessThan(first.summary.steps / 2);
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

test('a goal that names something out of sight is found, and theory.pl can be asked about it', async () => {
  const create = (): World => {
    let [cards, marked, steps] = [[''], new Set<string>(), 0];
    const facts = (): Fact[] => [['shown', cards[0]], ...(marked.has(cards[0]) ? [['marked', cards[0]] as const] : [])];
    return {
      describe: () => ({
        protocol: 1,
        name: 'cards',
        partial: true,
        predicates: { shown: ['card'], marked: ['card'] },
        actions: { next: [], mark: [] },
      }),
      reset(seed) {
        [cards, marked, steps] = [[0, 1, 2, 3].map((i) => `c${seed}_${i}`), new Set(), 0];
        return { facts: facts(), goal: [['marked', cards[(seed >> 1) % 4]]] };
      },
      step([action]) {
        if (action === 'next') cards.push(cards.shift()!);
        else marked.add(cards[0]);
        return { facts: facts(), truncated: ++steps >= 30 };
      },
    };
  };
  const run = await discover(create());
  const best = sum(Array.from({ length: STARTS }, (_, i) => 1 + ((episodeSeeds(1, 'play')(i) >> 1) % 4))) / STARTS;
  expect(await act(run, create(), { episodes: STARTS })).toMatchObject({ solved: STARTS, meanSteps: best });
  const answers = prolog.load('cards', run.theory);
  const advice = ['a', 'b'].flatMap((card) =>
    answers('state(_N), policy(_N, X)', ['shown(a)', `wanted(marked(${card}))`]),
  );
  expect([advice, prolog.messages]).toEqual([['mark', 'next'], []]);
});
