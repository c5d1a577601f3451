// What `act` does in a world, as the world itself sees it.
import type { Action, ActOptions, Observation, Run, World } from '../../src/index.js';
import { libraryOf } from '../library.js';

export interface Played {
  readonly seed: number;
  readonly start: Observation;
  readonly steps: { readonly action: Action; readonly reply: Observation }[];
  reward: number;
}

export async function played(run: Run, world: World, options: ActOptions): Promise<Played[]> {
  const episodes: Played[] = [];
  const watched: World = {
    describe: () => world.describe(),
    async reset(seed) {
      const start = await world.reset(seed);
      episodes.push({ seed, start, steps: [], reward: 0 });
      return start;
    },
    async step(action) {
      const [reply, episode] = [await world.step(action), episodes.at(-1)!];
      episode.steps.push({ action, reply });
      episode.reward += reply.reward ?? 0;
      return reply;
    },
  };
  await (await libraryOf()).act(run, watched, options);
  return episodes;
}
