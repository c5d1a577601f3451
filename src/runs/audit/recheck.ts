// A resumed run has learned from a world that may have changed since. So before it is called converged, the world is asked again.
import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '../../agent/audit.js';
import { valuesOf } from '../../agent/available-actions.js';
import { episodeSeeds } from '../../agent/loop.js';
import type { Action, Description, Observation, World } from '../../agent/world.js';
import { Random } from '../../logic/random.js';
import type { Discovery } from '../discovery.js';
import type { Plan } from '../methods/method.js';
import type { Proceed } from '../turns.js';
import { RecordSample, type Stretch } from './record.js';

/** Nothing, if the theory predicts what the world answers now as well as it does the record. */
export async function changesOfWorld(
  discovery: Discovery,
  recorded: readonly Stretch[],
  world: World,
  proceed: Proceed,
): Promise<Finding[]> {
  const replies = await otherReplies(recorded, discovery.plan, world, proceed);
  const { open = [] } = (replies && discovery.learner.audited?.(replies, {}).findings.audit) ?? {};
  const missed = open.find(({ kind, stalls }) => stalls && (kind === 'change' || kind === 'reward'));
  if (!missed) return [];
  const opening =
    'The world no longer answers as it did, and the theory fails on its new replies, which are not on record';
  return [
    {
      kind: 'world',
      stalls: true,
      text: `${opening}: ${missed.text} To learn its rules as they are now, start a new run.`,
    },
  ];
}

/**
 * Leads the world through the recorded episodes. Where it answers otherwise, as one with chances of its own may, the
 * rest of the episode is played at random. Gives the new replies, unless all were the old ones or it was stopped.
 */
async function otherReplies(
  recorded: readonly Stretch[],
  { description, seed }: Plan,
  world: World,
  proceed: Proceed,
): Promise<RecordSample | undefined> {
  const seedOf = episodeSeeds(seed, 'learn');
  const [replies, random] = [new RecordSample(), new Random(0)];
  let differs = false;
  for (const { episode, offset, start, steps } of recorded) {
    let seen = await world.reset(seedOf(episode - 1));
    let isOnTrack = offset === 0 && isDeepStrictEqual(seen.facts, start.facts);
    differs ||= offset === 0 && !isOnTrack;
    replies.add(seen);
    for (const step of steps) {
      const action = isOnTrack ? step.action : randomAction(description, seen, random);
      if (!action || seen.terminated || seen.truncated) break;
      if (!(await proceed())) return undefined;
      replies.add((seen = await world.step(action)), action);
      if (isOnTrack && !isDeepStrictEqual(seen, step.observation)) [isOnTrack, differs] = [false, true];
    }
  }
  return differs ? replies : undefined;
}

function randomAction(description: Description, seen: Observation, random: Random): Action | undefined {
  if (seen.actions) return seen.actions.length > 0 ? random.pick(seen.actions) : undefined;
  const possible = Object.entries(description.actions)
    .map(([name, types]) => ({ name, options: types.map((type) => valuesOf(type, description, seen)) }))
    .filter(({ options }) => options.every(({ length }) => length > 0));
  if (possible.length === 0) return undefined;
  const { name, options } = random.pick(possible);
  return [name, ...options.map((values) => random.pick(values))];
}
