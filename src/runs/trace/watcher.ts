import type { Outcome } from '../../agent/life.js';
import type { Insight } from '../../theory/theory.js';
import type { Thought } from '../../views/trace.js';

/** Reads the mind of one method's agent. Reading changes nothing, and costs little beside a step. */
export interface Watcher {
  /** Called before the agent hears of the outcome. What it returns is called afterwards. */
  watch(outcome: Outcome): () => Thought;
  /** The length of the theory, and of what it leaves unexplained. */
  bits(): readonly [theory: number, errors: number];
  /** Those that the theory holds now. */
  insights(): readonly Insight[];
}

/** Three decimals are all that a page shows. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
