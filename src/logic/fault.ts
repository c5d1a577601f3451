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
