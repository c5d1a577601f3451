import type { Action, Description, Observation } from '../../agent/world.js';

/** What was seen after an action or, without one, at the start of an episode. */
export interface Entry {
  readonly action?: Action;
  readonly observation: Observation;
}

/** Experience that was recorded earlier. Its entries can be read once. */
export interface Log {
  readonly description: Description;
  readonly entries: Iterable<Entry>;
}

export type Warn = (warning: string) => void;

export const TORN = 'the last line is incomplete, and is left out';
