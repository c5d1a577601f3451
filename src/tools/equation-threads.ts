// The further search for an equation, on every core. `fit` is synchronous, so this thread searches too, and then waits.
import { availableParallelism, freemem } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { indices } from '../logic/collections.js';
import { searchFurther, type Found, type Quest } from '../numeric/equations/find.js';

/** A search takes up to about this much memory. */
const BYTES_PER_THREAD = 5e8;
/** What a thread has not handed in by then is done without. */
const GRACE_MILLISECONDS = 2000;

export interface Share {
  readonly quest: Quest;
  readonly from: Found;
  readonly seed: number;
  /** The first is set by whoever stops first, and each other one once the thread with that seed has answered. */
  readonly flags: Int32Array;
}

export function searchOnEveryCore(quest: Quest, from: Found): Found {
  const memory = Math.min(freemem(), process.constrainedMemory() || Infinity);
  const count = Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_THREAD)));
  const flags = new Int32Array(new SharedArrayBuffer(4 * count));
  const helpers = indices(count - 1).map((i) => {
    const { port1, port2: port } = new MessageChannel();
    const workerData: Share & { port: MessagePort } = { quest, from, seed: i + 1, flags, port };
    return {
      port: port1,
      worker: new Worker(new URL('equation-worker.js', import.meta.url), { workerData, transferList: [port] }),
    };
  });
  const results = [searchShare({ quest, from, seed: 0, flags })];
  const end = Date.now() + GRACE_MILLISECONDS;
  for (const [i, { port, worker }] of helpers.entries()) {
    Atomics.wait(flags, i + 1, 0, end - Date.now());
    const answer = receiveMessageOnPort(port);
    if (answer) results.push(answer.message as Found);
    void worker.terminate();
  }
  return { formulas: results.flatMap(({ formulas }) => formulas), isDone: results.some(({ isDone }) => isDone) };
}

export function searchShare({ quest, from, seed, flags }: Share): Found {
  const found = searchFurther(quest, from, seed, () => Atomics.load(flags, 0) === 1);
  Atomics.store(flags, 0, 1);
  return found;
}
