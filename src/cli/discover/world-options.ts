// What the commands that talk to a world have in common.
import type { Command } from 'commander';
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { WorldSource } from '../../runs/connection.js';
import { listed } from '../../views/words.js';
import { WORLD_NAMES } from '../../worlds/built-in.js';
import { EXIT } from '../exit-status.js';
import { seconds, wholeNumber } from '../options.js';
import { ProgressLine } from '../progress.js';
import { gymSource, withGymOptions, type GymOptions } from './gym-options.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface WorldOptions extends GymOptions {
  readonly exec?: string;
  readonly pddl?: readonly string[];
  readonly stepLimit?: number;
  readonly worldTimeout?: number;
}

/** The options that each give a world, in place of a built-in one. */
const SOURCES: readonly { flags: string; help: string; source(options: WorldOptions): WorldSource | undefined }[] = [
  {
    flags: '--exec <command>',
    help: 'a program that speaks the world protocol, in place of a built-in world',
    source: ({ exec, worldTimeout }) => (exec?.trim() ? { exec, timeoutSeconds: worldTimeout } : undefined),
  },
  { flags: '--gym <id>', help: 'a Gymnasium environment, such as FrozenLake-v1', source: gymSource },
  {
    flags: '--pddl <paths...>',
    help: 'a PDDL domain and its problems, as files or folders; the operators stay hidden',
    source: ({ pddl, stepLimit }) => {
      if (!pddl && stepLimit) throw new InputError('--step-limit needs --pddl');
      return pddl && { pddl, stepLimit };
    },
  },
];

export function withWorld(command: Command): Command {
  return withWorldOptions(command.argument('[world]', `a built-in world: ${listed(WORLD_NAMES, 'or')}`));
}

export function withWorldOptions(command: Command): Command {
  for (const { flags, help } of SOURCES) command.option(flags, help);
  command.option('--step-limit <count>', 'the most steps in an episode of a PDDL problem', wholeNumber(1));
  withGymOptions(command);
  return command.option('--world-timeout <seconds>', 'how long a program may take to answer (default: 20)', seconds);
}

/** Whether an option gives a world. */
export function namesWorld(options: WorldOptions): boolean {
  return SOURCES.some((each) => each.source(options) !== undefined);
}

export function sourceOf(name: string | undefined, options: WorldOptions): WorldSource {
  const ways = [
    { way: 'a built-in world', source: name },
    ...SOURCES.map((each) => ({ way: each.flags.split(' ')[0], source: each.source(options) })),
  ];
  const [first, second] = ways.filter(({ source }) => source !== undefined);
  if (second) throw new InputError(`give ${first.way} or ${second.way}, not both`);
  if (first) return first.source!;
  const flags = SOURCES.map((each) => each.flags);
  throw new InputError(`name a world (${listed(WORLD_NAMES, 'or')}), or give ${listed(flags, 'or')}`);
}

/** Runs work that Ctrl-C may end early, with a progress line that is gone afterwards. Gives nothing if it got nowhere. */
export async function interruptibly<T>(
  work: (signal: AbortSignal, progress: ProgressLine) => Promise<T>,
): Promise<T | undefined> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  const progress = new ProgressLine();
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal, progress);
  } catch (error) {
    if (controller.signal.aborted && error instanceof WorldError) return undefined;
    throw error;
  } finally {
    progress.clear();
    for (const name of SIGNALS) process.off(name, interrupt);
    if (controller.signal.aborted) process.exitCode = EXIT.interrupted;
  }
}
