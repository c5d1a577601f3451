import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MILLISECONDS = 30;

/** Says whether work may go on. Work that never waits calls it often, and so makes way for signals and timers. */
export type Proceed = () => Promise<boolean>;

export function untilAborted(signal?: AbortSignal): Proceed {
  let lastTurn = 0;
  return async () => {
    if (performance.now() - lastTurn > TURN_MILLISECONDS) {
      await nextTurn();
      lastTurn = performance.now();
    }
    return !signal?.aborted;
  };
}
