// The further search for an equation, on every core. `fit` is synchronous, so this thread searches too, and then waits.
import { indices } from '../logic/collections.js';
import { searchFurther, type Found, type Quest } from '../numeric/equations/find.js';
import { Thread, threadCount } from './threads.js';

/** What a thread has not handed in by then is done without. */
const GRACE_MILLISECONDS = 2000;

export interface Search {
  readonly quest: Quest;
  readonly from: Found;
  /** Set by whoever stops first. */
  readonly stopFlag: Int32Array;
}

export function searchOnEveryCore(quest: Quest, from: Found): Found {
  const search = { quest, from, stopFlag: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = indices(threadCount() - 1).map((i) => {
    const thread = new Thread<Search, number, Found>(new URL('equation-worker.js', import.meta.url), search);
    thread.ask(i + 1);
    return thread;
  });
  const results = [searchShare(search, 0)];
  const end = Date.now() + GRACE_MILLISECONDS;
  for (const thread of threads) {
    const found = thread.answer(end - Date.now());
    if (found) results.push(found);
    thread.stop();
  }
  return { formulas: results.flatMap(({ formulas }) => formulas), isDone: results.some(({ isDone }) => isDone) };
}

export function searchShare({ quest, from, stopFlag }: Search, seed: number): Found {
  const found = searchFurther(quest, from, seed, () => Atomics.load(stopFlag, 0) === 1);
  Atomics.store(stopFlag, 0, 1);
  return found;
}
