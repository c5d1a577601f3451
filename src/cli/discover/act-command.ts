import type { Command } from 'commander';
import { wholeNumber } from '../options.js';
import { interruptibly, sourceOf, withWorld, type WorldOptions } from './world-options.js';

interface Options extends WorldOptions {
  readonly episodes?: number;
  readonly seed?: number;
  readonly json?: boolean;
}

export function addActCommand(program: Command): void {
  withWorld(program.command('act').argument('<run>', 'a run folder'))
    .description('play with what a run learned, on starts that it has not seen')
    .option('--episodes <n>', 'how many to play (default: 100)', wholeNumber(1))
    .option('--seed <n>', 'chooses the starts (default: 1)', wholeNumber(0))
    .option('--json', 'print the result as JSON')
    .addHelpText('after', '\nExample:\n  wundt discover stability --out first && wundt act first stability')
    .action(run);
}

async function run(folder: string, world: string | undefined, options: Options): Promise<void> {
  const source = sourceOf(world, options);
  const { act } = await import('../../runs/act.js');
  const result = await interruptibly((signal, line) =>
    act(folder, source, { ...options, signal, onProgress: (episodes) => line.show(`playing  episode ${episodes}`) }),
  );
  if (!result) return;
  const { solved, episodes, meanSteps, meanReward } = result;
  const text = `Solved ${solved} of ${episodes} episodes. Mean steps: ${meanSteps.toFixed(2)}. Mean reward: ${meanReward.toFixed(2)}.`;
  console.log(options.json ? JSON.stringify(result) : text);
}
