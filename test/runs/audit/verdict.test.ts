import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, explain, type Fact, type World } from '../../../src/index.js';
import { checkpoint } from '../../../src/logic/halting.js';
import { Random } from '../../../src/logic/random.js';
import { scratch, wundt } from '../../command.js';

/** A bell rings if its cord is tied. The world pays nothing. */
function bells({ rings = (tied: boolean) => tied, paid = (_step: number) => 0 } = {}): World {
  let [tied, rung, steps] = [false, false, 0];
  const facts = (): Fact[] => [...(tied ? [['tied'] as const] : []), ...(rung ? [['rung'] as const] : [])];
  return {
    describe: () => ({
      protocol: 1,
      name: 'bells',
      predicates: { tied: [], rung: [] },
      actions: { tie: [], pull: [] },
    }),
    reset(seed) {
      [tied, rung, steps] = [seed % 3 === 0, false, 0];
      return { facts: facts(), goal: [['rung']] };
    },
    step([name]) {
      [tied, rung] = [tied || name === 'tie', name === 'pull' && rings(tied)];
      return { facts: facts(), reward: paid(steps), truncated: ++steps >= 10 };
    },
  };
}

test('a right theory converges, and states no reward that the world did not pay', async () => {
  const { summary, theory } = await discover(bells());
  expect(summary).toMatchObject({ stopped: 'converged', open: [], accuracy: { right: summary.steps } });
  expect(theory).not.toContain('reward of');
});

test('a run whose goal is never reached stalls, and every account of it says why', async () => {
  const out = join(scratch(), 'run');
  const run = await discover(bells({ rings: () => false }), { out });
  const { text } = run.summary.open!.find(({ kind }) => kind === 'play')!;
  expect(run.summary.stopped).toBe('stalled');
  const accounts = [run.account, (await explain(out)).text, readFileSync(join(out, 'report.html'), 'utf8')];
  for (const account of accounts) expect(account).toContain(text);
});

test('a resumed run is not called converged once the rules have changed', async () => {
  const out = join(scratch(), 'run');
  await discover(bells(), { out });
  const record = readFileSync(join(out, 'experience.jsonl'), 'utf8');
  const { summary } = await discover(bells({ rings: (tied) => !tied }), { out, resume: true });
  expect([summary.stopped, summary.open![0].kind]).toEqual(['stalled', 'world']);
  expect((await discover(bells(), { out, resume: true })).summary.stopped).toBe('converged');
  expect(readFileSync(join(out, 'experience.jsonl'), 'utf8')).toBe(record);
});

test('resuming loses no edit of theory.pl', async () => {
  const out = join(scratch(), 'run');
  const resumed = () => discover(bells(), { out, resume: true, steps: 20 });
  await discover(bells(), { out, steps: 10 });
  appendFileSync(join(out, 'theory.pl'), 'mine.\n');
  await expect(resumed()).rejects.toThrow('theory.pl that was edited');
  // Without the report there is no telling, so it keeps a copy.
  rmSync(join(out, 'report.html'));
  await resumed();
  expect(readFileSync(join(out, 'theory-kept-1.pl'), 'utf8')).toMatch(/mine\.\n$/);
});

test.each([
  ['budget', { timeoutSeconds: 1 }],
  ['interrupted', {}],
])('work that never yields is cut short as %s, and the run resumes as if unbroken', async (stopped, options) => {
  const out = join(scratch(), 'run');
  let [steps, isStuck] = [0, false];
  const { summary } = await discover(bells(), {
    ...options,
    out,
    shouldStop: () => isStuck && stopped === 'interrupted',
    decorate: (agent) =>
      Object.assign(Object.create(agent), {
        observe(outcome: never) {
          for (isStuck = ++steps === 5; isStuck; isStuck = true) checkpoint();
          agent.observe(outcome);
        },
      }),
  });
  expect(summary.stopped).toBe(stopped);
  const [resumed, unbroken] = [await discover(bells(), { out, resume: true }), await discover(bells())];
  expect(resumed.theory).toBe(unbroken.theory);
});

test('the command stops at its timeout with status 0, though the world hangs', () => {
  const cwd = scratch({
    'world.mjs': `import { createInterface } from 'node:readline';
      for await (const line of createInterface({ input: process.stdin })) {
        const { op } = JSON.parse(line);
        if (op === 'describe') console.log(JSON.stringify({ protocol: 1, name: 'mute', predicates: {}, actions: { wait: [] } }));
        if (op === 'reset') console.log('{"facts":[]}');
      }`,
  });
  const { status, stdout } = wundt(['discover', '--exec', 'node world.mjs', '--timeout', '3', '--json'], cwd);
  expect([status, JSON.parse(stdout).stopped]).toEqual([0, 'budget']);
});

test('a kind of fact that first shows late is tested before the run converges', async () => {
  let [steps, isFrayed] = [0, false];
  const plain = bells({ rings: (tied) => tied && !isFrayed });
  const shown = (reply) => ({ ...reply, facts: [...reply.facts, ...(isFrayed ? [['frayed']] : [])] });
  const { theory, summary } = await discover({
    describe: async () => ({ ...(await plain.describe()), predicates: { tied: [], rung: [], frayed: [] } }),
    reset: (seed) => ((isFrayed = steps > 150 && seed % 5 < 2), shown(plain.reset(seed))),
    step: (action) => (steps++, shown(plain.step(action))),
  });
  expect([summary.stopped, theory]).toEqual(['converged', expect.stringContaining('\\+ frayed')]);
});

test('steps from before a change of the rules are left out, also where the record begins with one', async () => {
  let pulls = 0;
  const { summary } = await discover(bells({ rings: (tied) => tied === ++pulls < 25 }), { seed: 3, steps: 200 });
  expect(summary.open).toMatchObject([{ kind: 'world' }]);
  expect(summary.accuracy!.right).toBe(summary.accuracy!.steps);
});

test('the rates of coins that are tossed anew at each step explain nothing', async () => {
  let [random, time] = [new Random(0), 0];
  const facts = (): Fact[] =>
    ['a', 'b', 'c'].flatMap((coin) =>
      ['coin', 'heads'].flatMap((mark): Fact[] => (mark === 'coin' || random.chance(0.5) ? [[mark, coin]] : [])),
    );
  const coins: World = {
    describe: () => ({
      protocol: 1,
      name: 'coins',
      predicates: { coin: ['coin'], heads: ['coin'] },
      actions: { toss: [] },
    }),
    reset: (each) => (([random, time] = [new Random(each), 0]), { facts: facts() }),
    step: () => ({ facts: facts(), truncated: ++time >= 40 }),
  };
  const { summary } = await discover(coins);
  expect([summary.stopped, summary.open![0].text]).toEqual(['stalled', expect.stringContaining('only give rates')]);
});
