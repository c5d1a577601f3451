import { join, parse } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { ExperimentOptions } from '../../runs/experiment/experiment.js';
import type { Failed, Labels } from '../../views/experiment/results.js';
import { counted, listed } from '../../views/words.js';
import { EXIT } from '../exit-status.js';
import { exampleFile, examples } from '../help.js';
import { interruptibly } from '../interruption.js';
import { notEmpty, seconds, wholeNumber } from '../options.js';
import { say, showProgress, warn } from '../progress.js';

const BAR_WIDTH = 30;

type Options = Pick<ExperimentOptions, 'out' | 'seeds' | 'workers' | 'shard' | 'recheck'> & {
  readonly timeout?: number;
};

export function addExperimentCommand(program: Command): void {
  program
    .command('experiment')
    .description('run worlds, settings and seeds on all cores, and compare the results')
    .argument('<file>', 'JSON that names worlds, variants and seeds, or "paper" for those of the ADC paper')
    .option('--out <folder>', 'where results go; its runs are kept unless stale (default: runs/NAME)', notEmpty)
    .option('--seeds <n>', "use seeds 1 to N, in place of the file's", wholeNumber(1))
    .option('--workers <n>', 'runs at a time (default: one for each core)', wholeNumber(1))
    .option('--shard <i/n>', 'do only share I of N, counted from 1; all shares write into one folder', shardOf)
    .option('--timeout <seconds>', 'a run that takes longer counts as failed (default: 3600)', seconds)
    .option('--no-recheck', 'keep runs on record without asking whether their program still answers as it did')
    .addHelpText('after', () => examples(`wundt experiment ${exampleFile('methods.jsonc')}`))
    .action(run);
}

async function run(
  file: string,
  { out = join('runs', parse(file).name), timeout, ...options }: Options,
): Promise<void> {
  const { experiment } = await import('../../runs/experiment/experiment.js');
  const result = await interruptibly((signal) =>
    experiment(file, {
      ...options,
      out,
      timeoutSeconds: timeout,
      signal,
      onWarning: warn,
      onProgress({ done, total, run }) {
        if (run?.stopped === 'failed') say(failureText(run));
        const filled = Math.floor((BAR_WIDTH * done) / (total || 1));
        showProgress(`${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')}  ${done} of ${counted(total, 'run')}`);
      },
    }),
  );
  if (!result) return;
  const { runs, total, missing, kept, files } = result;
  const failed = runs.filter(({ stopped }) => stopped === 'failed').length;
  if (missing === 0) {
    process.stdout.write(files['results.md']);
    const earlier = kept > 0 ? ` Of ${counted(runs.length, 'run')}, it already held ${kept}.` : '';
    console.error(`\nSaved in ${out}: ${listed(Object.keys(files))}.${earlier}`);
  } else {
    const next = process.exitCode ? 'The same command continues it' : 'The last shard to finish writes the results';
    console.error(`${out} holds ${total - missing} of ${counted(total, 'run')}. ${next}.`);
  }
  if (failed === 0) return;
  warn(`the means leave out ${counted(failed, 'failed run')}, which the same command tries again`);
  process.exitCode ??= EXIT.worldFailed;
}

function failureText({ world, variant, seed, error }: Labels & Failed): string {
  return `failed: ${world}, ${variant}, seed ${seed}: ${error}`;
}

function shardOf(text: string): Options['shard'] {
  const [index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Expected I/N, such as 2/8, with I from 1 to N.');
}
