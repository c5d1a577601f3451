// Learns PDDL domains with their operators hidden, and solves their larger problems.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { mean } from '../../src/logic/sums.js';
import { pddlWorld } from '../../src/runs/pddl-files.js';
import { allOf, reportFigure } from '../figures/report.js';
import { folderOf } from '../learn/process.js';
import { median, printTable } from '../measure.js';
import { probabilisticIn, ratesAndPlay } from './chances.js';
import { familiesIn, foldersIn } from './collection.js';
import { fitOf, FITS } from './competition.js';
import { DRAWN, drawnIn, judged, LEAST_RIGHT } from './drawn.js';
import { examOf } from './exam.js';
import { tryOutside } from './outside.js';
import { learn, MOST_STEPS, passes, play, RIGHT_SHARE, type Trial } from './trial.js';
import { agreementOn } from './validator.js';

const SOLVED_SHARE = 0.9;
/** The published actions of OLAM, on its own problems. */
const OLAM_STEPS: Readonly<Record<string, number>> = { blocksworld: 20, miconic: 22, depots: 61, sokoban: 205 };

const flags = new Command('npm run bench -- pddl')
  .option('--data <folder>', 'a folder for each domain, with domain.pddl, learning/ and solving/, as in AMLGym')
  .option('--ipc <folder>', 'a folder for each domain, as in downward-benchmarks')
  .option('--downward <folder>', 'with --ipc, a checkout of Fast Downward, whose translator gets the exports')
  .option('--unfold', 'with --downward, exports with the invented predicates written out')
  .option('--validator <program>', "with --ipc, VAL's Validate, with which the simulator must agree")
  .option('--draw <seed>', `with --ipc, learns ${DRAWN} domains that this seed draws`, Number)
  .option('--pddlgym <folder>', "PDDLGym's folder of PDDL, whose probabilistic domains are learned")
  .option('--runs <folder>', 'with --ipc or --pddlgym, keeps the runs, and uses those that it holds')
  .option('--seconds <n>', 'with --ipc or --pddlgym, the time limit of each run', Number, 600)
  .option('--only <domains...>', 'run only these')
  .option('--seeds <n>', 'runs of each domain', Number, 10)
  .option('--played <n>', 'how many of those runs go on to solve the problems', Number, 10)
  .option(
    '--planner <command>',
    "a shell command that writes a plan for $DOMAIN and $PROBLEM to $PLAN; it gets the first run's export",
  )
  .option('--verbose', 'a line for each run, with what it got wrong')
  .parse()
  .opts<{
    data?: string;
    ipc?: string;
    downward?: string;
    unfold?: boolean;
    validator?: string;
    draw?: number;
    pddlgym?: string;
    runs?: string;
    seconds: number;
    only?: string[];
    seeds: number;
    played: number;
    planner?: string;
    verbose?: boolean;
  }>();

const { ipc, downward, validator, draw, pddlgym, seconds, runs = folderOf({}) } = flags;
if (ipc && downward) {
  const fits = await table(familiesIn(ipc), (name) =>
    fitOf(join(ipc, name), { downward, runs, seconds, unfold: flags.unfold }),
  );
  tally(
    fits.flatMap(({ verdict }) => (verdict === '-' ? [] : verdict === FITS)),
    'pddl/exports',
  );
} else if (ipc && validator) {
  const rows = await table(foldersIn(ipc), (name) => agreementOn(join(ipc, name), validator));
  tally(
    rows.map(({ refused }) => refused === ''),
    'pddl/read',
  );
  tally(
    rows.map(({ differences }) => differences === ''),
    'pddl/validated',
  );
} else if (ipc && draw !== undefined) {
  const rows = await table(drawnIn(ipc, draw), (name) => judged(join(ipc, name), runs, seconds));
  tally(
    rows.map(({ laws }) => laws === 'right'),
    'pddl/drawn',
    LEAST_RIGHT,
  );
} else if (pddlgym) {
  const rows = await table(probabilisticIn(pddlgym), (name) => ratesAndPlay(join(pddlgym, name), runs, seconds));
  tally(
    rows.map(({ rates }) => rates === 'met'),
    'pddl/rates',
  );
  tally(
    rows.map(({ play }) => play === 'met'),
    'pddl/play',
  );
} else if (flags.data === undefined)
  console.log('The PDDL benchmark needs --data, --pddlgym, or --ipc with --downward, --validator or --draw.\n');
else {
  const domains = readdirSync(flags.data, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const rows = [];
  for (const name of flags.only ?? domains.map(({ name }) => name))
    rows.push(await measure(name, join(flags.data, name)));
  printTable(rows);
  reportFigure(
    'pddl/amlgym',
    allOf(rows, ({ target }) => target === 'met'),
  );
  const known = rows.filter(({ domain }) => domain in OLAM_STEPS);
  if (known.length > 0)
    reportFigure('pddl/olam', {
      result: known.map((row) => `${row.domain} ${row['steps to right']}`).join(', '),
      peer: `OLAM ${known.map((row) => row.OLAM).join(', ')}`,
      isMet: known.every((row) => 2 * Number(row['steps to right']) <= Number(row.OLAM)),
    });
  console.log(
    `Medians. Targets: within ${MOST_STEPS} steps, ${RIGHT_SHARE} right for every operator and for inapplicable actions,\n` +
      `${SOLVED_SHARE} solved, and no outside plan that fails in the true domain.`,
  );
}

async function table<Row extends Record<keyof Row, string | number>>(
  names: readonly string[],
  rowOf: (name: string) => Row | Promise<Row>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of flags.only ?? names) {
    rows.push(await rowOf(name));
    if (flags.verbose) console.error(Object.values(rows.at(-1)!).join(' | '));
  }
  printTable(rows);
  return rows;
}

function tally(verdicts: readonly boolean[], id: string, target = verdicts.length): void {
  const count = verdicts.filter(Boolean).length;
  reportFigure(id, { result: `${count} of ${verdicts.length}`, isMet: count >= target });
  if (count < target) process.exitCode = 1;
}

async function measure(name: string, folder: string): Promise<Record<string, string | number>> {
  const [domain, problems] = [join(folder, 'domain.pddl'), join(folder, 'solving')];
  const [learning, solving] = [join(folder, 'learning'), problems].map((each) => pddlWorld({ pddl: [domain, each] }));
  const exam = examOf(solving);
  const examined = new Set(exam.filter(({ after }) => after).map(({ action }) => action[0]));
  const [trials, solved] = [[] as Trial[], [] as number[]];
  for (let seed = 1; seed <= flags.seeds; seed++) {
    const trial = await learn(learning, exam, seed);
    trials.push(trial);
    if (seed <= flags.played) solved.push(await play(solving, trial.knowledge, seed));
    const { stepsToRight, steps, processorSeconds, mistakes } = trial;
    if (flags.verbose) console.error(name, seed, stepsToRight, steps, processorSeconds, solved[seed - 1], ...mistakes);
  }
  const { planner } = flags;
  const verdicts = planner
    ? readdirSync(problems).map((file) => tryOutside(planner, trials[0].exported, domain, join(problems, file)))
    : [];
  const count = (wanted: string): number => verdicts.filter((verdict) => verdict === wanted).length;
  const middle = (field: 'applicable' | 'inapplicable' | 'steps' | 'stepsToRight' | 'processorSeconds'): number =>
    median(trials.map((trial) => trial[field]));
  const isMet =
    middle('stepsToRight') <= MOST_STEPS &&
    examined.size === solving.domain.operators.length &&
    (solved.length === 0 || median(solved) >= SOLVED_SHARE) &&
    count('invalid') === 0;
  if (!isMet) process.exitCode = 1;
  return {
    domain: name,
    'operators examined': `${examined.size}/${solving.domain.operators.length}`,
    'steps to right': middle('stepsToRight'),
    OLAM: OLAM_STEPS[name] ?? '-',
    'steps in all': middle('steps'),
    'worst operator': middle('applicable').toFixed(3),
    inapplicable: middle('inapplicable').toFixed(3),
    'runs right': `${trials.filter(passes).length}/${trials.length}`,
    'solved (mean)': solved.length > 0 ? `${median(solved).toFixed(2)} (${mean(solved).toFixed(2)})` : '-',
    'outside: valid, invalid, none': planner ? ['valid', 'invalid', 'no plan'].map(count).join(', ') : '-',
    'processor s': middle('processorSeconds').toFixed(1),
    target: isMet ? 'met' : 'MISSED',
  };
}
