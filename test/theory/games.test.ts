import { expect, test } from 'vitest';
import { life } from '../../bench/games/boards.js';
import { judge } from '../../bench/insight/judge.js';
import { discover, type Fact, type World } from '../../src/index.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { consult } from '../consult.js';

const chancesOf = (answers, action, facts) =>
  answers(`outcome(${action}, P, Added, _), msort(Added, Sorted), format(atom(X), '~2f ~w', [P, Sorted])`, facts)
    .map((text) => text.replaceAll("'", ''))
    .toSorted();

test('Life is learned exactly, by counts of neighbours', async () => {
  const run = await discover(life(6), { steps: 150 });
  expect(await judge(run.theory, life(8), { cases: 20 })).toMatchObject({ changed: 1 });
});

/** A shake fills one of the empty cups. */
function cups(): World {
  const names = ['a', 'b', 'c', 'd', 'e'];
  let [full, time, random] = [new Set<string>(), 0, new Random(0)];
  const facts = (): Fact[] => names.map((name) => [full.has(name) ? 'full' : 'empty', name]);
  return {
    describe: () => ({
      protocol: 1,
      name: 'cups',
      predicates: { full: ['cup'], empty: ['cup'] },
      actions: { shake: [], drink: ['cup'] },
    }),
    reset: (seed) => (([full, time, random] = [new Set(), 0, new Random(seed)]), { facts: facts() }),
    step([action, cup]) {
      const empty = names.filter((name) => !full.has(name));
      if (action === 'drink') full.delete(cup as string);
      else if (empty.length > 0) full.add(random.pick(empty));
      return { facts: facts(), truncated: ++time === 12 };
    },
  };
}

test('an effect can come to just one of several things', async () => {
  const { answers } = await consult((await discover(cups(), { steps: 300 })).theory);
  const facts = ['empty(x)', 'empty(y)', 'full(z)'];
  expect(chancesOf(answers, 'shake', facts)).toEqual(['0.50 [full(x)]', '0.50 [full(y)]']);
});

/** Sparks run round a ring. Its map is only in the background. */
function ring(size): World {
  let [sparks, time] = [[0], 0];
  const facts = (): Fact[] => sparks.map((cell) => ['spark', `c${cell}`]);
  return {
    describe: () => ({
      protocol: 1,
      name: 'ring',
      predicates: { spark: ['cell'], next: ['cell', 'cell'] },
      actions: { wait: [] },
      background: indices(size)
        .map((i) => `next(c${i}, c${(i + 1) % size}).`)
        .join('\n'),
    }),
    reset: (seed) => (([sparks, time] = [new Random(seed).shuffled(indices(size)).slice(0, 3), 0]), { facts: facts() }),
    step: () => ((sparks = sparks.map((cell) => (cell + 1) % size)), { facts: facts(), truncated: ++time === 10 }),
  };
}

test('facts of a declared predicate in the background hold in every state', async () => {
  const run = await discover(ring(12));
  const { answers } = await consult(run.theory);
  expect(run.summary.stopped).toBe('converged');
  expect(answers('adds(wait, X)', ['spark(c11)', 'spark(c4)']).toSorted()).toEqual(['spark(c0)', 'spark(c5)']);
});

test('a reward about the state after a step keeps its meaning where two facts hold only there', async () => {
  const doors = ['a', 'b', 'c', 'd'];
  let [open, red, facing, time] = [new Set<string>(), ['a'], 'a', 0];
  const facts = (): Fact[] => [
    ...Object.entries({ door: doors, open: [...open], red }).flatMap(([name, all]) =>
      all.map((it): Fact => [name, it]),
    ),
    ['facing', facing],
  ];
  // The first door must be red. Any second one then pays.
  const hall: World = {
    describe: () => ({
      protocol: 1,
      name: 'hall',
      predicates: { door: ['door'], open: ['door'], red: ['door'], facing: ['door'] },
      actions: { push: [], kick: [], face: ['door'] },
    }),
    reset(seed) {
      [open, red, facing, time] = [new Set(), new Random(seed).shuffled(doors).slice(0, 3), 'a', 0];
      return { facts: facts() };
    },
    step([action, door]) {
      if (action === 'face') facing = door as string;
      else open.add(facing);
      const reward = open.size === 2 ? 1 : -Number([...open].some((each) => !red.includes(each)));
      return { facts: facts(), reward, terminated: reward !== 0, truncated: ++time > 9 };
    },
  };
  const { answers } = await consult((await discover(hall, { steps: 150 })).theory);
  const scene = ['door(x)', 'door(y)', 'red(x)', 'facing(y)'];
  expect(answers('reward(push, X)', [...scene, 'open(x)'])).toEqual(['1']);
  expect(answers('reward(push, X)', scene)).toEqual(['-1']);
});
