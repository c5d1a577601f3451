import type { Action, Observation } from '../../agent/world.js';
import { sumBy } from '../../logic/sums.js';
import type { Entry } from '../../worlds/logs/log.js';

/** How far it looks ahead to tell whether the log has episodes enough to hold whole ones out. */
const LOOKAHEAD = 5000;
const ENOUGH_EPISODES = 5;
/** A log of fewer episodes is cut into about this many stretches. */
const PIECES = 20;
const LONGEST = 1000;
/** What a step costs beside its facts. */
const STEP_WEIGHT = 50;

export interface Step {
  readonly action: Action;
  readonly observation: Observation;
}

/** An episode, or a part of a long one. */
export interface Stretch {
  /** Counted from 1. */
  readonly episode: number;
  /** The steps of its episode that came before it. */
  readonly offset: number;
  /** With the goal that stood then. */
  readonly start: Observation;
  readonly steps: Step[];
}

export function* stretchesOf(entries: Iterable<Entry>): Generator<Stretch> {
  const rest = entries[Symbol.iterator]();
  const head: Entry[] = [];
  for (let next; head.length < LOOKAHEAD && !(next = rest.next()).done;) head.push(next.value);
  const episodes = head.filter(({ action }) => !action).length;
  const longest = episodes >= ENOUGH_EPISODES ? LONGEST : Math.max(ENOUGH_EPISODES, Math.ceil(head.length / PIECES));

  let stretch: Stretch | undefined;
  let goal: Observation['goal'];
  for (const part of [head, { [Symbol.iterator]: () => rest }]) {
    for (const { action, observation } of part) {
      if (action && stretch!.steps.length === longest) {
        const { episode, offset, steps } = stretch!;
        yield stretch!;
        stretch = { episode, offset: offset + longest, start: { ...steps.at(-1)!.observation, goal }, steps: [] };
      }
      goal = observation.goal ?? (action && goal);
      if (action) stretch!.steps.push({ action, observation });
      else {
        if (stretch) yield stretch;
        stretch = { episode: (stretch?.episode ?? 0) + 1, offset: 0, start: observation, steps: [] };
      }
    }
  }
  if (stretch) yield stretch;
}

/** A measure of the time and memory that learning from it takes, in facts. */
export function weightOf({ steps }: Stretch): number {
  return sumBy(steps, ({ observation }) => observation.facts.length + STEP_WEIGHT);
}
