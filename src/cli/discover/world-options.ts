// What the commands that talk to a world have in common.
import type { Command } from 'commander';
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { WorldSource } from '../../runs/connection.js';
import { WORLD_NAMES } from '../../worlds/built-in.js';
import { EXIT } from '../exit-status.js';
import { seconds } from '../options.js';
import { ProgressLine } from '../progress.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface WorldOptions {
  readonly exec?: string;
  readonly worldTimeout?: number;
}

export function withWorld(command: Command): Command {
  return command
    .argument('[world]', `a built-in world: ${WORLD_NAMES.join(' or ')}`)
    .option('--exec <command>', 'a program that speaks the world protocol, in place of a built-in world')
    .option('--world-timeout <seconds>', 'how long that program may take to answer (default: 20)', seconds);
}

export function sourceOf(name: string | undefined, { exec, worldTimeout }: WorldOptions): WorldSource {
  if (name !== undefined && exec !== undefined) throw new InputError('give a built-in world or --exec, not both');
  if (name !== undefined) return name;
  if (!exec?.trim()) throw new InputError(`name a world (${WORLD_NAMES.join(' or ')}), or give --exec 'COMMAND'`);
  return { exec, timeoutSeconds: worldTimeout };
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
