import { expect, test } from 'vitest';
import { OTHER_WORLDS } from '../../bench/discover/worlds.js';
import type { Fact, World } from '../../src/agent/world.js';
import { act, discover as discoverBy, type DiscoverOptions } from '../../src/index.js';
import { conceptHeads, consult, term } from '../consult.js';

const { belt, kitchen, wires } = OTHER_WORLDS;
const discover = (world: World, options: DiscoverOptions = {}) => discoverBy(world, { ...options, method: 'adc' });

test.each([
  ['belt', belt],
  ['wires', wires],
])('the defaults learn %s, whose names are new in every episode', async (_, create) => {
  const run = await discover(create());
  expect(run.summary.stopped).toBe('converged');
  expect((await act(run, create())).solved).toBeGreaterThanOrEqual(95);

  const prolog = await consult(run.theory);
  expect(prolog.messages).toEqual([]);
  for (const seed of [1, 3, 5])
    expect(prolog.answers('state(X)', (await create().reset(seed)).facts.map(term))).toHaveLength(1);
});

test('skills from an earlier run are chosen as actions, and shorten learning', async () => {
  const earlier = await discover(wires());
  const stepsFrom = async (options: object) => {
    const runs = await Promise.all([2, 3, 4].map((seed) => discover(wires(), { seed, episodes: 8, ...options })));
    return runs.reduce((sum, { summary }) => sum + summary.steps, 0);
  };
  const withSkills = await stepsFrom({ from: earlier });
  expect(withSkills).toBeLessThan((await stepsFrom({})) / 2);
  expect(withSkills).toBeLessThan((await stepsFrom({ from: earlier, settings: { skills: false } })) / 2);

  const heir = await discover(wires(), { from: earlier, steps: 1 });
  expect(conceptHeads(heir.theory)).toEqual(conceptHeads(earlier.theory));
  expect((await act(heir, wires())).meanSteps).toBe(2);
});

test('a run in another world hands down only what applies', async () => {
  const warnings: string[] = [];
  const heir = await discover(belt(), {
    from: await discover(wires()),
    steps: 5,
    onWarning: (warning) => warnings.push(warning),
  });
  expect([heir.summary.concepts, heir.summary.skills]).toEqual([0, 0]);
  expect(warnings[0]).toMatch(/0 of \d+ concepts and 0 of \d+ skills apply/);
});

test.each([
  { curiosity: 'none' },
  { curiosity: 'symmetric' },
  { curiosity: 'entropy' },
  { biasedActions: false },
  { sharing: false },
  { lambda: 0 },
  { concepts: false },
])('%j changes what the agent does', async (settings) => {
  const behaviour = async (changes: object) => {
    const [world, actions] = [kitchen(), [] as string[]];
    await discover(
      { ...world, step: (action) => (actions.push(action.join()), world.step(action)) },
      { steps: 300, settings: changes },
    );
    return actions;
  };
  expect(await behaviour(settings)).not.toEqual(await behaviour({}));
});

/** A counter that must be brought to 2, under any names. */
function counter(
  names: { world: string; count: string; mark: string; up: string; down: string; values: string[] },
  reply = (n: number) => ({ reward: n === 2 ? 1 : 0, terminated: n === 2 }),
): World {
  let [n, steps] = [0, 0];
  const facts = (): Fact[] => [
    [names.count, "it's", names.values[n]],
    ...(n > 0 ? [[names.mark, "it's"] as const] : []),
  ];
  return {
    describe: () => ({
      protocol: 1,
      name: names.world,
      predicates: { [names.count]: ['a thing', '#value'], [names.mark]: ['a thing'] },
      actions: { [names.up]: ['a thing'], [names.down]: [] },
    }),
    reset: () => (([n, steps] = [0, 0]), { facts: facts() }),
    step: ([action]) => (
      (n = action === names.up ? Math.min(n + 1, 2) : 0),
      { facts: facts(), ...reply(n), truncated: ++steps >= 20 }
    ),
  };
}
const plain = { world: 'w', count: 'count', mark: 'mark', up: 'up', down: 'down', values: ['a', 'b', 'c'] };

test.each([
  { world: 'x\n:- halt.', count: 'length', mark: 'state', up: 'shell', down: 'halt', values: ['A', "'", '\n'] },
  { world: '<script>', count: 'member', mark: 'dynamic', up: '-', down: '!', values: ['größe', '[]', '% x'] },
  { world: '*/', count: 'true_at', mark: 'Big Name', up: 'constructor', down: '__proto__', values: ['1', '', '_'] },
])('any names give a theory that loads and answers: $count', async (names) => {
  const run = await discover(counter(names));
  const prolog = await consult(run.theory);
  expect(prolog.messages).toEqual([]);
  const renamed = (name: string) => (['length', 'state', 'dynamic'].includes(name) ? `world_${name}` : name);
  const facts = [
    [renamed(names.count), 'x', names.values[1]],
    [renamed(names.mark), 'x'],
  ].map(term);
  expect(prolog.answers('state(X)', facts)).toHaveLength(1);
  expect(prolog.answers('skill(X, _)')).toEqual(['1']);
  expect(prolog.answers('do_action(X)', [term([renamed(names.count), 'x', names.values[0]])])).toEqual([]);
  for (const head of conceptHeads(run.theory)) prolog.answers(`${head}, X = 1`.replaceAll(/\bAThing/g, '_$&'), facts);
});

test('a world in which every step costs is solved by leaving it', async () => {
  const create = () => counter(plain, (n) => ({ reward: -1, terminated: n === 2 }));
  expect(await act(await discover(create()), create())).toEqual({
    episodes: 100,
    solved: 100,
    meanSteps: 2,
    meanReward: -2,
  });
});

test('with no goal and no reward, the run ends when nothing new turns up', async () => {
  const { summary } = await discover(counter(plain, () => ({ reward: 0, terminated: false })));
  expect(summary).toMatchObject({ stopped: 'converged', states: 3, skills: 0 });
});

test('predefined states are counted one by one, also where a head holds a variable', async () => {
  const { summary } = await discover(counter(plain), {
    states: 'state(never) :- count(_, z). state(V) :- count(_, V).',
    episodes: 5,
  });
  expect(summary.states).toBe(4);
});

test('a world that throws is reported with its cause', async () => {
  const world = { ...counter(plain), step: () => Promise.reject(new RangeError('boom')) };
  await expect(discover(world)).rejects.toThrow(/on \{"op":"step".*it threw RangeError: boom/);
});
