// A search never yields to the event loop, so it runs in a worker while the main thread minds the clock and the user.
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError, type Place } from '../logic/input-error.js';
import { optimiseLess } from '../runs/compiler-flags.js';

type Message<Result> =
  | { progress: string }
  | { output: string }
  | { warning: string }
  | { result: Result }
  | { fault: { reason: string; place: Place } };

export interface JobOptions {
  /** Either asks the job to stop. */
  readonly signal: AbortSignal;
  readonly timeoutMilliseconds?: number;
  /** How long it then has to hand in its result. */
  readonly graceMilliseconds?: number | (() => number);
  readonly onProgress?: (text: string) => void;
  readonly onOutput?: (text: string) => void;
  readonly onWarning?: (text: string) => void;
}

export interface JobControl {
  readonly shouldStop: () => boolean;
  readonly showProgress: (text: string) => void;
  /** Unlike a worker's own console, it does not wait for the search to yield. */
  readonly print: (text: string) => void;
  readonly warn: (text: string) => void;
}

/** Runs the module at `url`, which calls `serveJob`. There is no result if it was asked to stop and did not answer. */
export async function runJob<Result>(
  url: URL,
  input: unknown,
  { signal, timeoutMilliseconds, graceMilliseconds: grace = 0, onProgress, onOutput, onWarning }: JobOptions,
): Promise<{ result?: Result; stopped: boolean }> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(url, { workerData: { input, stopFlag } });
  const timers: NodeJS.Timeout[] = [];
  try {
    const result = await new Promise<Result | undefined>((resolve, reject) => {
      const stop = (): void => {
        Atomics.store(stopFlag, 0, 1);
        timers.push(setTimeout(() => resolve(undefined), typeof grace === 'number' ? grace : grace()));
      };
      if (signal.aborted) stop();
      signal.addEventListener('abort', stop);
      if (timeoutMilliseconds !== undefined) timers.push(setTimeout(stop, Math.max(0, timeoutMilliseconds)));
      worker.on('error', reject);
      worker.on('message', (message: Message<Result>) => {
        if ('progress' in message) onProgress?.(message.progress);
        else if ('output' in message) onOutput?.(message.output);
        else if ('warning' in message) onWarning?.(message.warning);
        else if ('result' in message) resolve(message.result);
        else reject(new InputError(message.fault.reason, message.fault.place));
      });
    });
    return { result, stopped: stopFlag[0] === 1 };
  } finally {
    timers.forEach(clearTimeout);
    void worker.terminate();
  }
}

/** The worker's half of `runJob`. */
export async function serveJob<Input, Result>(
  job: (input: Input, control: JobControl) => Result | Promise<Result>,
): Promise<void> {
  optimiseLess();
  const { input, stopFlag } = workerData as { input: Input; stopFlag: Int32Array };
  const send = (message: Message<Result>): void => parentPort!.postMessage(message);
  const control: JobControl = {
    shouldStop: () => Atomics.load(stopFlag, 0) === 1,
    showProgress: (progress) => send({ progress }),
    print: (output) => send({ output }),
    warn: (warning) => send({ warning }),
  };
  try {
    send({ result: await job(input, control) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    send({ fault: { reason: error.reason, place: error.place } });
  }
}
