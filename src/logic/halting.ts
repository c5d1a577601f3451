// Cuts short work that never yields, such as a long revision of a theory. Inner loops call `checkpoint`.

/** Work between two looks at `shouldHalt`, which may read a clock. */
const WORK_PER_LOOK = 200;

/** Whatever the work had half changed is unsound afterwards. */
export class Halted extends Error {}

let shouldHalt: (() => boolean) | undefined;
let work = 0;

/** Runs the task, and throws `Halted` out of it soon after `when` says true. */
export function haltable<T>(when: () => boolean, task: () => T): T {
  const outer = shouldHalt;
  shouldHalt = when;
  try {
    return task();
  } finally {
    shouldHalt = outer;
  }
}

/** The task's result, or nothing if it takes too long. */
export function within<T>(milliseconds: number, task: () => T): T | undefined {
  const deadline = performance.now() + milliseconds;
  return unlessHalted(() => performance.now() > deadline, task);
}

/** The task's result, or nothing if `when` says true before it is done. */
export function unlessHalted<T>(when: () => boolean, task: () => T): T | undefined {
  try {
    return haltable(when, task);
  } catch (error) {
    if (error instanceof Halted) return undefined;
    throw error;
  }
}

/** A unit of work is about one join. */
export function checkpoint(done = 1): void {
  if ((work += done) < WORK_PER_LOOK) return;
  work = 0;
  if (shouldHalt?.()) throw new Halted();
}
