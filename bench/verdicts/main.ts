// Whether `converged` can be trusted: each run's verdict, beside how right its laws are on fresh play.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { reportFigure } from '../figures/report.js';
import { outOf } from '../insight/runs.js';
import { median, printTable } from '../measure.js';
import { outsideSubjects } from './outside.js';
import { OWN_SUBJECTS } from './own.js';
import { isFalseClaim, scoreOf, told, verdictsOf, withLimits, type Limits, type Verdict } from './verdict.js';

const command = withLimits(new Command('npm run bench -- verdicts'))
  .option('--seeds <n>', 'runs of each world', wholeNumber(1), 5)
  .option('--first-seed <n>', 'the first of them', wholeNumber(0), 1)
  .option('--worlds <names...>', 'the worlds to run; a name that ends in / picks a group, such as faults/')
  .option('--quick', 'leave out the worlds whose runs take long')
  .option('--outside <folder>', 'has worlds/ and faults/worlds/, with worlds written apart from the project')
  .option('--judge <script>', 'also scores the laws of those that are deterministic and fully seen')
  .option('--against <file>', 'earlier rows: a run that converged on right laws there must do so here')
  .parse();
const options = command.opts<
  Limits & { seeds: number; firstSeed: number; worlds?: string[]; quick?: true; outside?: string; against?: string }
>();
const { outside, against } = options;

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
const seeds = Array.from({ length: options.seeds }, (_, i) => options.firstSeed + i);
const rows = await verdictsOf(
  seeds.flatMap((seed) => subjects.map((subject) => ({ subject, seed }))),
  options,
);

printTable(subjects.map(({ name }) => summaryOf(rows.filter(({ world }) => world === name))));
const isEarned = ({ stopped, right }: Verdict): boolean => stopped === 'converged' && right;
const converged = rows.filter(({ stopped }) => stopped === 'converged');
reportFigure('verdicts', {
  result: `${converged.filter(isEarned).length} of ${converged.length}, among ${rows.length} runs`,
  isMet: converged.every(isEarned),
});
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
