import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { symbolicWorld } from '../../../bench/insight/worlds/index.js';
import {
  act,
  discover,
  discoverFromLog,
  InputError,
  plan,
  serve,
  type Action,
  type Fact,
  type World,
} from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { replyTo } from '../../../src/runs/ask/dialogue.js';
import { termsIn } from '../../../src/runs/ask/typed.js';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { tupleText } from '../../../src/views/tuples.js';
import { scratch } from '../../command.js';
import { buttons } from '../../fixtures/worlds.js';

const blocks = await discover(symbolicWorld('blocks'));
const sorted = (facts: readonly Fact[]) => facts.map(tupleText).sort();
const TOWER = 'block(a, cube, oak), block(b, cube, ash), block(p, pyramid, oak), on(a, b), on_table(b), on_table(p)';

/** A strike lights the match three times in four. Once lit it burns for three steps, and then it is spent. */
function match(): World {
  let [random, burning, steps] = [new Random(0), -1, 0];
  const facts = (): Fact[] => [[burning < 0 ? 'fresh' : burning < 3 ? 'lit' : 'spent']];
  return {
    describe: () => ({
      protocol: 1,
      name: 'match',
      predicates: { fresh: [], lit: [], spent: [] },
      actions: { strike: [], wait: [] },
    }),
    reset(seed) {
      [random, burning, steps] = [new Random(seed), -1, 0];
      return { facts: facts() };
    },
    step([name]) {
      if (burning >= 0 || (name === 'strike' && random.chance(0.75))) burning++;
      return { facts: facts(), truncated: ++steps === 8 };
    },
  };
}

test('a plan reaches the goal in the world itself, at a size that the run never saw', async () => {
  const world = symbolicWorld('blocks', 7);
  for (const seed of [1, 3, 5]) {
    const planned = await plan(blocks, { state: world.reset(seed) });
    expect(planned.plan!.map((action) => world.step(action).terminated).indexOf(true)).toBe(planned.plan!.length - 1);
  }
});

test('it predicts what the world does on a random walk', async () => {
  const [world, server, random] = [symbolicWorld('blocks'), await serve(blocks), new Random(1)];
  let { facts } = world.reset(9);
  const names = facts.flatMap(([name, block]) => (name === 'block' ? [block] : []));
  for (let step = 0; step < 60; step++) {
    const action: Action = random.chance(0.2) ? ['drop'] : [random.pick(['lift', 'stack']), random.pick(names)];
    const { outcomes } = await server.predict({ facts, action });
    ({ facts } = world.step(action));
    expect(outcomes.map((each) => [each.probability, sorted(each.facts)])).toEqual([[1, sorted(facts)]]);
  }
});

test('each action has its purpose', async () => {
  expect(await plan(blocks, { state: TOWER, goal: 'on(p, b)' })).toMatchObject({
    // What is set on the pyramid slides to the table.
    plan: [['lift', 'a'], expect.toBeOneOf([['drop'], ['stack', 'p']]), ['lift', 'p'], ['stack', 'b']],
    purposes: [/not on\(a, b\).*4/, /not held\(a\).*3/, /held\(p\), for step 4/, /on\(p, b\), for the goal/].map(
      (text) => expect.stringMatching(text),
    ),
    probability: 1,
  });
});

test.each([
  ['on(a, b)', []],
  ['not on(_, b)', [['lift', 'a']]],
  ['held(X) and block(X, pyramid, _)', [['lift', 'p']]],
  ['[["held","a"]]', [['lift', 'a']]],
])('the goal %s', async (goal, actions) => {
  expect((await plan(blocks, { state: TOWER, goal })).plan).toEqual(actions);
});

test.each([
  ['on(a, p)', /For on\(a, p\) it has these laws[^]*p does not have form cube/],
  ['block(a, pyramid, oak)', /No law adds block\(a, pyramid, oak\)/],
])('it says why %s is out of reach', async (goal, reason) => {
  expect(await plan(blocks, { state: TOWER, goal })).toMatchObject({
    plan: null,
    reason: expect.stringMatching(reason),
  });
});

test.each([
  [TOWER, 'on(a, z)', /the goal: there is no z/],
  [TOWER, 'on(A, b)', /A is a variable. For the thing, write a/],
  [TOWER, 'shell(ls)', /knows no shell\/1/],
  [TOWER, 'held(a) ; held(b)', /join its parts with commas/],
  ['on(a)', 'held(a)', /the state:1.*no predicate on\/1/],
  ['on(a, b', 'held(a)', /the state:1.*Write facts as/],
])('the state %s with the goal %s is refused', (state, goal, message) =>
  expect(plan(blocks, { state, goal })).rejects.toThrow(message),
);

test('advice, one action at a time, plays as act does', async () => {
  const [world, server] = [symbolicWorld('blocks'), await serve(blocks)];
  const seeds: number[] = [];
  const played: Action[] = [];
  const watched: World = { ...world, reset: (seed) => (seeds.push(seed), world.reset(seed)) };
  const { solved } = await act(blocks, watched, { episodes: 2, onStep: ({ action }) => played.push(action) });
  const advised: Action[] = [];
  for (const seed of seeds) {
    let seen = world.reset(seed);
    for (let first = true; !seen.terminated && !seen.truncated; first = false) {
      advised.push((await server.act({ ...seen, first })).action);
      seen = world.step(advised.at(-1)!);
    }
  }
  expect([solved, advised]).toEqual([2, played]);
});

test('chances, timers, and the theory as a world', async () => {
  const run = await discover(match(), { steps: 600, out: join(scratch(), 'run') });
  const server = await serve(run.folder!);
  const { outcomes } = await server.predict({ facts: 'fresh', action: 'strike' });
  expect(outcomes.map(({ facts }) => facts)).toEqual([[['lit']], [['fresh']]]);
  expect(Math.abs(outcomes[0].probability - 0.75)).toBeLessThan(0.12);

  const planned = await server.plan({ facts: 'fresh', goal: 'spent' });
  expect(planned).toMatchObject({ plan: { length: 4, 0: ['strike'] }, probability: outcomes[0].probability });
  const history = [
    { facts: 'fresh', action: 'strike' },
    { facts: 'lit', action: 'wait' },
  ];
  expect((await server.plan({ facts: 'lit', history, goal: 'spent' })).plan).toHaveLength(2);

  const stories: string[] = [];
  for (let seed = 0; seed < 40; seed++) {
    const seen = [await server.reset(seed)];
    while (!seen.at(-1)!.truncated) seen.push(await server.step(['strike']));
    stories.push(seen.map(({ facts }) => facts.join()[0]).join(''));
  }
  expect(stories.filter((story) => !/^(?=.{9}$)f+(?:llls*|l{0,2})$/.test(story))).toEqual([]);
  expect(new Set(stories).size).toBeGreaterThan(1);
});

test('an ADC run acts, and says that it cannot predict', async () => {
  const server = await serve(await discover(buttons(), { method: 'adc', episodes: 5 }));
  const { facts } = await buttons().reset(1);
  expect(await server.act({ facts, first: true })).toMatchObject({ action: { 0: 'press' }, reason: /^because/ });
  await expect(server.predict({ facts, action: 'press(a)' })).rejects.toThrow(/can act, but not predict or plan/);
});

test('any request gets a reply, and leaves the next unharmed', async () => {
  const server = await serve(blocks);
  const usual = { op: 'predict', facts: TOWER, action: 'lift(a)', goal: 'held(a)' };
  const expected = await replyTo(JSON.stringify(usual), server);
  const keys = ['facts', 'action', 'goal', 'history', 'objects', 'actions', 'first', 'reward', 'seed', 'op'];
  const request = fc
    .tuple(fc.constantFrom('predict', 'plan', 'act', 'reset', 'step'), fc.constantFrom(...keys), fc.jsonValue())
    .map(([op, key, value]) => JSON.stringify({ ...usual, op, [key]: value }));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: request, weight: 9 }, { arbitrary: fc.string(), weight: 1 }),
      async (line) => {
        expect(JSON.parse(await replyTo(line, server))).toBeTypeOf('object');
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(await replyTo(JSON.stringify(usual), server)).toBe(expected);
});

test.each([
  ['on(a, b) and clear(a)', ['on(a, b)', 'clear(a)']],
  ['on(a, b)\r\nclear(a)\n', ['on(a, b)', 'clear(a)']],
  ["at(truck-1, 'rock and roll'). On(a).", ["at('truck-1', 'rock and roll')", "'On'(a)"]],
  ['level(a) = -3', ['level(a, -3)']],
])('%j is read as people mean it', (text, facts) => {
  expect(termsIn(text, 'state').map(({ term }) => printTerm(term))).toEqual(facts);
});

test('facts that are printed as Prolog are read back as they are, and other text is at worst refused', () => {
  const word = fc.oneof(fc.constantFrom('and', 'not', 'a-b', 'a and b', '<=', '%', 'On(', "it's"), fc.string());
  const fact = fc.tuple(fc.constantFrom('on', 'On', 'a-b', 'and'), fc.oneof(word, fc.integer()), word);
  fc.assert(
    fc.property(fc.array(fact, { minLength: 1 }), fc.constantFrom(', ', '.\n', '\n', ' and '), (facts, joint) => {
      const texts = facts.map(tupleText);
      expect(termsIn(texts.join(joint), 'state').map(({ term }) => printTerm(term))).toEqual(texts);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(fc.string(), (text) => {
      try {
        termsIn(text, 'state');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1 },
  );
});

test('it plans for what only goes on by itself, by value, from a state that does not say that a pot is a pot', async () => {
  const rows = Array.from({ length: 30 }, (_, t) => [`${t},a,${10 + t / 2}`, `${t},b,${3.5 + t / 2}`]);
  const folder = scratch({ 'pots.csv': ['time,pot,heat', ...rows.flat(), ''].join('\n') });
  const out = join(folder, 'run');
  await discoverFromLog(join(folder, 'pots.csv'), { out });
  for (const goal of ['heat(c) > 20.9', 'heat(c, 21)'])
    expect(await plan(out, { state: 'heat(c, 20)', goal })).toMatchObject({ plan: [['wait'], ['wait']], notes: [] });
});
