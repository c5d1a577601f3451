import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { CURIOSITIES, type Settings } from '../../agent/adc/settings.js';
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { readText } from '../../runs/files.js';
import { METHOD_NAMES, type MethodName } from '../../runs/methods/method.js';
import { listed } from '../../views/words.js';
import { exampleFile, examples, FIRST_RUN } from '../help.js';
import { interruptibly } from '../interruption.js';
import { readOptionsOf, withLog, type LogFlags } from '../log-options.js';
import { namedValues, notEmpty, oneOf, seconds, seed, wholeNumber } from '../options.js';
import { say, showProgress, tickProgress, warn } from '../progress.js';
import type { DiscoverJob, DiscoverOutcome } from '../workers/discover.js';
import { outsideWorldOf, withWorld, worldOf, type WorldOptions } from '../world-options.js';

/** After a stop. A table is parsed in one call, before there is anything to save. A slow disk must not cost the results. */
const GRACE_MILLISECONDS = { reading: 1000, saving: 60_000 };

/** The settings that have a `--no-` switch of their own. */
const SWITCHES = ['invention', 'concepts', 'refinement', 'sharing', 'biasedActions', 'skills'] as const;

interface Options extends WorldOptions, LogFlags, Record<(typeof SWITCHES)[number], boolean> {
  readonly out?: string;
  readonly seed?: number;
  readonly method?: MethodName;
  readonly episodes?: number;
  readonly steps?: number;
  readonly timeout?: number;
  readonly from?: string;
  readonly resume?: boolean;
  readonly set?: Record<string, unknown>;
  readonly json?: boolean;
  readonly states?: string;
  readonly curiosity?: Settings['curiosity'];
}

export function addDiscoverCommand(program: Command): void {
  const command = program
    .command('discover')
    .description('put an agent into a world, and write down what it learns')
    .option('--out <folder>', 'the run folder; no run is overwritten (default: runs/WORLD-N)', notEmpty)
    .option('--resume', 'continue the run in --out, or start it if there is none')
    .option('--from <run>', 'start from what an earlier run learned', notEmpty)
    .option('--seed <n>', 'the same seed gives the same run (default: 1)', seed)
    .option(
      '--episodes <n>',
      'run exactly this many episodes in total (default: until it converges or stalls)',
      wholeNumber(1),
    )
    .option('--steps <n>', 'run exactly this many steps in total', wholeNumber(1))
    .option('--timeout <seconds>', 'stop by then, and save what it has learned', seconds)
    .option('--method <name>', `${listed(METHOD_NAMES, 'or')} (default: insight)`, oneOf(METHOD_NAMES))
    .option('--set <name=value>', 'change a setting of the method, such as lambda=0; may be repeated', namedValues)
    .option('--json', "print the run's summary and folder as JSON");
  withLog(withWorld(command))
    .optionsGroup('Parts of insight:')
    .option('--no-invention', 'invent no concepts')
    .optionsGroup('Parts of adc, each of which implies it:')
    .option('--states <file>', 'Prolog that defines state/1, in place of learned states')
    .option('--curiosity <kind>', `${listed(CURIOSITIES, 'or')} (default: asymmetric)`, oneOf(CURIOSITIES))
    .option('--no-concepts', 'form no concepts')
    .option('--no-refinement', 'start a refined state from nothing, not from the state that it came from')
    .option('--no-sharing', 'share no values between states through their concepts')
    .option('--no-biased-actions', 'act at random where no state is recognised')
    .option('--no-skills', 'neither learn nor use skills')
    .addHelpText('after', () => examples(FIRST_RUN, `wundt discover --exec "node ${exampleFile('locks.mjs')}"`))
    .action(run);
}

async function run(world: string | undefined, options: Options): Promise<void> {
  const { log, timeout, encoding, states } = options;
  const reading = readOptionsOf(options);
  if (log !== undefined) checkLogOptions(world, options);
  const switchedOff = SWITCHES.filter((name) => !options[name]).map((name) => [name, false] as const);
  const job: DiscoverJob = {
    ...(log === undefined ? { source: worldOf(world, options) } : { log, reading }),
    options: {
      ...options,
      out: options.out ?? true,
      settings: { curiosity: options.curiosity, ...Object.fromEntries(switchedOff), ...options.set },
      states: states === undefined ? undefined : readText(states, encoding),
      statesFile: states,
    },
    // It counts from the start of the process.
    deadline: timeout && performance.timeOrigin + 1000 * timeout,
  };
  const outcome = await interruptibly((signal) => inWorker(job, signal));
  if (outcome && 'failure' in outcome) throw new WorldError(outcome.failure);
  if (!outcome || 'early' in outcome) return say(outcome?.early ?? 'Stopped before there was a result.');
  const { account, summary, folder } = outcome;
  const text = `${account}\n\nSaved in ${folder}: read theory.pl, or open report.html.`;
  console.log(options.json ? JSON.stringify({ ...summary, folder }) : text);
  if (summary.stopped === 'budget' && (options.episodes ?? options.steps ?? log) === undefined) {
    warn(`it did not converge. To go on, resume it${timeout ? '' : ' with a larger number of --steps'}`);
  }
}

function checkLogOptions(world: string | undefined, options: Options): void {
  if (world ?? outsideWorldOf(options)) throw new InputError('give a world or --log, not both');
  if (options.bare) throw new InputError('--bare is for a built-in world, and does not go with --log');
  if (options.steps ?? options.episodes ?? options.resume)
    throw new InputError('a log is read whole, so --steps, --episodes and --resume do not go with --log');
  // Beside a large table, V8 would let three times as much garbage pile up before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
}

/** A revision never yields, so only another thread can hear Ctrl-C and tell the time. */
async function inWorker(job: DiscoverJob, signal: AbortSignal): Promise<DiscoverOutcome | undefined> {
  const { runJob } = await import('../../tools/job.js');
  let progress: string | undefined;
  const stopTicking = tickProgress(() => progress ?? 'starting');
  try {
    const { result } = await runJob<DiscoverOutcome>(new URL('../workers/discover.js', import.meta.url), job, {
      signal,
      timeoutMilliseconds: job.deadline && job.deadline - Date.now(),
      graceMilliseconds: () => GRACE_MILLISECONDS[progress === undefined && 'log' in job ? 'reading' : 'saving'],
      onProgress: (text) => showProgress((progress = text)),
      onWarning: warn,
    });
    return result;
  } finally {
    stopTicking();
  }
}
