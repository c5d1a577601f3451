import type { Command } from 'commander';
import { WorldError } from '../../agent/world.js';
import type { Performance } from '../../runs/act.js';
import { examples, FIRST_RUN } from '../help.js';
import { interruptibly } from '../interruption.js';
import { seed, wholeNumber } from '../options.js';
import { clearProgress, say, showProgress, warn } from '../progress.js';
import type { ActJob, ActOutcome } from '../workers/act.js';
import { withWorld, worldOf, type WorldOptions } from '../world-options.js';

/** After Ctrl-C. A world's program has a second to leave, and another after it is told to. */
const GRACE_MILLISECONDS = 2500;

interface Options extends WorldOptions {
  readonly episodes?: number;
  readonly seed?: number;
  readonly show?: boolean;
  readonly json?: boolean;
}

export function addActCommand(program: Command): void {
  const command = program
    .command('act')
    .description('play with what a run learned, on starts that it has not seen')
    .argument('<run>', 'a run folder')
    .option('--episodes <n>', 'how many to play (default: 100, or 1 with --show)', wholeNumber(1))
    .option('--seed <n>', 'chooses the starts (default: 1)', seed)
    .option('--show', 'print each step: the action, why it was chosen, and what came of it')
    .option('--json', 'print the result as JSON');
  withWorld(command)
    .addHelpText('after', examples(FIRST_RUN, 'wundt act first tool --episodes 5', 'wundt act first tool --show'))
    .action(run);
}

async function run(folder: string, world: string | undefined, options: Options): Promise<void> {
  const { show, json } = options;
  const episodes = options.episodes ?? (show ? 1 : undefined);
  const job: ActJob = {
    folder,
    source: worldOf(world, options),
    options: { episodes, seed: options.seed, bare: options.bare },
    show,
    json,
  };
  const outcome = await interruptibly((signal) => inWorker(job, signal));
  if (!outcome) return say('Interrupted before there was a result.');
  if ('failure' in outcome) throw new WorldError(outcome.failure);
  console.log(json ? JSON.stringify(outcome) : performanceText(outcome));
}

/** A search never yields, so only another thread can hear Ctrl-C. */
async function inWorker(job: ActJob, signal: AbortSignal): Promise<ActOutcome> {
  const { runJob } = await import('../../tools/job.js');
  const { result } = await runJob<ActOutcome>(new URL('../workers/act.js', import.meta.url), job, {
    signal,
    graceMilliseconds: GRACE_MILLISECONDS,
    onProgress: showProgress,
    onOutput(text) {
      clearProgress();
      console.log(text);
    },
    onWarning: warn,
  });
  return result;
}

function performanceText({ solved, episodes, meanSteps, meanReward }: Performance): string {
  return `Solved ${solved} of ${episodes} episodes. Mean steps: ${meanSteps.toFixed(2)}. Mean reward: ${meanReward.toFixed(2)}.`;
}
