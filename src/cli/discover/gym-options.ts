import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../logic/input-error.js';
import type { GymSource } from '../../worlds/gym/gym-world.js';

const PYTHON_WORDS: Readonly<Record<string, string>> = { True: 'true', False: 'false', None: 'null' };

export interface GymOptions {
  readonly gym?: string;
  readonly gymArg?: Record<string, unknown>;
  readonly perceive?: string;
  readonly python?: string;
  readonly worldTimeout?: number;
}

export function withGymOptions(command: Command): void {
  command
    .option('--gym-arg <name=value>', 'for --gym: an argument, such as map_name=8x8; may be repeated', addArgument)
    .option('--perceive <file>', 'for --gym: a Python file that turns observations into facts')
    .option('--python <program>', 'the Python that has Gymnasium (default: python3)');
}

export function gymSource({ gym, gymArg, perceive, python, worldTimeout }: GymOptions): GymSource | undefined {
  if (gym !== undefined) return { gym, arguments: gymArg, perceive, python, timeoutSeconds: worldTimeout };
  if ((gymArg ?? perceive ?? python) === undefined) return undefined;
  throw new InputError('--gym-arg, --perceive and --python need --gym');
}

/** A value is JSON, one of Python's three words, or else text. */
function addArgument(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, value] = /^\s*(\w+)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected NAME=VALUE.');
  try {
    return { ...earlier, [name]: JSON.parse(PYTHON_WORDS[value] ?? value) };
  } catch {
    return { ...earlier, [name]: value };
  }
}
