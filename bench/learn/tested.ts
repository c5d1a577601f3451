import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from '../measure.js';
import { bestAnswer, runPopper, runWundt } from './learners.js';
import { folderOf } from './process.js';
import { judge, report, sum, textOf, type Setup } from './setup.js';

/** The task's `test/`, with the task's background unless it has its own. */
function testOf(folder: string): string {
  const test = join(folder, 'test');
  const background = textOf(existsSync(join(test, 'bk.pl')) ? test : folder, 'bk.pl');
  return folderOf({ 'bk.pl': background, 'exs.pl': textOf(test, 'exs.pl') });
}

/** Learns each task of a folder, and has the judge score the program on the task's `test/`. */
async function accuracies(setup: Setup, suite: string): Promise<{ task: string; accuracy: number }[]> {
  const rows = [];
  for (const entry of readdirSync(join(setup.data, suite), { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const folder = join(setup.data, suite, entry.name);
    const { program, seconds } = await runWundt(folder);
    const { size, accuracy } = await judge(setup, testOf(folder), program);
    rows.push({ task: entry.name, s: seconds.toFixed(1), size, accuracy });
  }
  printTable(rows);
  return rows;
}

export async function benchNopi(setup: Setup): Promise<void> {
  const rows = await accuracies(setup, 'nopi');
  const perfect = rows.filter(({ accuracy }) => accuracy === 1).length;
  report("Perfect on 21 of NOPI's tasks", `${perfect} of ${rows.length}`, perfect >= 21);
}

export async function benchNumSynth(setup: Setup): Promise<void> {
  const rows = await accuracies(setup, 'numsynth');
  for (const [name, isDrug, least] of [
    ["NumSynth's pharmacophores", true, 90],
    ['its other tasks', false, 97],
  ] as const) {
    const own = rows.filter(({ task }) => task.startsWith('pharma') === isDrug);
    const percent = Number(((100 * sum(own.map(({ accuracy }) => accuracy))) / own.length).toFixed(1));
    report(`At least ${least}% on ${name}`, `${percent}%`, percent >= least);
  }
}

/** Popper runs only where wundt is not perfect, since only there can it be ahead. */
export async function benchUnseen(setup: Setup): Promise<void> {
  const rows = await accuracies(setup, 'unseen');
  const missed = rows.filter(({ accuracy }) => accuracy < 1).map(({ task }) => task);
  console.log(`Perfect on ${rows.length - missed.length} of ${rows.length}`);
  if (setup.popper === undefined) return;
  const ahead = [];
  for (const task of missed) {
    const folder = join(setup.data, 'unseen', task);
    const program = await bestAnswer(setup, folder, await runPopper(setup.popper, folder));
    if ((await judge(setup, testOf(folder), program)).accuracy === 1) ahead.push(task);
  }
  report('Perfect wherever Popper is', `not on ${ahead.length} ${ahead.join(' ')}`, ahead.length === 0);
}
