import { fork, type ChildProcess } from 'node:child_process';
import type { Outcome } from '../../views/experiment/results.js';
import type { Task } from './design.js';

/** For a worker to close its world, which may take two seconds to end. */
const GRACE_MILLISECONDS = 4000;

/**
 * Does runs one after another in a process of their own, so that a crash or a hang takes no other run with it.
 * The process is kept while its runs succeed, since a warm one is more than twice as fast on short runs.
 */
export class Runner {
  private worker?: { child: ChildProcess; ended: Promise<string> };

  constructor(
    private readonly folder: string,
    private readonly timeoutSeconds: number,
  ) {}

  async run(task: Task): Promise<Outcome> {
    const { child, ended } = (this.worker ??= this.start());
    let timer: NodeJS.Timeout | undefined;
    const outcome = await new Promise<Outcome>((resolve) => {
      const fail = (error: string): void => resolve({ stopped: 'failed', error });
      timer = setTimeout(fail, this.timeoutSeconds * 1000, `it was stopped at the timeout of ${this.timeoutSeconds} s`);
      void ended.then(fail);
      child.once('message', resolve).send(task);
    });
    clearTimeout(timer);
    if (outcome.stopped === 'failed') await this.stop();
    return outcome;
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
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    const ended = new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(`its process failed: ${message}`));
      child.on('exit', (status, signal) => resolve(`its process crashed, with ${signal ?? `status ${status}`}`));
    });
    return { child, ended };
  }
}
