import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND, scratch, wundt } from '../command.js';

const LOCKS = ['--exec', `node ${JSON.stringify(resolve('examples/locks.mjs'))}`];
const contents = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const summaryIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'summary.json'), 'utf8'));
const linesIn = (folder: string) =>
  readFileSync(join(folder, 'experience.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A world that runs this code in place of its answer to step number `when`. */
const faulty = (fault: string, when = 70) => `
import { createInterface } from 'node:readline';
let steps = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { op } = JSON.parse(line);
  if (op === 'step' && ++steps === ${when}) { ${fault}; continue; }
  const facts = [['lamp', 'a', steps % 2 ? 'on' : 'off']];
  console.log(JSON.stringify(op === 'describe' ? { protocol: 1, name: '<b>', predicates: { lamp: ['lamp', '#light'] }, actions: { flip: [] } } : { facts }));
}`;

test('runs are numbered, repeat byte for byte, and are changed by nothing that reads them or aims at their folder', () => {
  const cwd = scratch();
  const first = wundt(['discover', ...LOCKS], cwd);
  expect([first.status, first.stderr]).toEqual([0, '']);
  const second = JSON.parse(wundt(['discover', ...LOCKS, '--json'], cwd).stdout);
  expect(second).toMatchObject({ stopped: 'converged', folder: join('runs', 'locks-2') });
  const before = contents(join(cwd, 'runs/locks-1'));
  expect(contents(join(cwd, second.folder))).toEqual(before);

  expect(wundt(['act', 'runs/locks-1', ...LOCKS, '--episodes', '20'], cwd).stdout).toBe(
    'Solved 20 of 20 episodes. Mean steps: 2.00. Mean reward: 10.00.\n',
  );
  expect(wundt(['discover', ...LOCKS, '--out', 'runs/locks-1'], cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds a run already'),
  });
  expect(contents(join(cwd, 'runs/locks-1'))).toEqual(before);
});

test('predefined states stand in for learned ones', () => {
  const out = join(scratch(), 'run');
  wundt(['discover', 'stability', '--states', 'examples/stability-states.pl', '--no-concepts', '--out', out]);
  expect(summaryIn(out)).toMatchObject({ stopped: 'converged', states: 4, concepts: 0 });
  expect(contents(out)['theory.pl']).toContain('state(holding_before_square), put, state(stacked)]');
  expect(JSON.parse(wundt(['act', out, 'stability', '--json', '--episodes', '20']).stdout).solved).toBe(20);
});

test('the example of a world in the same process runs', () => {
  expect(spawnSync(process.execPath, ['examples/garden.mjs'], { encoding: 'utf8' }).stdout).toMatch(
    /Converged[^]*solved: 100/,
  );
});

describe('resuming', () => {
  test.each([
    ['adc', 133, 25],
    ['insight', 3, 1],
  ])('%s gives the bytes of an unbroken run, after a budget or a torn line', (method, steps, episodes) => {
    const cwd = scratch();
    const go = (out: string, ...more: string[]) =>
      wundt(['discover', ...LOCKS, '--method', method, '--seed', '4', '--out', out, '--resume', ...more], cwd);
    go('whole');
    go('parts', '--steps', String(steps));
    expect(linesIn(join(cwd, 'parts')).filter(({ request }) => request?.op === 'step')).toHaveLength(steps);
    appendFileSync(join(cwd, 'parts/experience.jsonl'), '{"request":{"op":"st');
    go('parts', '--episodes', String(episodes));
    expect(summaryIn(join(cwd, 'parts'))).toMatchObject({ episodes, stopped: 'budget' });
    go('parts');
    expect(contents(join(cwd, 'parts'))).toEqual(contents(join(cwd, 'whole')));
  });

  test('refuses another seed, another world and a damaged record, and changes nothing', () => {
    const out = join(scratch(), 'run');
    wundt(['discover', ...LOCKS, '--steps', '20', '--out', out]);
    const record = join(out, 'experience.jsonl');
    writeFileSync(record, readFileSync(record, 'utf8').replace('"op":"step"', 'oops'));
    const before = contents(out);
    const refusal = (...args: string[]) => wundt(['discover', '--out', out, '--resume', ...args]);
    expect(refusal(...LOCKS, '--seed', '2').stderr).toContain('seed 2, since it began with 1');
    expect(refusal('stability').stderr).toContain('a world that describes itself otherwise');
    expect(refusal(...LOCKS)).toMatchObject({ status: 2, stderr: expect.stringContaining('experience.jsonl:3:') });
    expect(contents(out)).toEqual(before);
  });
});

test.each([
  ['process.exit(7)', 'it exited with status 7'],
  ['void 0', 'it gave no answer in 5 s'],
  ["console.log('hello')", 'it wrote "hello", which is not JSON'],
  ['console.log(\'{"facts":[["lump"]]}\')', 'is not among the "predicates"'],
])('a world that runs `%s` gives status 3, the cause and the run so far', (fault, cause) => {
  const cwd = scratch({ 'world.mjs': faulty(fault) });
  const args = ['discover', '--exec', 'node world.mjs', '--method', 'adc', '--world-timeout', '5', '--out', 'run'];
  const { status, stderr } = wundt(args, cwd);
  expect([status, stderr]).toEqual([3, expect.stringContaining(cause)]);
  expect(summaryIn(join(cwd, 'run'))).toMatchObject({ stopped: 'interrupted', steps: 69, states: 2 });
  expect(contents(join(cwd, 'run'))['report.html']).not.toContain('<b>');
});

test('Ctrl-C saves the run even while the world hangs, and a second run is kept out of the folder', async () => {
  const cwd = scratch({ 'world.mjs': faulty("console.error('hanging'); setInterval(() => {}, 1000)") });
  const args = ['discover', '--exec', 'node world.mjs', '--out', 'run', '--resume', '--method', 'adc'];
  const child = spawn(process.execPath, [COMMAND, ...args, '--world-timeout', '1000'], { cwd });
  onTestFinished(() => void child.kill());
  expect(String(await once(child.stderr, 'data'))).toContain('hanging');
  expect(wundt(args, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining('is running here') });
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(summaryIn(join(cwd, 'run'))).toMatchObject({ stopped: 'interrupted', steps: 69 });
});

test.each([
  [['discover'], 'name a world'],
  [['discover', 'mars'], 'no built-in world "mars"'],
  [['discover', 'bad.pl'], 'bad.pl: is no built-in world. Give a program as --exec'],
  [['discover', 'stability', '--out', ''], 'It must not be empty'],
  [['discover', 'stability', '--steps', '0'], 'Expected a whole number'],
  [['discover', 'stability', '--set', 'gamma=x'], 'gamma must be a number'],
  [['discover', 'stability', '--method', 'insight', '--no-skills'], 'the option "skills" belongs to the method adc'],
  [['explain', 'nowhere', '--state', 'facts.pl'], 'facts.pl: no such file'],
  [['discover', 'stability', '--from', 'nowhere'], 'nowhere: is not a run folder'],
  [['discover', 'stability', '--states', 'bad.pl'], 'bad.pl:2:'],
])('%j is refused, and leaves nothing behind', (args, message) => {
  const cwd = scratch({ 'bad.pl': 'state(1).\nstate(.' });
  expect(wundt(args, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual(['bad.pl']);
});
