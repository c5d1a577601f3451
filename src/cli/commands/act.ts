import type { Command } from 'commander';
import { optimiseLess } from '../../runs/compiler-flags.js';
import { examples, FIRST_RUN } from '../help.js';
import { interruptibly } from '../interruption.js';
import { seed, wholeNumber } from '../options.js';
import { showProgress, warn } from '../progress.js';
import { withWorld, worldOf, type WorldOptions } from '../world-options.js';

interface Options extends WorldOptions {
  readonly episodes?: number;
  readonly seed?: number;
  readonly json?: boolean;
}

export function addActCommand(program: Command): void {
  const command = program
    .command('act')
    .description('play with what a run learned, on starts that it has not seen')
    .argument('<run>', 'a run folder')
    .option('--episodes <n>', 'how many to play (default: 100)', wholeNumber(1))
    .option('--seed <n>', 'chooses the starts (default: 1)', seed)
    .option('--json', 'print the result as JSON');
  withWorld(command).addHelpText('after', examples(FIRST_RUN, 'wundt act first tool --episodes 5')).action(run);
}

async function run(folder: string, world: string | undefined, options: Options): Promise<void> {
  const source = worldOf(world, options);
  const { act } = await import('../../runs/act.js');
  optimiseLess();
  const result = await interruptibly((signal) =>
    act(folder, source, {
      ...options,
      signal,
      onWarning: warn,
      onProgress: (episodes) => showProgress(`playing  episode ${episodes}`),
    }),
  );
  if (!result) return;
  const { solved, episodes, meanSteps, meanReward } = result;
  const text = `Solved ${solved} of ${episodes} episodes. Mean steps: ${meanSteps.toFixed(2)}. Mean reward: ${meanReward.toFixed(2)}.`;
  console.log(options.json ? JSON.stringify(result) : text);
}
