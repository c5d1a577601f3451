import type { Fault } from '../foreign.js';

/** Ends the current call as Prolog's exception or a limit would. Not an Error, since a stack trace is slow to take. */
export class Abort {
  constructor(readonly fault: Fault) {}
}

/** Ends the current call because only a full Prolog can go on. */
export class Unsupported {}

export function fail(message: string): never {
  throw new Abort({ kind: 'error', message });
}

export function unbound(): never {
  return fail('arguments are not sufficiently instantiated');
}

export function unsupported(): never {
  throw new Unsupported();
}
