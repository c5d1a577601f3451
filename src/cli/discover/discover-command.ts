import { setFlagsFromString } from 'node:v8';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CURIOSITIES, type Settings } from '../../agent/adc/settings.js';
import { InputError } from '../../logic/input-error.js';
import type { DiscoverOptions } from '../../runs/discover.js';
import type { Progress, Run } from '../../runs/discovery.js';
import { readText } from '../../runs/files.js';
import { METHOD_NAMES, type MethodName } from '../../runs/methods/method.js';
import { wholeNumber } from '../options.js';
import { interruptibly, namesWorld, sourceOf, withWorld, type WorldOptions } from './world-options.js';

/** The settings that have a `--no-` switch of their own. */
const SWITCHES = ['invention', 'concepts', 'refinement', 'sharing', 'biasedActions', 'skills'] as const;

type Options = WorldOptions &
  Record<(typeof SWITCHES)[number], boolean> & {
    out?: string;
    seed?: number;
    method?: MethodName;
    episodes?: number;
    steps?: number;
    from?: string;
    resume?: boolean;
    log?: string;
    states?: string;
    curiosity?: Settings['curiosity'];
    set?: Record<string, unknown>;
  };

export function addDiscoverCommand(program: Command): void {
  withWorld(program.command('discover'))
    .description('put an agent into a world, and write down what it learns')
    .option('--log <file>', 'recorded experience, as JSON lines or CSV, in place of a world')
    .option('--out <folder>', 'the run folder, which is never overwritten (default: runs/WORLD-1, or the next free)')
    .option('--seed <n>', 'the same seed gives the same run (default: 1)', wholeNumber(0))
    .addOption(
      new Option('--method <name>', 'how it learns (default: insight, unless an option or run is of adc)').choices(
        METHOD_NAMES,
      ),
    )
    .option('--episodes <n>', 'run exactly this many episodes in total, not until it converges', wholeNumber(1))
    .option('--steps <n>', 'run exactly this many steps in total', wholeNumber(1))
    .option('--from <run>', 'start from what an earlier run learned')
    .option('--resume', 'continue the run in --out, or start it if there is none')
    .option('--set <name=value>', 'change a setting of the method, such as lambda=0; may be repeated', addSetting)
    .optionsGroup('Parts of insight:')
    .option('--no-invention', 'invent no concepts')
    .optionsGroup('Parts of adc, each of which implies it:')
    .option('--states <file>', 'Prolog that defines state/1, in place of learned states')
    .addOption(new Option('--curiosity <kind>', 'the intrinsic reward (default: asymmetric)').choices(CURIOSITIES))
    .option('--no-concepts', 'form no concepts')
    .option('--no-refinement', 'start a refined state from nothing, not from the state that it came from')
    .option('--no-sharing', 'share no values between states through their concepts')
    .option('--no-biased-actions', 'act at random where no state is recognised')
    .option('--no-skills', 'neither learn nor use skills')
    .addHelpText('after', '\nExample:\n  wundt discover stability --seed 7')
    .action(run);
}

async function run(world: string | undefined, options: Options): Promise<void> {
  const source = options.log === undefined ? sourceOf(world, options) : logSource(world, options);
  const switchedOff = SWITCHES.filter((name) => !options[name]).map((name) => [name, false] as const);
  const settings = { curiosity: options.curiosity, ...Object.fromEntries(switchedOff), ...options.set };
  const states = options.states === undefined ? undefined : readText(options.states);
  const start = async (given: DiscoverOptions): Promise<Run> =>
    typeof source === 'object' && 'log' in source
      ? (await import('../../runs/logs/discover-from-log.js')).discoverFromLog(source.log, given)
      : (await import('../../runs/discover.js')).discover(source, given);
  const result = await interruptibly((signal, line) =>
    start({
      ...options,
      out: options.out ?? true,
      settings,
      states,
      statesFile: options.states,
      signal,
      onProgress: (progress) => line.show(progressText(progress)),
      onWarning: (warning) => console.error(`warning: ${warning}`),
    }),
  );
  if (!result) return;
  console.log(`${result.account}\n\nSaved in ${result.folder}: read theory.pl, or open report.html.`);
  if (result.summary.stopped === 'budget' && (options.episodes ?? options.steps ?? options.log) === undefined) {
    console.error('warning: it did not converge. To go on, resume it with a larger number of --steps');
  }
}

/** A log is read whole, and stands for the world. */
function logSource(world: string | undefined, options: Options): { log: string } {
  const { log, steps, episodes, resume } = options;
  if (world !== undefined || namesWorld(options)) throw new InputError('give a world or --log, not both');
  if ((steps ?? episodes ?? resume) !== undefined)
    throw new InputError('a log is read whole, so --steps, --episodes and --resume do not go with --log');
  // Beside a large table, V8 would let three times as much garbage pile up before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
  return { log: log! };
}

function progressText({ episodes, steps, onTrial, ...found }: Progress): string {
  const counts = Object.entries(found).flatMap(([name, count]) => (count ? [`  ${name} ${count}`] : []));
  return `${onTrial ? 'testing ' : 'learning'}  episode ${episodes}  step ${steps}${counts.join('')}`;
}

function addSetting(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, value] = /^\s*(\w+)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected NAME=VALUE.');
  return {
    ...earlier,
    [name]: value === 'true' || value === 'false' ? value === 'true' : isNaN(Number(value)) ? value : Number(value),
  };
}
