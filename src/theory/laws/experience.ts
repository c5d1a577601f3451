import type { Atom, State } from '../../planning/state.js';

/** One episode so far. Action `t` led from state `t` to state `t + 1`. */
export interface Trail {
  readonly states: State[];
  readonly actions: Atom[];
}

/** One step, as evidence. */
export interface Experience {
  readonly trail: Trail;
  readonly time: number;
  /** As perceived, plus the facts of those concepts that rest on history. */
  readonly before: State;
  readonly action: Atom;
  readonly after: State;
  readonly reward: number;
  /** Whether the world ended the episode, as opposed to cutting it short. */
  readonly ends: boolean;
  /** Whether it made the world's stated goal true. */
  readonly reached: boolean;
  /** Whether it is on hand for how it went, and so says little about how often things go that way. */
  readonly isPicked?: boolean;
  /** Whether the laws in question have missed it. */
  readonly isMissed?: boolean;
}
