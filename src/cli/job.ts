// A search never yields to the event loop, so it runs in a worker while the main thread minds the clock and Ctrl-C.
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError, type Place } from '../logic/input-error.js';

type Message<Update, Result> = { update: Update } | { result: Result } | { fault: { reason: string; place: Place } };

export interface JobControl<Update> {
  readonly shouldStop: () => boolean;
  readonly update: (update: Update) => void;
}

export interface JobOutcome<Result> {
  readonly ended: 'finished' | 'timeout' | 'interrupted';
  /** Absent if the job was asked to stop and did not answer in time. */
  readonly result?: Result;
}

/**
 * Runs the module at `url`, which calls `serveJob`. The timeout counts from the start of the process.
 * Once asked to stop, the job has `graceMilliseconds` to hand in its result.
 */
export function runJob<Update, Result>(
  url: URL,
  input: unknown,
  options: { timeoutSeconds?: number; graceMilliseconds: number; onUpdate: (update: Update) => void },
): Promise<JobOutcome<Result>> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(url, { workerData: { input, stopFlag } });
  const timers: NodeJS.Timeout[] = [];
  let interrupt = (): void => {};
  return new Promise<JobOutcome<Result>>((resolve, reject) => {
    let ended: JobOutcome<Result>['ended'] = 'finished';
    const stop = (reason: typeof ended): void => {
      ended = reason;
      Atomics.store(stopFlag, 0, 1);
      timers.push(setTimeout(() => resolve({ ended }), options.graceMilliseconds));
    };
    interrupt = () => stop('interrupted');
    process.on('SIGINT', interrupt);
    if (options.timeoutSeconds !== undefined) {
      timers.push(setTimeout(() => stop('timeout'), Math.max(0, options.timeoutSeconds * 1000 - performance.now())));
    }
    worker.on('error', reject);
    worker.on('message', (message: Message<Update, Result>) => {
      if ('update' in message) options.onUpdate(message.update);
      else if ('result' in message) resolve({ ended, result: message.result });
      else reject(new InputError(message.fault.reason, message.fault.place));
    });
  }).finally(() => {
    timers.forEach(clearTimeout);
    process.off('SIGINT', interrupt);
    void worker.terminate();
  });
}

/** The worker's half of `runJob`. */
export async function serveJob<Input, Update, Result>(
  job: (input: Input, control: JobControl<Update>) => Result | Promise<Result>,
): Promise<void> {
  const { input, stopFlag } = workerData as { input: Input; stopFlag: Int32Array };
  const send = (message: Message<Update, Result>): void => parentPort?.postMessage(message);
  try {
    const shouldStop = (): boolean => Atomics.load(stopFlag, 0) === 1;
    send({ result: await job(input, { shouldStop, update: (update) => send({ update }) }) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    send({ fault: { reason: error.reason, place: error.place } });
  }
}
