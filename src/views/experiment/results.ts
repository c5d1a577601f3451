import type { Episode } from '../../agent/life.js';
import type { Stopped } from '../../agent/loop.js';
import { grouped } from '../../logic/collections.js';
import { estimate, type Estimate } from '../../numeric/interval.js';

/** What is counted of each run, in the order of the CSV's columns. */
export const MEASURES = [
  'episodes',
  'steps',
  'learning_episodes',
  'learning_steps',
  'solved',
  'laws',
  'concepts',
  'general_concepts',
  'singleton_concepts',
  'hierarchical_concepts',
  'states',
  'skills',
  'bits',
  'play_solved_percent',
  'play_steps',
  'play_reward',
] as const;
export type Measure = (typeof MEASURES)[number];

export interface Finished {
  readonly stopped: Stopped;
  /** A method lacks some, and so does a run that was not played afterwards. */
  readonly measures: Partial<Record<Measure, number>>;
  readonly episodes: readonly Episode[];
  /** The text of theory.pl. */
  readonly theory: string;
}

export interface Failed {
  readonly stopped: 'failed';
  readonly error: string;
}

export type Outcome = Finished | Failed;

export interface Labels {
  readonly world: string;
  readonly variant: string;
  readonly seed: number;
}

/** One run of an experiment. `id` names its files in the folder's `records/`. */
export type RunResult = Labels & Outcome & { readonly id: string };

/** The runs of one variant in one world, which differ in their seeds. */
export interface Group {
  readonly world: string;
  readonly variant: string;
  readonly finished: readonly (Labels & Finished)[];
  readonly failed: number;
  /** Over the finished runs. */
  readonly estimates: Partial<Record<Measure, Estimate>>;
}

export function groupsOf(runs: readonly RunResult[]): Group[] {
  const groups = grouped(runs, ({ world, variant }) => JSON.stringify([world, variant]));
  return [...groups.values()].map((members) => {
    const finished = members.filter((run) => run.stopped !== 'failed');
    const estimates = MEASURES.map((name) => [name, estimate(finished.flatMap((run) => run.measures[name] ?? []))]);
    const [{ world, variant }] = members;
    const failed = members.length - finished.length;
    return { world, variant, finished, failed, estimates: Object.fromEntries(estimates) as Group['estimates'] };
  });
}

export function byWorld(groups: readonly Group[]): Group[][] {
  return [...grouped(groups, ({ world }) => world).values()];
}
