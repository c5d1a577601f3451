import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { act, discover } from '../../src/index.js';
import { COMMAND, scratch, WAITING, wundt } from '../command.js';
import { crates } from '../fixtures/worlds.js';

const PILE = 'crate(a), crate(b), on(b, a)';

async function saved(files = {}) {
  const folder = scratch(files);
  await discover(crates(), { out: join(folder, 'run') });
  return folder;
}

/** Runs the command with `--exec -`, and is its world. `onRequest` may withhold the reply. */
async function asWorld(args: string[], cwd: string, onRequest = (_request, _child) => true) {
  const child = spawn(process.execPath, [COMMAND, ...args, '--exec', '-', '--json'], { cwd });
  const [world, printed, closed] = [crates(), [], once(child, 'close')];
  for await (const line of createInterface({ input: child.stdout })) {
    const message = JSON.parse(line);
    if (!message.op) printed.push(message);
    else if (onRequest(message, child))
      child.stdin.write(`${JSON.stringify(world[message.op](message.seed ?? message.action))}\n`);
  }
  return { status: (await closed)[0], printed };
}

test('plan prints the plan, or with status 1 why there is none', async () => {
  const folder = await saved({ 'state.txt': `\uFEFF${PILE.replaceAll('), ', ')\r\n')}\r\n` });
  const plan = (...args: string[]) => wundt(['plan', 'run', '--state', 'state.txt', '--goal', ...args], folder);
  expect(plan('opened(a)')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^1\. +remove\(b\) +so that .*not on\(b, a\), for step 2\n2\. +open_up\(a\).*goal\n$/,
    ),
  });
  expect(plan('on(a, b)', '--json')).toMatchObject({ status: 1, stdout: expect.stringMatching(/"plan":null.*No law/) });
});

test('serve answers each line, also after one that it cannot', async () => {
  const requests = [
    { op: 'predict', facts: [['crate', 'a']], action: ['stamp', 'a'] },
    { op: 'fly' },
    { op: 'plan', facts: PILE, goal: [['stamped', 'b']] },
    { op: 'act', facts: PILE, goal: [['stamped', 'a']], first: true },
  ];
  const input = `{\n\n${requests.map((request) => JSON.stringify(request)).join('\r\n')}`;
  const { status, stdout } = spawnSync(process.execPath, [COMMAND, 'serve', 'run'], {
    ...WAITING,
    cwd: await saved(),
    input,
  });
  expect([
    status,
    ...stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]).toMatchObject([
    0,
    { error: expect.stringMatching(/not JSON/) },
    { outcomes: [{ probability: 1, facts: expect.arrayContaining([['stamped', 'a']]), reward: 0, terminated: false }] },
    { error: expect.stringMatching(/"op" must be/) },
    { plan: [['stamp', 'b']] },
    { action: ['remove', 'b'], reason: expect.stringMatching(/goal/) },
  ]);
});

test('the program that runs wundt can be its world, and act shows it each step', async () => {
  const folder = scratch();
  const learned = await asWorld(['discover', '--out', 'run'], folder);
  expect(learned).toMatchObject({ status: 0, printed: [{ world: 'crates', stopped: 'converged' }] });
  const done = [];
  const { printed } = await asWorld(
    ['act', 'run', '--show'],
    folder,
    ({ action }) => (action && done.push(action), true),
  );
  expect(printed.pop()).toMatchObject({ episodes: 1, solved: 1, meanSteps: 4 });
  expect(printed.map(({ action }) => action)).toEqual(done);
  expect(printed[0]).toMatchObject({ step: 1, added: [], deleted: expect.arrayContaining([['crate', done[0][1]]]) });
});

test('Ctrl-C ends act while its world is silent, with the episodes that had ended', async () => {
  let resets = 0;
  const interrupt = ({ op }, child) => op !== 'reset' || ++resets < 3 || !child.kill('SIGINT');
  const result = await asWorld(['act', 'run'], await saved(), interrupt);
  expect(result).toMatchObject({ status: 130, printed: [{ episodes: 2, solved: 2 }] });
});

test('act stops in the middle of a search', async () => {
  const pile = Array.from({ length: 200 }, (_, i) => `c${i}`);
  const facts = pile.flatMap((crate, i) => [['crate', crate], ...(i > 0 ? [['on', crate, pile[i - 1]]] : [])]);
  let [looks, steps] = [-Infinity, 0];
  const world = {
    ...crates(),
    reset: () => ((looks = 0), { facts, goal: [['opened', 'c0']] }),
    step: () => (steps++, { facts }),
  };
  const result = await act(await discover(crates()), world, { shouldStop: () => ++looks > 5 });
  expect([result.episodes, steps]).toEqual([0, 0]);
});
