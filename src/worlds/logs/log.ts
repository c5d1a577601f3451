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
  /** Whether nothing was done, so that every step is `WAIT`. */
  readonly isPassive?: boolean;
}

/** The action of a step in which only time passes. */
export const WAIT: Action = ['wait'];

export type Warn = (warning: string) => void;

export const TORN = 'the last line is incomplete, and is left out';
