import { Life, type Episode } from '../agent/life.js';
import { episodeSeeds, live } from '../agent/loop.js';
import { Perception, unmetFacts } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import type { Description, Observation } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { sumBy } from '../logic/sums.js';
import type { PlayedStep } from '../views/played-step.js';
import { Connection, type BareOption, type WorldSource } from './connection.js';
import { methodNamed } from './methods/index.js';
import type { Learned } from './methods/method.js';
import { checkCount, MOST_SEED } from './plan.js';
import { learnedIn, type RecallOptions } from './recall.js';
import { halting, Stopper, type StopOptions } from './stopper.js';

export interface ActOptions extends RecallOptions, StopOptions, BareOption {
  /** Default 100. */
  readonly episodes?: number;
  /** Default 1. No seed gives an episode that any run learned from. */
  readonly seed?: number;
  readonly onProgress?: (episodes: number) => void;
  readonly onStep?: (step: PlayedStep) => void;
}

export interface Performance {
  readonly episodes: number;
  readonly solved: number;
  readonly meanSteps: number;
  readonly meanReward: number;
}

/** Plays with what a run learned, and changes nothing in it. If it is stopped, the episodes that had ended count. */
export function act(run: string | Learned, source: WorldSource, options: ActOptions = {}): Promise<Performance> {
  return Stopper.during(options, ({ signal, isDue }) => play(run, source, { ...options, signal, shouldStop: isDue }));
}

async function play(
  run: string | Learned,
  source: WorldSource,
  options: ActOptions & { shouldStop: () => boolean },
): Promise<Performance> {
  const { episodes = 100, seed = 1 } = options;
  checkCount('episodes', episodes, 1);
  checkCount('the seed', seed, 0, MOST_SEED);
  const { plan: stored, knowledge } = await learnedIn(run, options);
  const connection = await Connection.open(source, options.signal, {
    onWarning: options.onWarning,
    bare: options.bare,
    learned: stored.description,
    stored: stored.description,
  });
  try {
    const description = await connection.world.describe();
    refuseUnlike(description, stored.description, typeof run === 'string' ? run : undefined);
    const method = methodNamed(stored.method);
    const plan = { ...stored, seed };
    const perception = new Perception(await priorKnowledgeOf(description));
    const player = await method.player({ plan, knowledge }, perception);
    const life = new Life(halting(player, options.shouldStop), perception, plan.settings);
    if (options.onStep) life.onObservation = watching(life, () => method.reasonOf(player), options.onStep);
    const proceed = (): Promise<boolean> => {
      options.onProgress?.(life.episodes.length);
      return connection.proceed();
    };
    const { failure } = await connection.outcomeOf(() =>
      live(connection.world, life, { episodes, seedOf: episodeSeeds(seed, 'play'), proceed }),
    );
    if (failure) throw failure;
    return performanceIn(life.inEpisode ? life.episodes.slice(0, -1) : life.episodes);
  } finally {
    await connection.close();
  }
}

function watching(life: Life, reasonOf: () => string, tell: (step: PlayedStep) => void): Life['onObservation'] {
  let before: Observation;
  return (seen, action) => {
    const [earlier, goal] = [before, seen.goal ?? (action && before.goal)];
    before = { ...seen, goal };
    if (!action) return;
    const { steps: step, solved } = life.episodes.at(-1)!;
    tell({
      episode: life.episodes.length,
      step,
      goal: earlier.goal,
      action,
      reason: reasonOf(),
      added: unmetFacts({ facts: earlier.facts, goal: seen.facts }),
      deleted: unmetFacts({ facts: seen.facts, goal: earlier.facts }),
      reward: seen.reward ?? 0,
      solved,
    });
  };
}

function refuseUnlike(now: Description, then: Description, file?: string): void {
  if (Object.keys(then.actions).some((name) => Object.hasOwn(now.actions, name))) return;
  throw new InputError(
    `the run learned in the world "${then.name}", which has no action in common with "${now.name}"`,
    { file },
  );
}

function performanceIn(episodes: readonly Episode[]): Performance {
  const mean = (field: 'steps' | 'reward'): number =>
    sumBy(episodes, (episode) => episode[field]) / (episodes.length || 1);
  return {
    episodes: episodes.length,
    solved: episodes.filter(({ solved }) => solved).length,
    meanSteps: mean('steps'),
    meanReward: mean('reward'),
  };
}
