import { closeSync } from 'node:fs';
import { WorldError } from '../agent/world.js';
import { EXIT } from './exit-status.js';
import { clearProgress, say } from './progress.js';

/** Ctrl-C, `kill`, and the closing of the terminal. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs work that Ctrl-C may end early, and clears its progress afterwards. Gives nothing if it got nowhere. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => {
    // As it exits, Node restores the terminal's settings, and aborts if the terminal is open but gone.
    if (name === 'SIGHUP' && !controller.signal.aborted)
      process.once('exit', () => [0, 1, 2].forEach((stream) => closeSync(stream)));
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    // An interruption closes a world that has not answered yet.
    if (!controller.signal.aborted || !(error instanceof WorldError)) throw error;
    say('Interrupted before there was a result.');
    return undefined;
  } finally {
    clearProgress();
    for (const name of SIGNALS) process.off(name, interrupt);
    if (controller.signal.aborted) process.exitCode = EXIT.interrupted;
  }
}
