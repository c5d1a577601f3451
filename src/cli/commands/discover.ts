import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { CURIOSITIES, type Settings } from '../../agent/adc/settings.js';
import { InputError } from '../../logic/input-error.js';
import { optimiseLess } from '../../runs/compiler-flags.js';
import type { DiscoverOptions } from '../../runs/discover.js';
import type { Progress, Run } from '../../runs/discovery.js';
import { readText } from '../../runs/files.js';
import { METHOD_NAMES, type MethodName } from '../../runs/methods/method.js';
import { listed } from '../../views/words.js';
import { exampleFile, examples, FIRST_RUN } from '../help.js';
import { interruptibly } from '../interruption.js';
import { namedValues, notEmpty, oneOf, seed, wholeNumber } from '../options.js';
import { showProgress, warn } from '../progress.js';
import { outsideWorldOf, withWorld, worldOf, type WorldOptions } from '../world-options.js';

/** The settings that have a `--no-` switch of their own. */
const SWITCHES = ['invention', 'concepts', 'refinement', 'sharing', 'biasedActions', 'skills'] as const;

interface Options extends WorldOptions, Record<(typeof SWITCHES)[number], boolean> {
  readonly out?: string;
  readonly seed?: number;
  readonly method?: MethodName;
  readonly episodes?: number;
  readonly steps?: number;
  readonly from?: string;
  readonly resume?: boolean;
  readonly set?: Record<string, unknown>;
  readonly json?: boolean;
  readonly log?: string;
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
    .option('--episodes <n>', 'run exactly this many episodes in total (default: until it converges)', wholeNumber(1))
    .option('--steps <n>', 'run exactly this many steps in total', wholeNumber(1))
    .option('--method <name>', `${listed(METHOD_NAMES, 'or')} (default: insight)`, oneOf(METHOD_NAMES))
    .option('--set <name=value>', 'change a setting of the method, such as lambda=0; may be repeated', namedValues)
    .option('--json', "print the run's summary and folder as JSON");
  withWorld(command)
    .option('--log <file>', 'recorded experience, as JSON lines or CSV')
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

type Start = (options: DiscoverOptions) => Promise<Run>;

async function run(world: string | undefined, options: Options): Promise<void> {
  const start = await (options.log === undefined ? inWorld(world, options) : fromLog(options.log, world, options));
  optimiseLess();
  const switchedOff = SWITCHES.filter((name) => !options[name]).map((name) => [name, false] as const);
  const result = await interruptibly((signal) =>
    start({
      ...options,
      out: options.out ?? true,
      settings: { curiosity: options.curiosity, ...Object.fromEntries(switchedOff), ...options.set },
      states: options.states === undefined ? undefined : readText(options.states),
      statesFile: options.states,
      signal,
      onProgress: (progress) => showProgress(progressText(progress)),
      onWarning: warn,
    }),
  );
  if (!result) return;
  const { account, summary, folder } = result;
  const text = `${account}\n\nSaved in ${folder}: read theory.pl, or open report.html.`;
  console.log(options.json ? JSON.stringify({ ...summary, folder }) : text);
  if (summary.stopped === 'budget' && (options.episodes ?? options.steps ?? options.log) === undefined) {
    warn('it did not converge. To go on, resume it with a larger number of --steps');
  }
}

async function inWorld(world: string | undefined, options: Options): Promise<Start> {
  const source = worldOf(world, options);
  const { discover } = await import('../../runs/discover.js');
  return (given) => discover(source, given);
}

async function fromLog(file: string, world: string | undefined, options: Options): Promise<Start> {
  if (world ?? outsideWorldOf(options)) throw new InputError('give a world or --log, not both');
  if (options.steps ?? options.episodes ?? options.resume)
    throw new InputError('a log is read whole, so --steps, --episodes and --resume do not go with --log');
  // Beside a large table, V8 would let three times as much garbage pile up before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
  const { discoverFromLog } = await import('../../runs/logs/discover-from-log.js');
  return (given) => discoverFromLog(file, given);
}

function progressText({ episodes, steps, onTrial, ...found }: Progress): string {
  const counts = Object.entries(found).flatMap(([name, count]) => (count ? [`  ${name} ${count}`] : []));
  return `${onTrial ? 'testing ' : 'learning'}  episode ${episodes}  step ${steps}${counts.join('')}`;
}
