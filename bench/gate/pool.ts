// Runs trials in processes of their own, so that several cores work and one that hangs can be ended.
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';

export interface Job<Result> {
  readonly run: () => Promise<Result>;
  /** The result of a job that threw, crashed or hung. */
  readonly failed: (cause: string) => Result;
}

export interface PoolOptions<Result> {
  readonly workers: number;
  /** By the clock, for each job. */
  readonly patienceSeconds: number;
  readonly onResult: (result: Result) => void;
}

const WORKER = 'WUNDT_BENCH_WORKER';

/** Each worker is this very command again. It builds the same jobs, and here does those that it is told to. */
export async function runAll<Result>(jobs: readonly Job<Result>[], options: PoolOptions<Result>): Promise<void> {
  if (process.env[WORKER]) return serve(jobs);
  const queue = jobs.entries();
  const work = async (): Promise<void> => {
    let worker: ChildProcess | undefined;
    for (const [index, job] of queue) {
      worker ??= fork(process.argv[1], process.argv.slice(2), { env: { ...process.env, [WORKER]: '1' } });
      const reply = await ask<Result>(worker, index, options.patienceSeconds);
      if (typeof reply === 'string') {
        worker.kill('SIGKILL');
        worker = undefined;
      }
      options.onResult(typeof reply === 'string' ? job.failed(reply) : reply.result);
    }
    worker?.disconnect();
  };
  await Promise.all(Array.from({ length: options.workers }, work));
}

async function ask<Result>(worker: ChildProcess, index: number, seconds: number): Promise<{ result: Result } | string> {
  const answered = new AbortController();
  const { signal } = answered;
  const timer = setTimeout(() => answered.abort(), seconds * 1000);
  worker.send(index);
  try {
    return await Promise.race([
      once(worker, 'message', { signal }).then(([reply]) => reply as { result: Result }),
      once(worker, 'exit', { signal }).then(([status, killer]) => `its process ended with ${killer ?? status}`),
    ]);
  } catch (error) {
    return signal.aborted ? `no end in ${seconds} s` : String(error);
  } finally {
    clearTimeout(timer);
    answered.abort();
  }
}

function serve<Result>(jobs: readonly Job<Result>[]): Promise<never> {
  process.on('disconnect', () => process.exit());
  process.on('message', (index: number) => {
    const { run, failed } = jobs[index];
    void run()
      .catch((error: unknown) => failed(String(error)))
      .then((result) => process.send!({ result }));
  });
  return new Promise(() => {});
}
