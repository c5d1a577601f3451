import { fork, type ChildProcess } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { Failed } from '../../views/experiment/results.js';
import type { Task } from './design.js';
import type { Dialogue } from './dialogue.js';
import { buildDigest } from './digest.js';
import type { RunRecord } from './folder.js';

/** For a worker to close its world, which may take two seconds to end. */
const GRACE_MILLISECONDS = 4000;
/** The command has this flag under `ulimit -v`, where its workers need it too. */
const CONFINED_BY = process.execArgv.filter((flag) => flag === '--disable-wasm-trap-handler');

/** With dialogues the worker only replays them, and otherwise it does the run. */
export interface Job {
  readonly task: Task;
  readonly dialogues?: readonly Dialogue[];
  /** Of the wundt that named the task. */
  readonly build: string;
}

export type Failure = { readonly outcome: Failed };
export type Replayed = { readonly repeats: boolean };

/** Shares tasks among runners. The work gives what to do with its result, which is dropped after an interruption. */
export type Pool = (tasks: readonly Task[], work: (runner: Runner, task: Task) => Promise<() => void>) => Promise<void>;

export function poolOf(
  folder: string,
  timeoutSeconds: number,
  { workers = availableParallelism(), signal }: { readonly workers?: number; readonly signal?: AbortSignal },
): Pool {
  return async (tasks, work) => {
    const queue = tasks.values();
    const runners = tasks.slice(0, workers).map(() => new Runner(folder, timeoutSeconds));
    let over = signal?.aborted;
    const stop = (): Promise<unknown> => {
      over = true;
      return Promise.all(runners.map((runner) => runner.stop()));
    };
    const drain = async (runner: Runner): Promise<void> => {
      for (const task of queue) {
        const conclude = over ? undefined : await work(runner, task);
        if (over) return;
        conclude!();
      }
    };
    signal?.addEventListener('abort', stop);
    try {
      await Promise.all(runners.map(drain));
    } finally {
      signal?.removeEventListener('abort', stop);
      await stop();
    }
  };
}

/**
 * Does runs one after another in a process of their own, so that a crash or a hang takes no other run with it.
 * The process is kept while its runs succeed, since a warm one is more than twice as fast on short runs.
 */
class Runner {
  private worker?: { child: ChildProcess; ended: Promise<string> };

  constructor(
    private readonly folder: string,
    private readonly timeoutSeconds: number,
  ) {}

  run(task: Task): Promise<RunRecord> {
    return this.ask({ task, build: buildDigest() });
  }

  replay(task: Task, dialogues: readonly Dialogue[]): Promise<Replayed | Failure> {
    return this.ask({ task, dialogues, build: buildDigest() });
  }

  private async ask<Reply extends RunRecord | Replayed>(job: Job): Promise<Reply | Failure> {
    const { child, ended } = (this.worker ??= this.start());
    let timer: NodeJS.Timeout | undefined;
    const reply = await new Promise<Reply | Failure>((resolve) => {
      const fail = (error: string): void => resolve({ outcome: { stopped: 'failed', error } });
      timer = setTimeout(fail, this.timeoutSeconds * 1000, `it was stopped at the timeout of ${this.timeoutSeconds} s`);
      void ended.then(fail);
      child.once('message', resolve).send(job);
    });
    clearTimeout(timer);
    if ('outcome' in reply && reply.outcome.stopped === 'failed') await this.stop();
    return reply;
  }

  async stop(): Promise<void> {
    if (!this.worker) return;
    const { child, ended } = this.worker;
    const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MILLISECONDS);
    child.kill('SIGTERM');
    await ended;
    clearTimeout(timer);
    this.worker = undefined;
  }

  private start(): NonNullable<Runner['worker']> {
    // The caller's own flags, such as --eval, are not for the worker. What a world prints is no result, so it goes to standard error.
    const child = fork(new URL('worker.js', import.meta.url), {
      cwd: this.folder,
      execArgv: CONFINED_BY,
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    const ended = new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(`its process failed: ${message}`));
      const hint = CONFINED_BY.length > 0 ? '. The limit of ulimit -v may be too low' : '';
      child.on('exit', (status, signal) => resolve(`its process crashed, with ${signal ?? `status ${status}`}${hint}`));
    });
    return { child, ended };
  }
}
