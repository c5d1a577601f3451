import { Random } from '../logic/random.js';
import type { Life } from './life.js';
import { WorldError, type World } from './world.js';

/** Where a run that has no budget and does not converge gives up. */
const MOST_STEPS = 300_000;
const SEEDS = 2 ** 30;
/** Odd, so that it passes through all seeds before it repeats one. */
const SEED_STRIDE = 0x1e3779b9;
const STRIDE_INVERSE = 0x144cbc89;

export type Stopped = 'converged' | 'stalled' | 'budget' | 'interrupted';

export interface LoopOptions {
  /** With either, the run is exactly that long. With both, the first to be reached ends it. */
  readonly episodes?: number;
  readonly steps?: number;
  readonly seedOf: (episode: number) => number;
  /** Runs before each request to the world. False interrupts the run. */
  readonly proceed: () => boolean | Promise<boolean>;
}

/**
 * Perceive, update, choose, act: Algorithm 1's loop, for any agent. It takes up an episode that is under way.
 * `converged` is the agent's own opinion, which has yet to be audited.
 */
export async function live(world: World, life: Life, options: LoopOptions): Promise<Stopped> {
  const untilConverged = options.episodes === undefined && options.steps === undefined;
  const { episodes = Infinity, steps = untilConverged ? MOST_STEPS : Infinity } = options;
  for (;;) {
    if (!life.inEpisode && untilConverged && life.agent.converged) return 'converged';
    if (life.steps >= steps || (!life.inEpisode && life.episodes.length >= episodes)) return 'budget';
    if (!(await options.proceed())) return 'interrupted';
    if (!life.inEpisode) {
      await life.begin(await world.reset(options.seedOf(life.episodes.length)));
      continue;
    }
    const action = life.agent.choose();
    if (action) await life.advance(action, await world.step(action));
    else if (life.episodes.at(-1)?.steps) life.end();
    else
      throw new WorldError(
        'no action is possible at the start of an episode: none is on offer, or none has entities of its types',
      );
  }
}

/** A seed for each episode. Learning takes even ones and playing odd ones, so that play is always on fresh starts. */
export function episodeSeeds(seed: number, purpose: 'learn' | 'play'): (episode: number) => number {
  const first = new Random(seed).int(SEEDS);
  return (episode) => 2 * ((first + Math.imul(episode, SEED_STRIDE)) & (SEEDS - 1)) + (purpose === 'play' ? 1 : 0);
}

/** Rises by one from each episode's seed to the next, for a world that takes its starts in turn. */
export function turnOf(seed: number): number {
  return Math.imul(seed >> 1, STRIDE_INVERSE) & (SEEDS - 1);
}
