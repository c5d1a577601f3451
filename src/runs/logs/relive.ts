import type { Life } from '../../agent/life.js';
import type { Action, Observation } from '../../agent/world.js';
import type { Stretch } from '../audit/record.js';

/** Tells a life what happened. `heard` follows each reset, which has no action, and each step. */
export async function relive(
  life: Life,
  { start, steps }: Stretch,
  heard: (observation: Observation, action?: Action) => void,
): Promise<void> {
  let [last, goal] = [start, start.goal];
  for (const { action, observation } of steps) {
    // A log may go on where the agent takes the episode for ended, as after its goal.
    if (!life.inEpisode) {
      const first = { facts: last.facts, objects: last.objects, actions: last.actions, goal };
      await life.begin(first);
      heard(first);
    }
    await life.advance(action, observation);
    heard(observation, action);
    [last, goal] = [observation, observation.goal ?? goal];
  }
  life.end();
}
