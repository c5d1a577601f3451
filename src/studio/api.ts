// What the studio's page and its server say to each other.
import type { Action } from '../agent/world.js';
import type { Graph } from '../graphs/graph.js';
import type { Overview } from '../views/trace.js';

export interface Catalogue {
  readonly worlds: readonly { readonly name: string; readonly summary: string }[];
  readonly methods: readonly string[];
  readonly runs: readonly RunEntry[];
}

export interface RunEntry {
  /** It follows from the folder, and so outlasts the studio. */
  readonly id: string;
  readonly world: string;
  readonly method: string;
  readonly seed: number;
  readonly folder: string;
  readonly live: boolean;
}

/** The world is a name from the catalogue, and nothing else. */
export interface Launch {
  readonly world: string;
  readonly method: string;
  readonly seed: number;
  /** In steps a second. Without it, the run waits for a command. */
  readonly speed?: number;
}

export type Command =
  /** In steps a second. */
  | { readonly do: 'run'; readonly speed: number }
  | { readonly do: 'pause' | 'step' | 'save' | 'finish' }
  | { readonly do: 'act'; readonly action: Action }
  /** Prolog goals, or the empty text to drop the goal. */
  | { readonly do: 'aim'; readonly goal: string };

export interface Pursuit {
  readonly goal: string;
  /** It is overtaken if the world's own goal ends the episode first. */
  readonly state: 'planned' | 'reached' | 'unreachable' | 'overtaken' | 'cut short';
  readonly plan: readonly string[];
}

/** An agent that is still at work. */
export interface Status {
  /** In steps a second, and 0 while it is paused. */
  readonly speed: number;
  /** Once the agent has stopped learning. */
  readonly verdict?: 'converged' | 'stalled';
  readonly inEpisode: boolean;
  readonly plans: boolean;
  /** The goal that the user set, until the run goes on from its end. */
  readonly pursuit?: Pursuit;
}

export interface RunState {
  /** Changes whenever anything else does. */
  readonly revision: number;
  readonly overview: Overview;
  readonly folder: string;
  /** Absent once the run has ended. */
  readonly status?: Status;
  readonly failure?: string;
}

export const TOOLS = ['learn', 'mine', 'fit'] as const;

export interface ToolJob {
  readonly tool: (typeof TOOLS)[number];
  readonly files: readonly { readonly name: string; readonly base64: string }[];
  readonly noisy?: boolean;
  readonly target?: string;
  readonly model?: string;
}

export interface ToolResult {
  readonly summary: string;
  readonly prolog?: string;
  readonly text?: string;
  readonly pictures?: readonly { readonly name: string; readonly svg: string }[];
  readonly patterns?: readonly { readonly caption: string; readonly graph: Graph }[];
}

/** One tool's input, and what came of it. */
export interface Bench {
  readonly job: ToolJob;
  result?: ToolResult;
}
