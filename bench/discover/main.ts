import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { act, discover, type Performance, type Summary } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { countOf, reportFigure } from '../figures/report.js';
import { measureWundt, printTable } from '../measure.js';
import { firstOptimalEpisode, optimalSteps } from './optimality.js';
import { OTHER_WORLDS } from './worlds.js';

const PAPER_EPISODES = { mobility: 20, stability: 13 };
const PHYSICS_WORLDS = ['mobility', 'stability'] as const;
const PLAYED = 100;
const MOST_EPISODES_TO_OPTIMAL = 300;
const PARTS = { physics, optimal, others, scaling };

const options = new Command('npm run bench -- discover')
  .option('--seeds <n>', 'runs of each physics world; other worlds get a quarter as many', wholeNumber(1), 20)
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .parse()
  .opts<{ seeds: number; only?: string[] }>();
const seeds = Array.from({ length: options.seeds }, (_, i) => i + 1);
for (const [name, part] of Object.entries(PARTS)) if (options.only?.includes(name) ?? true) await part();

function outcome(runs: readonly { summary: Summary; played: Performance }[]): Record<string, string> {
  const meanOf = (measure: (run: (typeof runs)[number]) => number, digits = 0): string =>
    mean(runs.map(measure)).toFixed(digits);
  return {
    converged: `${runs.filter(({ summary }) => summary.stopped === 'converged').length}/${runs.length}`,
    'learning episodes': meanOf(({ summary }) => summary.episodes - summary.trials.episodes),
    'learning steps': meanOf(({ summary }) => summary.steps - summary.trials.steps),
    'trial episodes': meanOf(({ summary }) => summary.trials.episodes),
    'trial steps': meanOf(({ summary }) => summary.trials.steps),
    concepts: meanOf(({ summary }) => summary.concepts),
    states: meanOf(({ summary }) => summary.states),
    'solved % (worst)': `${meanOf(({ played }) => played.solved, 1)} (${Math.min(...runs.map(({ played }) => played.solved))})`,
    'steps to solve': meanOf(({ played }) => played.meanSteps, 2),
  };
}

/** Through the command, as whole processes. */
async function physics(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  const rows: Record<string, string | number>[] = [];
  for (const world of PHYSICS_WORLDS) {
    const runs = seeds.map((seed) => {
      const out = join(scratch, `${world}-${seed}`);
      const { seconds, megabytes } = measureWundt([
        'discover',
        world,
        '--method',
        'adc',
        '--seed',
        String(seed),
        '--out',
        out,
      ]);
      const summary = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as Summary;
      const played = JSON.parse(
        measureWundt(['act', out, world, '--json', '--episodes', String(PLAYED)]).stdout,
      ) as Performance;
      return { summary, played, seconds, megabytes };
    });
    const times = runs.map(({ seconds }) => seconds);
    rows.push({
      world,
      "paper's episodes": PAPER_EPISODES[world],
      ...outcome(runs),
      'optimal steps': mean(await optimalSteps(world, PLAYED)).toFixed(2),
      'seconds (worst)': `${mean(times).toFixed(1)} (${Math.max(...times).toFixed(1)})`,
      'most MB': Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0),
    });
  }
  rmSync(scratch, { recursive: true });
  printTable(rows);
  reportFigure('discover/physics', {
    result: rows.map((row) => `${row.world} ${row.converged}, ${row['learning episodes']}`).join('; '),
  });
}

async function optimal(): Promise<void> {
  const [rows, counts] = [[] as Record<string, string | number>[], [] as string[]];
  for (const world of PHYSICS_WORLDS) {
    const firsts: number[] = [];
    for (const seed of seeds)
      firsts.push((await firstOptimalEpisode(world, seed, MOST_EPISODES_TO_OPTIMAL)) ?? Infinity);
    counts.push(`${world} ${countOf(firsts, Number.isFinite)}`);
    const median = firsts.sort((a, b) => a - b)[firsts.length >> 1];
    rows.push({
      world,
      [`optimal within ${MOST_EPISODES_TO_OPTIMAL} episodes`]: `${firsts.filter(Number.isFinite).length}/${firsts.length}`,
      earliest: firsts[0],
      median: Number.isFinite(median) ? median : `over ${MOST_EPISODES_TO_OPTIMAL}`,
    });
  }
  printTable(rows);
  reportFigure('discover/optimal', { result: counts.join('; ') });
}

/** Through the library, with the same defaults. */
async function others(): Promise<void> {
  const rows = [];
  for (const [world, create] of Object.entries(OTHER_WORLDS)) {
    const runs = [];
    for (const seed of seeds.slice(0, Math.ceil(seeds.length / 4))) {
      const run = await discover(create(), { method: 'adc', seed });
      runs.push({ summary: run.summary, played: await act(run, create(), { episodes: PLAYED }) });
    }
    rows.push({ world, ...outcome(runs) });
  }
  printTable(rows);
}

/** The cost of a step in a long run against a short one. Reward is withheld, so the agent learns throughout. */
async function scaling(): Promise<void> {
  const microseconds: number[] = [];
  for (const steps of [10_000, 100_000]) {
    const start = performance.now();
    const world = OTHER_WORLDS.kitchen();
    const endless = {
      ...world,
      step: async (...args: Parameters<typeof world.step>) => ({ ...(await world.step(...args)), reward: 0 }),
    };
    await discover(endless, { method: 'adc', steps });
    microseconds.push(((performance.now() - start) * 1000) / steps);
  }
  const [short, long] = microseconds;
  printTable([
    { 'µs a step in 10,000': short.toFixed(0), 'in 100,000': long.toFixed(0), ratio: (long / short).toFixed(2) },
  ]);
}
