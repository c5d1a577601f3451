// How the commands that talk to a world are told which.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../logic/input-error.js';
import type { WorldSource } from '../runs/connection.js';
import { listed } from '../views/words.js';
import { WORLD_NAMES } from '../worlds/built-in.js';
import { encodingOption, namedValues, notEmpty, seconds, wholeNumber } from './options.js';

export interface WorldOptions {
  readonly bare?: boolean;
  readonly exec?: string;
  readonly worldTimeout?: number;
  readonly gym?: string;
  readonly gymArg?: Record<string, unknown>;
  readonly perceive?: string;
  readonly python?: string;
  readonly pddl?: readonly string[];
  readonly stepLimit?: number;
  readonly encoding?: string;
}

/** A world from outside the package, as plain data. */
type OutsideWorld = Extract<WorldSource, { exec: string } | { gym: string } | { pddl: readonly string[] }>;

export function withWorld(command: Command): Command {
  return withOutsideWorld(
    command
      .argument('[world]', `a built-in world: ${listed(WORLD_NAMES, 'or')}`)
      .option('--bare', 'give a world of XPERO as noisy poses and sizes only, with no background'),
  );
}

/** Options that are added after these stay in their group of the help. */
export function withOutsideWorld(command: Command): Command {
  return command
    .optionsGroup('In place of a built-in world:')
    .option('--exec <command>', 'a program that speaks the world protocol, or - for the one that runs wundt', notEmpty)
    .option('--world-timeout <seconds>', 'how long a program may take to answer (default: 20)', seconds)
    .option('--gym <id>', 'a Gymnasium environment, such as FrozenLake-v1', notEmpty)
    .option('--gym-arg <name=value>', 'with --gym: an argument, such as map_name=8x8; may be repeated', namedValues)
    .option('--perceive <file>', 'with --gym: Python that turns observations into facts')
    .option('--python <program>', 'with --gym: the Python that has Gymnasium (default: python3)')
    .option('--pddl <paths...>', 'a PDDL domain and its problems, as files or folders; the operators stay hidden')
    .option('--step-limit <n>', 'with --pddl: the most steps in an episode', wholeNumber(1))
    .addOption(encodingOption());
}

export function outsideWorldOf(options: WorldOptions): OutsideWorld | undefined {
  const { exec, worldTimeout: timeoutSeconds, gym, gymArg, perceive, python, pddl, stepLimit } = options;
  const [first, second] = (['exec', 'gym', 'pddl'] as const).filter((name) => options[name] !== undefined);
  if (second) throw new InputError(`give --${first} or --${second}, not both`);
  if (!gym && (gymArg ?? perceive ?? python)) throw new InputError('--gym-arg, --perceive and --python need --gym');
  if (!pddl && stepLimit) throw new InputError('--step-limit needs --pddl');
  if (exec) return { exec, timeoutSeconds };
  if (gym) return { gym, arguments: gymArg, perceive, python, timeoutSeconds };
  return pddl && { pddl, stepLimit, encoding: options.encoding };
}

export function worldOf(name: string | undefined, options: WorldOptions): string | OutsideWorld {
  const outside = outsideWorldOf(options);
  if (name === undefined) {
    if (outside) return outside;
    throw new InputError(`name a world (${listed(WORLD_NAMES, 'or')}), or give --exec, --gym or --pddl`);
  }
  if (outside) throw new InputError(`give a built-in world or --${Object.keys(outside)[0]}, not both`);
  if (/[./\\]/.test(name) && existsSync(name)) {
    const ways = "a program as --exec 'COMMAND', PDDL as --pddl, and a recording as discover --log";
    throw new InputError(`is no built-in world. Give ${ways}`, { file: name });
  }
  return name;
}
