import type { Observation } from '../../agent/world.js';
import type { Entry } from '../../worlds/logs/log.js';
import type { Stretch } from '../audit/record.js';

/** How far it looks ahead to tell whether the log has episodes enough to hold whole ones out. */
const LOOKAHEAD = 5000;
const ENOUGH_EPISODES = 5;
/** A log of fewer episodes is cut into about this many stretches. */
const PIECES = 20;
const LONGEST = 1000;

export function* stretchesOf(entries: Iterable<Entry>): Generator<Stretch> {
  const rest = entries[Symbol.iterator]();
  const head: Entry[] = [];
  for (let next; head.length < LOOKAHEAD && !(next = rest.next()).done;) head.push(next.value);
  const episodes = head.filter(({ action }) => !action).length;
  const longest = episodes >= ENOUGH_EPISODES ? LONGEST : Math.max(ENOUGH_EPISODES, Math.ceil(head.length / PIECES));

  let stretch: Stretch | undefined;
  let earlier = 0;
  let goal: Observation['goal'];
  for (const part of [head, { [Symbol.iterator]: () => rest }]) {
    for (const { action, observation } of part) {
      if (action && stretch!.steps.length === longest) {
        const { episode, offset, steps } = stretch!;
        yield stretch!;
        stretch = {
          episode,
          offset: offset + longest,
          earlier,
          start: { ...steps.at(-1)!.observation, goal },
          steps: [],
        };
      }
      goal = observation.goal ?? (action && goal);
      earlier += Number(action !== undefined);
      if (action) stretch!.steps.push({ action, observation });
      else {
        if (stretch) yield stretch;
        stretch = { episode: (stretch?.episode ?? 0) + 1, offset: 0, earlier, start: observation, steps: [] };
      }
    }
  }
  if (stretch) yield stretch;
}
