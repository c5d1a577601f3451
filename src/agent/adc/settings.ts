import { withChanges } from '../settings.js';

export const CURIOSITIES = ['asymmetric', 'symmetric', 'entropy', 'none'] as const;
const STOPPING_RULES = ['trials', 'reward'] as const;

/** Where the paper's Table 3 has a value, it is the default. */
export const DEFAULT_SETTINGS = {
  /** SARSA(λ): the discount, the decay of traces, the learning rate and the share of random actions. */
  gamma: 0.9,
  lambda: 0.9,
  alpha: 0.1,
  epsilon: 0.2,
  /** For reaching a goal that the world does not reward itself. */
  goalReward: 10,
  /** Whether states and actions share what they learn through the concepts that they have in common. */
  sharing: true,
  /** Whether a refined state starts from the values of the state that it came from. */
  refinement: true,

  curiosity: 'asymmetric' as (typeof CURIOSITIES)[number],
  /** Equation 6: the height, midpoint and slope of the rising and of the falling curve. */
  maxReward: 1,
  minNoveltyReward: 0.3,
  c1: 8,
  maxPunish: -1,
  minNoveltyPunish: 1.2,
  c2: 12,
  /** Equation 7: the novelty of the most visited state, and of an unknown one, where the curve is back at 0. */
  noveltyMostVisited: 1.7,
  maxNovelty: 2,
  /** A state is exhausted after this many visits for each of its actions. */
  minVisitsPerAction: 1.5,

  biasedActions: true,
  /** Whether they take every exploring step, as in the paper's text. Its Algorithm 7 keeps them for where it is lost. */
  biasedExploring: false,
  inc: 0.1,
  dec: 0.2,

  concepts: true,
  /** The moments in the graph at which concepts are formed. */
  graphSize: 50,
  levels: 2,
  matchThreshold: 0.25,
  minOverlap: 0.8,
  maxEditShare: 0.25,

  skills: true,
  /** The paper stops as soon as reward is steady. `trials` also waits for the concepts, and then tests the policy. */
  stopping: 'trials' as (typeof STOPPING_RULES)[number],
  /** Trials in a row that the greedy policy must solve. One that solves 95% of starts passes 60 less than once in 20. */
  trials: 60,
  /** The change in mean reward, as a share of it, below which reward counts as steady. */
  threshold: 0.05,
  episodeSteps: 1000,
};

export type Settings = Readonly<typeof DEFAULT_SETTINGS>;

const SHARES = [
  'gamma',
  'lambda',
  'alpha',
  'epsilon',
  'inc',
  'dec',
  'matchThreshold',
  'minOverlap',
  'maxEditShare',
  'threshold',
];
const LEAST_COUNTS: Record<string, number> = { graphSize: 2, levels: 0, trials: 1, episodeSteps: 1 };

/** The defaults with these changes, which may come from a user. */
export function settingsWith(changes: Readonly<Record<string, unknown>> = {}): Settings {
  return withChanges(DEFAULT_SETTINGS, changes, {
    shares: SHARES,
    leastCounts: LEAST_COUNTS,
    choices: { curiosity: CURIOSITIES, stopping: STOPPING_RULES },
  });
}
