// Cross-validation on several cores. Each thread loads the task, and takes the next fold that no other has taken.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { foldsOf, runFold, type Fold, type FoldResult } from '../../rules/evaluation/cross-validation.js';
import type { PreparedTask } from '../../rules/evaluation/prepare.js';
import type { SolveOptions } from '../../rules/evaluation/solve.js';
import { FILES } from '../../tools/task-files.js';
import type { InputFlags } from './input.js';
import type { Watchdog } from './watchdog.js';

/** Each holds a copy of the task, so more would cost memory that a large task cannot spare. */
const MOST_THREADS = 4;

export interface FoldJob extends InputFlags {
  readonly path: string;
  readonly folds: number;
  readonly seed: number;
  readonly threads: number;
  /** Counts the folds that have been taken. */
  readonly taken: Int32Array;
}

export interface Validation {
  /** The run on all examples included. */
  readonly runsPerThread: number;
  /** Joins in on this thread, and gives every fold's result in order. */
  finish(watchdog: Watchdog): Promise<FoldResult[]>;
}

export function startFolds(
  task: PreparedTask,
  settings: Pick<FoldJob, 'path' | 'folds' | 'seed' | 'target' | 'sql'>,
  options: SolveOptions,
): Validation {
  const folds = foldsOf(task, settings.folds, settings.seed);
  const threads = Math.min(availableParallelism(), folds.length, MOST_THREADS);
  const job: FoldJob = { ...settings, threads, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const { noisy, optimal, deadline } = options;
  const workerData = { job, texts: FILES.texts, noisy, optimal, endsAt: deadline && performance.timeOrigin + deadline };
  const workers = Array.from(
    { length: threads - 1 },
    () => new Worker(new URL('fold-worker.js', import.meta.url), { workerData }),
  );

  const results = new Map<number, FoldResult>();
  let record!: (index: number, result: FoldResult) => void;
  const complete = new Promise<void>((resolve, reject) => {
    record = (index, result) => results.set(index, result).size === folds.length && resolve();
    for (const worker of workers) {
      worker
        .on('message', ([index, result]: [number, FoldResult]) => record(index, result))
        .on('error', reject)
        .unref();
    }
  });
  return {
    runsPerThread: Math.ceil((folds.length + 1) / threads),
    async finish(watchdog) {
      await takeFolds(task, folds, job, options, record);
      for (const worker of workers) worker.ref();
      await watchdog.wait(complete).finally(() => workers.forEach((worker) => void worker.terminate()));
      return folds.map((_, index) => results.get(index)!);
    },
  };
}

export async function takeFolds(
  task: PreparedTask,
  folds: readonly Fold[],
  job: FoldJob,
  options: SolveOptions,
  record: (index: number, result: FoldResult) => void,
): Promise<void> {
  for (let index; (index = Atomics.add(job.taken, 0, 1)) < folds.length;) {
    record(index, await runFold(task, folds[index], options, Math.ceil((folds.length - index) / job.threads)));
  }
}
