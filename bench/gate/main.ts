// Every suite of the agent on a few seeds, against the figures on record.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { reportFigure } from '../figures/report.js';
import { processorSeconds } from '../insight/runs.js';
import { printTable } from '../measure.js';
import { regressions, type Figures, type Results } from './compare.js';
import { runAll } from './pool.js';
import { suitesAt, type Places } from './suites.js';

const RECORD = new URL('recorded.json', import.meta.url);
/** The learners were developed on seeds below this. */
const FIRST_SEED = 101;
const PATIENCE_SECONDS = 600;

interface Result {
  readonly name: string;
  readonly seed: number;
  readonly figures?: Figures;
  readonly remark: string;
}

const command = new Command('npm run bench -- gate')
  .option('--only <names...>', 'suites, such as xpero, or trials, such as xpero/train')
  .option('--seeds <n>', 'runs of each trial', wholeNumber(1), 2)
  .option('--jobs <n>', 'runs at a time', wholeNumber(1), 2)
  .option('--python <program>', 'a Python that has Gymnasium, for the suite gym')
  .option('--pddl <folder>', 'domains as in AMLGym, for the suite pddl')
  .option('--outside <folder>', 'has worlds/, with worlds written apart from the project, for the suite outside')
  .option('--record', 'write the figures of the trials that are run, in place of those on record')
  .parse();
const options = command.opts<Places & { only?: string[]; seeds: number; jobs: number; record?: true }>();

const suites = Object.entries(suitesAt(options));
const all = suites.flatMap(([suite, trials = {}]) =>
  Object.entries(trials).map(([world, run]) => ({ suite, name: `${suite}/${world}`, run })),
);
const skipped = suites.flatMap(([suite, trials]) => (trials ? [] : [suite]));
for (const pick of options.only ?? []) {
  if (all.some(({ suite, name }) => pick === suite || pick === name)) continue;
  const cause = skipped.includes(pick.split('/')[0])
    ? 'its place is not given'
    : `the trials are ${all.map(({ name }) => name).join(', ')}`;
  command.error(`cannot run "${pick}": ${cause}`, { exitCode: 2 });
}
const trials = all.filter(({ suite, name }) => options.only?.some((pick) => pick === suite || pick === name) ?? true);
const seeds = Array.from({ length: options.seeds }, (_, i) => FIRST_SEED + i);
const recorded = JSON.parse(readFileSync(RECORD, 'utf8')) as Results;

const jobs = trials.flatMap(({ name, run }) =>
  seeds.map((seed) => ({
    async run(): Promise<Result> {
      const start = processorSeconds();
      const figures = Object.entries(await run(seed)).map(([key, value]) => [key, Number(value.toFixed(3))] as const);
      return {
        name,
        seed,
        figures: Object.fromEntries(figures),
        remark: `${(processorSeconds() - start).toFixed(0)} s`,
      };
    },
    failed: (remark: string): Result => ({ name, seed, remark }),
  })),
);
const results: Result[] = [];
await runAll(jobs, {
  workers: options.jobs,
  patienceSeconds: PATIENCE_SECONDS,
  onResult(result) {
    results.push(result);
    console.error(
      `${result.name}, seed ${result.seed}: ${JSON.stringify(result.figures ?? 'failed')}, ${result.remark}`,
    );
    if (options.record) save({ ...recorded, ...finished() });
  },
});

const fresh = finished();
printTable(trials.map(({ name }) => ({ trial: name, now: shown(fresh[name]), 'on record': shown(recorded[name]) })));
if (!options.only && skipped.length > 0) console.log(`Not run, for want of their places: ${skipped.join(', ')}.`);
const unrecorded = options.record ? [] : trials.map(({ name }) => name).filter((name) => !(name in recorded));
if (unrecorded.length > 0) console.log(`Not on record, and so not compared: ${unrecorded.join(', ')}.`);
const faults = [
  ...results.filter(({ figures }) => !figures).map(({ name, seed, remark }) => `${name}, seed ${seed}: ${remark}`),
  ...(options.record ? [] : regressions(fresh, recorded)),
];
console.log(faults.length > 0 ? faults.join('\n') : options.record ? 'Recorded.' : 'No regression.');
if (!options.only && !options.record) {
  reportFigure('gate', { result: `${faults.length} in ${trials.length} trials`, isMet: faults.length === 0 });
  const minutes = process.uptime() / 60;
  reportFigure('gate/time', { result: `${minutes.toFixed(0)} minutes`, isMet: minutes <= 15 });
}
if (faults.length > 0) process.exitCode = 1;

/** The trials that have the figures of every seed. */
function finished(): Results {
  const runsOf = (trial: string): Figures[] =>
    results
      .filter(({ name }) => name === trial)
      .sort((a, b) => a.seed - b.seed)
      .flatMap(({ figures }) => (figures ? [figures] : []));
  const entries = trials.map(({ name }) => [name, runsOf(name)] as const);
  return Object.fromEntries(entries.filter(([, runs]) => runs.length === seeds.length));
}

/** A line for each trial, so that a change to the record reads well. */
function save(figures: Results): void {
  const lines = Object.entries(figures).map(([name, runs]) => `  ${JSON.stringify(name)}: ${JSON.stringify(runs)}`);
  writeFileSync(RECORD, `{\n${lines.join(',\n')}\n}\n`);
}

function shown(runs: readonly Figures[] | undefined): string {
  if (!runs) return 'none';
  return Object.keys(runs[0])
    .map((key) => `${key} ${runs.map((run) => run[key]).join(' ')}`)
    .join(', ');
}
