import type { Fault } from './foreign.js';
import { indicatorOf, type Literal } from './term.js';

/** A background call that threw or did not end. */
export class BackgroundFault extends Error {
  override readonly name = 'BackgroundFault';

  constructor(
    readonly goal: Literal,
    readonly fault: Fault,
  ) {
    super(`${indicatorOf(goal)}: ${fault.message}`);
  }
}

/** A call needs a full Prolog, and the program has none. Set `program.foreign` and try again. */
export class ForeignNeeded extends Error {
  override readonly name = 'ForeignNeeded';

  constructor(readonly indicator: string) {
    super(`${indicator} is not defined, or needs a full Prolog`);
  }
}
