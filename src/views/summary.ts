import type { Audit, Finding } from '../agent/audit.js';
import type { Stopped } from '../agent/loop.js';
import type { LogFindings } from './log-findings.js';

/** The content of summary.json. */
export interface Summary {
  readonly format: number;
  readonly world: string;
  readonly method: string;
  readonly seed: number;
  readonly stopped: Stopped;
  /** What the theory does not explain, the gravest first. A run from before the audit has none. */
  readonly open?: readonly Finding[];
  /** How well the laws predict the record. Absent under ADC. */
  readonly accuracy?: Omit<Audit, 'open'>;
  /** Why the world failed, if it did. */
  readonly error?: string;
  /** Trials included. */
  readonly episodes: number;
  readonly steps: number;
  readonly solved: number;
  /** The episodes and steps in which the greedy policy was tested, and nothing was learned. */
  readonly trials: { readonly episodes: number; readonly steps: number };
  /** Absent under ADC, which learns none. */
  readonly laws?: number;
  readonly concepts: number;
  /** A concept is general or a singleton, and either may be hierarchical. */
  readonly conceptKinds: { readonly general: number; readonly singleton: number; readonly hierarchical: number };
  readonly states: number;
  readonly skills: number;
  readonly insights: readonly { readonly predicate: string; readonly bitsBefore: number; readonly bitsAfter: number }[];
  /** The length of the theory, and of what it leaves unexplained. Absent under ADC. */
  readonly bits?: { readonly theory: number; readonly errors: number };
  /** Of a run that learned from a recorded log. */
  readonly log?: LogFindings;
}
