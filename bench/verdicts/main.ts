// Whether `converged` can be trusted: each run's verdict, beside how right its laws are on fresh play.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { runAll } from '../gate/pool.js';
import { outOf } from '../insight/runs.js';
import { median, printTable } from '../measure.js';
import { outsideSubjects } from './outside.js';
import { OWN_SUBJECTS } from './own.js';
import { isFalseClaim, least, verdictOf, type Conditions, type Verdict } from './verdict.js';

/** A run's processor time is checked between its steps. The clock ends one that is stuck in a step, however busy the machine. */
const patienceFor = (timeout: number): number => 120 + 8 * timeout;

const command = new Command('npm run bench -- verdicts')
  .option('--seeds <n>', 'runs of each world', wholeNumber(1), 5)
  .option('--first-seed <n>', 'the first of them', wholeNumber(0), 1)
  .option('--worlds <names...>', 'the worlds to run; a name that ends in / picks a group, such as faults/')
  .option('--quick', 'leave out the worlds whose runs take long')
  .option('--timeout <seconds>', 'processor time after which a run is cut', wholeNumber(1), 60)
  .option('--steps <n>', 'steps after which a run is cut', wholeNumber(1), 3000)
  .option('--jobs <n>', 'runs at a time', wholeNumber(1), 1)
  .option('--outside <folder>', 'has worlds/ and faults/worlds/, with worlds written apart from the project')
  .option('--judge <script>', 'also scores the laws of those that are deterministic and fully seen')
  .option('--build <folder>', 'a built checkout, whose agent is run in place of this one')
  .option('--json <file>', 'where to write the rows')
  .option('--against <file>', 'earlier rows: a run that converged on right laws there must do so here')
  .option('--theories <folder>', 'where to leave the theory of each run')
  .parse();
const options = command.opts<
  Omit<Conditions, 'library'> & { seeds: number; firstSeed: number; jobs: number; worlds?: string[]; quick?: true }
>();
const { outside, build, json, against } = command.opts<Partial<Record<string, string>>>();

const all = [...OWN_SUBJECTS, ...(outside ? outsideSubjects(outside) : [])];
const picks = (pick: string, name: string): boolean => (pick.endsWith('/') ? name.startsWith(pick) : name === pick);
for (const pick of options.worlds ?? []) {
  if (!all.some(({ name }) => picks(pick, name)))
    command.error(`no world "${pick}": the worlds are ${all.map(({ name }) => name).join(', ')}`, { exitCode: 2 });
}
const subjects = all.filter(
  ({ name, slow }) => (options.worlds?.some((pick) => picks(pick, name)) ?? true) && !(options.quick && slow),
);
const earlier = against ? (JSON.parse(readFileSync(against, 'utf8')) as Verdict[]) : [];
const entry = build ? pathToFileURL(resolve(build, 'dist/index.js')).href : '../../src/index.js';
const conditions = { ...options, library: (await import(entry)) as Conditions['library'] };
if (options.theories) mkdirSync(options.theories, { recursive: true });

const seeds = Array.from({ length: options.seeds }, (_, i) => options.firstSeed + i);
const jobs = seeds.flatMap((seed) =>
  subjects.map((subject) => ({
    run: () => verdictOf(subject, seed, conditions),
    failed: (error: string): Verdict => ({ world: subject.name, seed, stopped: 'failed', right: false, error }),
  })),
);
const rows: Verdict[] = [];
await runAll(jobs, {
  workers: options.jobs,
  patienceSeconds: patienceFor(options.timeout),
  onResult(row) {
    rows.push(row);
    console.error(told(row));
    if (json) writeFileSync(json, `[\n${rows.map((each) => JSON.stringify(each)).join(',\n')}\n]\n`);
  },
});

printTable(subjects.map(({ name }) => summaryOf(rows.filter(({ world }) => world === name))));
const isEarned = ({ stopped, right }: Verdict): boolean => stopped === 'converged' && right;
const wasEarned = ({ world, seed }: Verdict): boolean =>
  earlier.some((old) => old.world === world && old.seed === seed && isEarned(old));
const faults = {
  'Converged on wrong laws': rows.filter(isFalseClaim),
  'No longer converged on right laws': rows.filter((row) => wasEarned(row) && !isEarned(row)),
  Failed: rows.filter(({ error }) => error),
};
for (const [title, some] of Object.entries(faults).filter(([, some]) => some.length > 0)) {
  console.log(`${title}: ${some.length} of ${rows.length} runs\n${some.map((row) => `  ${told(row)}\n`).join('')}`);
  process.exitCode = 1;
}

function scoreOf(row: Verdict): number {
  return row.error ? 0 : (row.play ?? Math.min(least(row), row.outside ?? 1));
}

function told(row: Verdict): string {
  const score = `${row.play === undefined ? 'laws' : 'play'} ${scoreOf(row).toFixed(3)}`;
  return `${row.world}, seed ${row.seed}: ${row.error ?? `${row.stopped} after ${row.steps} steps, ${score}`}`;
}

function summaryOf(runs: readonly Verdict[]): Record<string, string | number> {
  const stops = runs.map(({ stopped }) => stopped);
  const rewards = runs.flatMap((run) => run.rewards ?? []);
  return {
    world: runs[0].world,
    stopped: [...new Set(stops)].map((stop) => `${stops.filter((each) => each === stop).length} ${stop}`).join(', '),
    right: outOf(runs, ({ right }) => right),
    'converged, wrong': runs.filter(isFalseClaim).length,
    'least share': Math.min(...runs.map(scoreOf)).toFixed(3),
    'least of rewards': rewards.length > 0 ? Math.min(...rewards).toFixed(3) : '',
    'median steps': median(runs.map(({ steps = 0 }) => steps)),
  };
}
