// Runs the command on inputs past each limit, and on large ones within the limits, under a cap on time and memory.
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Command } from 'commander';
import { allOf, reportFigure } from '../figures/report.js';
import { measureWundt, printTable, type Measurement } from '../measure.js';
import { GROWING, PAST_LIMITS, type Input } from './inputs.js';
import { GROWING_WORLDS, WORLDS_PAST_LIMITS } from './worlds.js';

const flags: { seconds: number; megabytes: number; only: string } = new Command('npm run bench -- limits')
  .option('--seconds <n>', 'the cap on the time of each run', Number, 60)
  .option('--megabytes <n>', 'the cap on its heap', Number, 2000)
  .option('--only <pattern>', 'run only the inputs whose names match', '')
  .parse()
  .opts();

function measure({ command, files }: Input): Measurement {
  const [home, folder] = [process.cwd(), mkdtempSync(`${tmpdir()}/wundt-`)];
  process.chdir(folder);
  try {
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(name, typeof content === 'string' ? content : '');
      if (typeof content === 'number') truncateSync(name, content);
    }
    return measureWundt(command.split(' '), flags);
  } finally {
    process.chdir(home);
    rmSync(folder, { recursive: true });
  }
}

function chosen<T>(all: Record<string, T>): [string, T][] {
  return Object.entries(all).filter(([name]) => new RegExp(flags.only).test(name));
}

/** What it took, or that it did not end as expected. */
function costOf({ status, processorSeconds, megabytes }: Measurement, expected: number): string {
  if (status === expected) return `${processorSeconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;
  process.exitCode = 1;
  return status === null ? 'over the cap' : `status ${status}`;
}

const refusals: boolean[] = [];
printTable(
  chosen({ ...PAST_LIMITS, ...WORLDS_PAST_LIMITS }).map(([input, make]) => {
    const made = make();
    const run = measure(made);
    refusals.push(run.status === (made.status ?? 2));
    return {
      input,
      'refused in': costOf(run, made.status ?? 2),
      message: run.stderr.trim().split('\n')[0].slice(0, 120),
    };
  }),
);
if (refusals.length > 0) reportFigure('limits', allOf(refusals, Boolean));
printTable(
  chosen({ ...GROWING, ...GROWING_WORLDS }).map(([input, { usual, of }]) => ({
    input,
    size: usual,
    takes: costOf(measure(of(usual)), 0),
    'ten times that': costOf(measure(of(10 * usual)), 0),
  })),
);
