import { Command, Option } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { mean } from '../../src/logic/sums.js';
import { median, printTable } from '../measure.js';
import { bags } from './bags.js';
import { CONTROL, controlled } from './control.js';
import { logs } from './logs.js';
import { Gym, MOST_STEPS } from './trials.js';

const MINIGRID = [
  { level: 'DoorKey-8x8', steps: 5000, larger: 'DoorKey-16x16' },
  ...['Unlock', 'UnlockPickup', 'KeyCorridorS3R3', 'MultiRoom-N4-S5'].map((level) => ({
    level,
    steps: MOST_STEPS,
    larger: '',
  })),
];
/** Blackjack is a game of chance, so its return takes many episodes to measure. */
const HANDS = 5000;
const PARTS = {
  taxi,
  lake: () => lake('FrozenLake-v1', 1000),
  'large-lake': () => lake('FrozenLake8x8-v1', 200),
  minigrid,
  control: () => control(),
  noisy: () => control(0.01),
  blackjack,
  logs: () => logs(options.logSteps),
  bags: () => bags(options.bagMegabytes),
};

const options = new Command('npm run bench -- gym')
  .option('--python <program>', 'the Python that has Gymnasium, and perhaps MiniGrid', 'python3')
  .option('--seeds <n>', 'runs of each environment', wholeNumber(1), 10)
  .option('--episodes <n>', 'fresh episodes for each run of MiniGrid', wholeNumber(1), 100)
  .option('--control-episodes <n>', 'the same for control', wholeNumber(1), 10)
  .option('--environments <ids...>', 'those to control', Object.keys(CONTROL))
  .option('--first-seed <n>', 'the seed of the first run', wholeNumber(0), 1)
  .option('--log-steps <n>', 'the length of each log', wholeNumber(1000), 1_000_000)
  .option('--bag-megabytes <n>', 'the size of each bag', wholeNumber(10), 1000)
  .option('--verbose', 'print each run too')
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .parse()
  .opts<{
    python: string;
    seeds: number;
    episodes: number;
    controlEpisodes: number;
    environments: string[];
    firstSeed: number;
    logSteps: number;
    bagMegabytes: number;
    verbose?: boolean;
    only?: string[];
  }>();
const gym = new Gym(options.python);
for (const [name, part] of Object.entries(PARTS)) {
  if (options.only && !options.only.includes(name)) continue;
  const lack = ['logs', 'bags'].includes(name)
    ? undefined
    : await gym.lack(name === 'minigrid' ? levelId('Unlock') : 'FrozenLake-v1');
  if (lack) console.log(`${name} is skipped: ${lack}\n`);
  else await part();
}

/** Each measure's median over the seeds, and its range. */
async function overSeeds(measure: (seed: number) => Promise<Record<string, number>>): Promise<Record<string, string>> {
  const runs: Record<string, number>[] = [];
  for (let seed = options.firstSeed; seed < options.firstSeed + options.seeds; seed++) {
    runs.push(await measure(seed));
    if (options.verbose) console.error(`seed ${seed}: ${JSON.stringify(runs.at(-1))}`);
  }
  const rounded = (value: number): number =>
    Math.abs(value) < 10 ? Number(value.toPrecision(2)) : Math.round(value * 10) / 10;
  const spread = (values: number[]): string =>
    `${rounded(median(values))} (${rounded(Math.min(...values))} to ${rounded(Math.max(...values))})`;
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, spread(runs.map((run) => run[key]))]));
}

async function taxi(): Promise<void> {
  const rows = [];
  for (const id of ['Taxi-v3', 'CliffWalking-v1']) {
    const figures = await overSeeds(async (seed) => {
      const { run, optimal } = await gym.optimality(id, seed);
      return { steps: run.summary.steps, 'optimal %': 100 * optimal, 'processor s': run.seconds };
    });
    rows.push({ environment: id, ...figures });
  }
  printTable(rows);
}

async function lake(id: string, episodes: number): Promise<void> {
  const figures = await overSeeds(async (seed) => {
    const { run, success, optimum } = await gym.success(id, seed, episodes);
    return {
      steps: run.summary.steps,
      'success %': 100 * success,
      'optimum %': 100 * optimum,
      'processor s': run.seconds,
    };
  });
  printTable([{ environment: id, ...figures }]);
}

async function minigrid(): Promise<void> {
  for (const { level, steps, larger } of MINIGRID) {
    const figures = await overSeeds(async (seed) => {
      const run = await gym.learn(levelId(level), seed, steps);
      const solved = async (where: string, count: number): Promise<number> =>
        100 * mean((await gym.play(run, levelId(where), count)).map(({ reward }) => Number(reward > 0)));
      return {
        steps: run.summary.steps,
        'solved %': await solved(level, options.episodes),
        ...(larger ? { [`${larger} %`]: await solved(larger, Math.ceil(options.episodes / 2)) } : {}),
        'processor s': run.seconds,
      };
    });
    printTable([{ level, ...figures }]);
  }
}

async function control(noise?: number): Promise<void> {
  for (const id of options.environments) {
    const lack = await gym.lack(id);
    const trial = { gym: id, python: options.python, episodes: options.controlEpisodes, noise };
    if (lack) console.log(`${id} is skipped: ${lack}\n`);
    else printTable([{ environment: id, ...(await overSeeds((seed) => controlled(trial, seed))) }]);
  }
}

async function blackjack(): Promise<void> {
  const figures = await overSeeds(async (seed) => {
    const run = await gym.learn('Blackjack-v1', seed, Infinity);
    const episodes = await gym.play(run, 'Blackjack-v1', HANDS);
    return { steps: run.summary.steps, return: mean(episodes.map(({ reward }) => reward)), 'processor s': run.seconds };
  });
  printTable([figures]);
}

function levelId(level: string): string {
  return `MiniGrid-${level}-v0`;
}
