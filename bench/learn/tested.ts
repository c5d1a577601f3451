import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { reportFigure } from '../figures/report.js';
import { median, printTable } from '../measure.js';
import { bestAnswer, runPopper, runWundt } from './learners.js';
import { folderOf } from './process.js';
import { judge, sum, textOf, type Setup } from './setup.js';

/** The task's `test/`, with the task's background unless it has its own. */
function testOf(folder: string): string {
  const test = join(folder, 'test');
  const background = textOf(existsSync(join(test, 'bk.pl')) ? test : folder, 'bk.pl');
  return folderOf({ 'bk.pl': background, 'exs.pl': textOf(test, 'exs.pl') });
}

/** Learns each task of a folder, and has the judge score the program on the task's `test/`. */
async function accuracies(setup: Setup, suite: string): Promise<{ task: string; s: string; accuracy: number }[]> {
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
  reportFigure('learn/nopi', { result: `${perfect} of ${rows.length}`, isMet: perfect >= 21 });
}

export async function benchNumSynth(setup: Setup): Promise<void> {
  const rows = await accuracies(setup, 'numsynth');
  for (const [name, isDrug, least] of [
    ['pharmacophores', true, 90],
    ['numsynth', false, 97],
  ] as const) {
    const own = rows.filter(({ task }) => task.startsWith('pharma') === isDrug);
    const percent = Number(((100 * sum(own.map(({ accuracy }) => accuracy))) / own.length).toFixed(1));
    reportFigure(`learn/${name}`, { result: `${percent.toFixed(1)}%`, isMet: percent >= least });
    const seconds = median(own.map(({ s }) => Number(s)));
    if (isDrug) reportFigure('learn/pharmacophores-time', { result: `${seconds.toFixed(1)} s`, isMet: seconds <= 1 });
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
  reportFigure('learn/unseen', {
    result: `${rows.length - missed.length} of ${rows.length}`,
    peer: `Popper ${ahead.length} of the other ${missed.length}`,
    isMet: ahead.length === 0,
  });
}
