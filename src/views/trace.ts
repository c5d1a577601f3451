// What is recorded of an agent's thinking, and the forms in which a page is given it. All of it is plain JSON.
import type { Action, Description, Observation } from '../agent/world.js';
import type { Insight } from '../theory/theory.js';
import type { Statement } from './statement.js';

/** A page loads the timeline this many steps at a time. */
export const REEL_STEPS = 50;

export interface Reasoning {
  readonly purpose: 'experiment' | 'goal' | 'exploration' | 'policy' | 'user';
  readonly reason: string;
  /** The actions that were meant to follow. */
  readonly plan?: readonly string[];
}

/** A user chose the step: by hand, or through the plan for a goal. */
export interface Steering {
  readonly goal?: string;
}

/** A prediction beside the outcome. A change is a fact after `+` or `-`, and a long list ends in `3 more`. */
export interface Forecast {
  readonly predicted: readonly string[];
  readonly happened: readonly string[];
  /** Those of either list that the other does not bear out. */
  readonly amiss?: readonly string[];
  /** Whether no outcome that the theory allows was the one that came. */
  readonly surprising?: boolean;
  /** The reward that was expected, if another came. */
  readonly reward?: number;
  /** Of the likeliest outcome, where the theory gives several. */
  readonly probability?: number;
}

/** What a method says of one step. */
export interface Thought {
  readonly choice?: Reasoning;
  readonly forecast?: Forecast;
  /** Of a method that predicts reward and not facts: the action's value, and what the step showed it to be. */
  readonly value?: { readonly expected: number; readonly found: number };
  /** The changes that were predicted wrongly, or the distance between the two values. */
  readonly error?: number;
  /** Of the state that the step led to, on the scale of the curiosity curve. */
  readonly novelty?: number;
  /** Facts of concepts about history, which cannot be told from what is perceived now. */
  readonly recalled?: readonly string[];
}

/** A line of trace.jsonl. There is one for each reset and each step of experience.jsonl. */
export interface Note extends Thought {
  readonly step: number;
  readonly episode: number;
  /** Absent after a reset. */
  readonly reward?: number;
  readonly solved?: boolean;
  /** The length of the theory, and of what it leaves unexplained. */
  readonly bits?: readonly [theory: number, errors: number];
  readonly insights?: readonly Insight[];
  /** The whole theory, at some of the steps at which it changed. */
  readonly theory?: readonly Statement[];
}

/** Its reply stands alone: it holds the goal and the whole picture, though the world gave only what had changed. */
export interface Moment {
  readonly note: Omit<Note, 'theory'>;
  /** Absent after a reset. */
  readonly action?: Action;
  readonly user?: Steering;
  readonly reply: Observation & { readonly render?: unknown };
}

/** The moments of `REEL_STEPS` steps. The first is the one in which the first of these steps was chosen. */
export type Reel = readonly Moment[];

/** A stretch of steps that ends at `step`. */
export interface Sample {
  readonly step: number;
  readonly bits?: Note['bits'];
  /** The mean. */
  readonly error?: number;
  /** The first step of the stretch that was a surprise. */
  readonly surprise?: number;
}

/** An episode is unfinished if it is under way, or if the agent or the end of the run broke it off. */
export const ENDINGS = ['solved', 'unfinished', 'failed'] as const;

/** One episode, up to its last step. */
export interface Return {
  readonly episode: number;
  readonly step: number;
  readonly reward: number;
}

/** The episodes that ended in one way. Of many, only some are listed, evenly spread. */
export interface Returns {
  readonly ending: (typeof ENDINGS)[number];
  readonly count: number;
  readonly listed: readonly Return[];
}

/** A run at a glance. Its size does not grow with the run's. */
export interface Overview {
  readonly description: Description;
  readonly method: string;
  readonly seed: number;
  /** How it ended, in sentences. Empty while it goes on. */
  readonly headline: readonly string[];
  /** What the theory does not explain, a sentence or two each. */
  readonly open: readonly string[];
  readonly steps: number;
  readonly episodes: number;
  /** False for a run that was saved without a trace. */
  readonly traced: boolean;
  readonly samples: readonly Sample[];
  readonly returns: readonly Returns[];
  readonly insights: readonly Insight[];
  /** Evenly spaced points of the agent's curiosity curve. */
  readonly curiosity: readonly (readonly [novelty: number, reward: number])[];
  /** The steps at which the theory is on record. */
  readonly versions: readonly number[];
  /** The theory as it stands. */
  readonly theory: readonly Statement[];
  /** The user's names for concepts, by key. */
  readonly names: Readonly<Record<string, string>>;
}

/** What report.html holds. Each reel and version is gzipped JSON in base64, and a long run keeps only some. */
export interface Packed {
  readonly overview: Overview;
  readonly reels: Readonly<Record<number, string>>;
  readonly versions: Readonly<Record<number, string>>;
}
