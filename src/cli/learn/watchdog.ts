// The search never yields to the event loop. A worker would free the main thread to mind the clock and Ctrl-C,
// but takes as long to start as an easy task takes in all. `vm` minds both from a thread of its own, at no cost.
import { Script } from 'node:vm';
import type { Guard } from '../../logic/background.js';

/** After the deadline, how long the search has to stop by itself and say why, and then how long all else has. */
const [SEARCH_GRACE_MILLISECONDS, LAST_MILLISECONDS] = [400, 350];

const STEP = Symbol.for('wundt.step');
const CALL_STEP = new Script(`globalThis[Symbol.for('${STEP.description}')]()`);

export class Halted extends Error {}

export class Watchdog {
  /** Why a step was cut short. */
  ended?: 'timeout' | 'interrupted';
  private limit: number;

  /** The deadline is on the clock of `performance.now()`, which starts with the process. */
  constructor(readonly deadline?: number) {
    this.limit = (deadline ?? Infinity) + SEARCH_GRACE_MILLISECONDS;
    // Ctrl-C between two steps.
    process.on('SIGINT', () => {
      this.ended = 'interrupted';
      this.limit = 0;
    });
  }

  /** Throws `Halted` at the limit or on Ctrl-C. The steps after that get a moment to finish. */
  readonly guard: Guard = <T>(step: () => T): T => {
    const left = this.limit - performance.now();
    if (left <= 0) this.halt('timeout');
    Object.assign(globalThis, { [STEP]: step });
    try {
      const timeout = left === Infinity ? undefined : Math.ceil(left);
      return CALL_STEP.runInThisContext({ breakOnSigint: true, timeout, displayErrors: false }) as T;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') this.halt('timeout');
      if (code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') this.halt('interrupted');
      throw error;
    }
  };

  /** As `guard`, for work on another thread. */
  async wait<T>(work: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const halted = new Promise<undefined>((resolve) => {
      process.once('SIGINT', () => resolve(undefined));
      if (this.limit < Infinity) timer = setTimeout(() => resolve(undefined), this.limit - performance.now());
    });
    const done = await Promise.race([work.then((value) => ({ value })), halted]).finally(() => clearTimeout(timer));
    return done ? done.value : this.halt('timeout');
  }

  private halt(reason: 'timeout' | 'interrupted'): never {
    if (this.ended !== 'interrupted') this.ended = reason;
    this.limit = performance.now() + LAST_MILLISECONDS;
    throw new Halted();
  }
}
