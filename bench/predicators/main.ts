import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { seconds, wholeNumber } from '../../src/cli/options.js';
import { indices } from '../../src/logic/collections.js';
import { inTurn, spread } from '../insight/runs.js';
import { median, printTable } from '../measure.js';
import { TEST_TASKS, trial, type Budget } from './trial.js';

const BUDGETS: Readonly<Record<string, Omit<Budget, 'playingSeconds'>>> = {
  cover: { options: 1000, learningSeconds: 60 },
  blocks: { options: 1000, learningSeconds: 60 },
  painting: { options: 5000 },
  tools: { options: 5000 },
};
/** predicators allows its own planner as long. */
const SECONDS_A_TASK = 10;

const options = new Command('npm run bench -- predicators')
  .option('--checkout <folder>', 'of Learning-and-Intelligent-Systems/predicators, at 5bd3f5b')
  .option('--python <program>', 'the Python that has Gymnasium', 'python3')
  .addOption(
    new Option('--environments <names...>', 'tools is held out, and runs only when named')
      .choices(Object.keys(BUDGETS))
      .default(['cover', 'blocks', 'painting']),
  )
  .option('--seeds <n>', 'runs of each environment', wholeNumber(1), 10)
  .option('--first-seed <n>', 'the seed of the first run', wholeNumber(0), 1)
  .option('--timeout <seconds>', 'for learning, and again for play, in place of the usual limits', seconds)
  .option('--theories <folder>', 'where to leave the theory of each run')
  .parse()
  .opts<{
    checkout?: string;
    python: string;
    environments: string[];
    seeds: number;
    firstSeed: number;
    timeout?: number;
    theories?: string;
  }>();

async function rowOf(checkout: string, name: string): Promise<Record<string, string>> {
  const { python, timeout, theories } = options;
  const budget: Budget = {
    options: BUDGETS[name].options,
    learningSeconds: timeout ?? BUDGETS[name].learningSeconds,
    playingSeconds: timeout ?? SECONDS_A_TASK * TEST_TASKS,
  };
  const results = await inTurn(indices(options.seeds), async (i) => {
    const seed = options.firstSeed + i;
    const result = await trial({ python, checkout, name, seed }, budget);
    console.error(`${name}, seed ${seed}: ${result.solved} solved after ${result.run.summary.steps} options`);
    if (theories) writeFileSync(join(theories, `${name}-${seed}.pl`), result.run.theory);
    return result;
  });
  const solved = results.map((result) => result.solved);
  return {
    environment: name,
    [`solved of ${TEST_TASKS}: median (least)`]: `${median(solved)} (${Math.min(...solved)})`,
    'options: mean (most)': spread(results.map(({ run }) => run.summary.steps)),
    'processor s: mean (most)': spread(
      results.map((result) => result.seconds),
      1,
    ),
  };
}

const { checkout } = options;
if (checkout) printTable(await inTurn(options.environments, (name) => rowOf(checkout, name)));
else console.log('predicators is skipped: give its folder as --checkout\n');
