import { InvalidArgumentError, Option, type Command } from 'commander';
import { CURIOSITIES, type Settings } from '../../agent/adc/settings.js';
import type { Progress } from '../../runs/discovery.js';
import { readText } from '../../runs/files.js';
import { METHOD_NAMES, type MethodName } from '../../runs/methods/method.js';
import { wholeNumber } from '../options.js';
import { interruptibly, sourceOf, withWorld, type WorldOptions } from './world-options.js';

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
    states?: string;
    curiosity?: Settings['curiosity'];
    set?: Record<string, unknown>;
  };

export function addDiscoverCommand(program: Command): void {
  withWorld(program.command('discover'))
    .description('put an agent into a world, and write down what it learns')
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
  const source = sourceOf(world, options);
  const switchedOff = SWITCHES.filter((name) => !options[name]).map((name) => [name, false] as const);
  const settings = { curiosity: options.curiosity, ...Object.fromEntries(switchedOff), ...options.set };
  const states = options.states === undefined ? undefined : readText(options.states);
  const { discover } = await import('../../runs/discover.js');
  const result = await interruptibly((signal, line) =>
    discover(source, {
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
  if (result.summary.stopped === 'budget' && options.episodes === undefined && options.steps === undefined) {
    console.error('warning: it did not converge. To go on, resume it with a larger number of --steps');
  }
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
