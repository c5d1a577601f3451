// An agent is a function of its seed and its experience, so a run resumes by living its record again.
import type { Life } from '../agent/life.js';
import type { Description, World } from '../agent/world.js';
import { readExperience, type Exchange } from './experience.js';

/** Returns the length of the record in bytes, and its last episode. */
export async function relive(
  life: Life,
  file: string,
  description: Description,
): Promise<{ length: number; lastEpisode: Exchange[] }> {
  let lastEpisode: Exchange[] = [];
  const length = await readExperience(file, description, async (exchange) => {
    const { request, observation } = exchange;
    if (request.op === 'reset') {
      lastEpisode = [];
      await life.begin(observation);
    } else {
      if (!life.inEpisode) throw new SyntaxError('a step stands outside any episode');
      // It must draw the same chances as it did then, though the record decides what it does.
      life.agent.choose();
      await life.advance(request.action, observation);
    }
    lastEpisode.push(exchange);
  });
  return { length, lastEpisode };
}

/** Leads the world back to where the episode broke off. False if it answers otherwise than it did. */
export async function retrace(world: World, episode: readonly Exchange[]): Promise<boolean> {
  for (const { request, observation } of episode) {
    const again = await (request.op === 'reset' ? world.reset(request.seed) : world.step(request.action));
    if (JSON.stringify(again) !== JSON.stringify(observation)) return false;
  }
  return true;
}
