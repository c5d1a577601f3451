import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discoverFromLog, type Run } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { scratch, wundt } from '../../command.js';

/** Pressing a lamp toggles it, unless it is broken. `breaks` says in which episodes one is. */
function lampLog(episodes: number, breaks: (episode: number) => boolean, padding = 0) {
  const [random, lamps] = [new Random(1), ['a', 'b', 'c']];
  const idle = Array.from({ length: padding }, (_, i) => ['tile', `t${i}`]);
  const predicates = { lamp: ['lamp'], lit: ['lamp'], broken: ['lamp'], tile: ['tile'] };
  const lines: object[] = [{ protocol: 1, name: 'lamps', predicates, actions: { press: ['lamp'], kick: [] } }];
  for (let episode = 1; episode <= episodes; episode++) {
    const [lit, broken] = [new Set<string>(), breaks(episode) ? [random.pick(lamps)] : []];
    const reply = () => ({
      facts: [
        ...Object.entries({ lamp: lamps, lit: [...lit], broken }).flatMap(([name, all]) =>
          all.map((lamp) => [name, lamp]),
        ),
        ...idle,
      ],
    });
    lines.push({ request: { op: 'reset', seed: episode }, reply: reply() });
    for (let step = 0; step < 20; step++) {
      const lamp = random.pick(lamps);
      if (!broken.includes(lamp) && !lit.delete(lamp)) lit.add(lamp);
      lines.push({ request: { op: 'step', action: ['press', lamp] }, reply: reply() });
    }
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

const learn = (text: string): Promise<Run> => discoverFromLog(join(scratch({ 'log.jsonl': text }), 'log.jsonl'));

test('the command reports accuracy and what was never tried, and leaves a run that can be explained', () => {
  const folder = scratch({ 'log.jsonl': lampLog(10, () => true).slice(0, -9) });
  const { status, stdout, stderr } = wundt(['discover', '--log', 'log.jsonl', '--out', 'run'], folder);
  expect([status, stderr]).toEqual([0, expect.stringContaining('log.jsonl:211: the last line is incomplete')]);
  expect(stdout).toContain('Read 10 episodes with 199 steps.');
  expect(stdout).toMatch(/39 held-out steps of 2 episodes:\n {2}next state: 100%/);
  expect(stdout).toMatch(/do kick, to see/);
  expect(wundt(['explain', 'run'], folder).stdout).toContain('broken');
});

test('held-out episodes are scored before they are learned from', async () => {
  const { summary, theory } = await learn(lampLog(10, (episode) => episode % 5 === 0));
  expect(summary.log!.heldOut.right).toBeLessThan(35);
  expect(theory).toMatch(/\\\+ broken\(/);
});

test('an exception that comes late in a long log is learned, though most steps are only checked', async () => {
  const { summary, theory } = await learn(lampLog(200, (episode) => episode === 199, 450));
  expect(summary.log!.studied).toBeLessThan(0.6 * summary.steps);
  expect(theory).toMatch(/\\\+ broken\(/);
}, 60_000);

test('a damaged log leaves no folder behind', () => {
  const folder = scratch({ 'log.jsonl': lampLog(3, () => false).replace('"press","a"', '"pull","a"') });
  expect(wundt(['discover', '--log', 'log.jsonl', '--out', 'run'], folder).status).toBe(2);
  expect(existsSync(join(folder, 'run'))).toBe(false);
});

test('a table with no actions gives processes, whatever a caller then does', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `${i},${['red', 'green', 'amber'][i % 3]}\n`);
  const run = await discoverFromLog(join(scratch({ 'log.csv': `t,light\n${rows.join('')}` }), 'log.csv'));
  expect(run.theory).toMatch(/adds\(_, light\(green\)\) :-\s+light\(red\)/);
  expect(run.theory).not.toContain('wait');
  expect(run.summary.log!.heldOut).toMatchObject({ steps: 5, right: 5 });
});
