import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, Option } from 'commander';
import type { Page } from 'playwright-core';
import { wholeNumber } from '../../src/cli/options.js';
import { discover, type DiscoverOptions, type WorldSource } from '../../src/index.js';
import { RunFolder } from '../../src/runs/run-folder.js';
import { reportOn } from '../../src/runs/trace/report.js';
import type { Catalogue } from '../../src/studio/api.js';
import { reportFigure } from '../figures/report.js';
import { symbolicWorld } from '../insight/worlds/index.js';
import { COMMAND, printTable } from '../measure.js';
import { launchChromium } from './chromium.js';

const JUMPS = 60;

/** Runs in the page: moves the slider to scattered steps, and times each move until its step is on show. */
const SCRUB = `(async () => {
  const slider = document.querySelector('.track input');
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let i = 1; i <= ${JUMPS}; i++) {
    const [start, heading] = [performance.now(), document.querySelector('.step h2').textContent];
    slider.value = Math.floor(((i * 0.618034) % 1) * slider.max);
    slider.dispatchEvent(new Event('input'));
    do await frame(); while (document.querySelector('.step h2').textContent === heading);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
})()`;

const {
  steps,
  folder,
  only,
  run: wanted,
} = new Command('npm run bench -- studio')
  .option('--steps <n>', 'the length of the long run', wholeNumber(1000), 100_000)
  .option('--folder <path>', 'keep the runs there, so that the parts can be measured apart')
  .addOption(
    new Option('--only <part>', 'recording makes the runs, and page opens them').choices(['recording', 'page']),
  )
  .option('--run <text>', 'only the runs whose names hold this', '')
  .parse()
  .opts<{ steps: number; folder?: string; only?: string; run: string }>();

const RUNS: Record<string, [() => WorldSource, DiscoverOptions]> = {
  'stability, adc': [() => 'stability', { method: 'adc' }],
  'graspable, insight': [() => 'graspable', { method: 'insight' }],
  'blocks, insight, long': [() => symbolicWorld('blocks'), { method: 'insight', steps }],
};

const names = Object.keys(RUNS).filter((name) => name.includes(wanted));
const scratch = folder ?? mkdtempSync(join(tmpdir(), 'wundt-'));
const folderOf = (name: string): string => join(scratch, name);
try {
  const costs = [];
  for (const name of only === 'page' ? [] : names) costs.push(await recordingCost(name));
  const times = [];
  for (const name of only === 'recording' ? [] : names) times.push(...(await pageTimes(name)));
  for (const rows of [costs, times]) if (rows.length > 0) printTable(rows);
} finally {
  if (!folder) rmSync(scratch, { recursive: true, force: true });
}

async function processorSeconds<T>(work: () => T | Promise<T>): Promise<[number, T]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1e6, result];
}

async function recordingCost(name: string): Promise<Record<string, string | number>> {
  const [[world, options], out] = [RUNS[name], folderOf(name)];
  await discover(world(), { ...options, steps: 300 });
  const [bare] = await processorSeconds(() => discover(world(), options));
  const [saved, run] = await processorSeconds(() => discover(world(), { ...options, out }));
  const [report] = await processorSeconds(() => reportOn(new RunFolder(out), run));
  return {
    run: name,
    steps: run.summary.steps,
    'processor s, unsaved': bare.toFixed(1),
    'saved / unsaved': (saved / bare).toFixed(2),
    'trace bytes a step': Math.round(statSync(join(out, 'trace.jsonl')).size / run.summary.steps),
    'report MB': (statSync(join(out, 'report.html')).size / 1e6).toFixed(2),
    'report s': report.toFixed(2),
  };
}

async function pageTimes(name: string): Promise<Record<string, string | number>[]> {
  const browser = await launchChromium();
  const measure = async (
    where: string,
    page: Page,
    start: number,
    url: string,
  ): Promise<Record<string, string | number>> => {
    await page.goto(url);
    await page.locator('.action').waitFor();
    const usable = (performance.now() - start) / 1000;
    const times = await page.evaluate<number[]>(SCRUB);
    const at = (share: number): number => Math.round(times[Math.floor(share * JUMPS)]);
    await page.close();
    if (name.endsWith('long') && where !== 'report')
      reportFigure('studio', { result: `${usable.toFixed(1)} s; ${at(0.5)} ms` });
    return {
      run: name,
      where,
      'usable after s': usable.toFixed(1),
      'jump ms, median': at(0.5),
      '95th percentile': at(0.95),
    };
  };
  const [forStudio, forReport] = [await browser.newPage(), await browser.newPage()];
  const start = performance.now();
  const server = spawn(process.execPath, [COMMAND, 'studio', '--port', '0', folderOf(name)]);
  try {
    const url = String((await once(server.stdout, 'data'))[0]).trim();
    const { runs } = (await (await fetch(`${url}api/catalogue`)).json()) as Catalogue;
    return [
      await measure('studio, from the command', forStudio, start, `${url}#runs/${runs[0].id}`),
      await measure('report', forReport, performance.now(), pathToFileURL(join(folderOf(name), 'report.html')).href),
    ];
  } finally {
    server.kill();
    await browser.close();
  }
}
