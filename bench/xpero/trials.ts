// One run in one world, and what it is worth.
import type { DiscoverOptions } from '../../src/index.js';
import { bareName, builtInWorld } from '../../src/worlds/built-in.js';
import { judge } from '../insight/judge.js';
import { learn, least, type Timed } from '../insight/runs.js';
import { AGREED, inventedIn } from '../judge/concepts.js';
import { libraryOf } from '../library.js';
import { using } from '../verdicts/subject.js';
import { agreement, type Disguise } from './agreement.js';
import { DISCOVERIES, discoveriesIn, FULL_DISCOVERIES } from './discoveries.js';
import { exactWorld } from './exact-worlds.js';
import { tool } from './tool.js';

export const WORLDS = [...new Set(DISCOVERIES.map(({ world }) => world)), 'tool'];
export const FULL_WORLDS = FULL_DISCOVERIES.map(({ world }) => world);
/** A run that has not converged by then is judged as it stands. */
const MOST_STEPS = 1000;
const PLAYED_EPISODES = 10;
/** The worlds in which the insight serves a goal. */
const PLAYED = ['obstacle', 'towers', 'overhang']
  .flatMap((name) => [name, bareName(name)])
  .concat(bareName('graspable'));

export interface Finding {
  readonly agreement: number;
  /** Whether the concept agrees with the truth, and some insight shortened the theory. */
  readonly discovered: boolean;
  /** The share of goals that were reached in larger scenes. */
  readonly solved?: number;
}

export function runIn(name: string, disguise: Disguise, options: DiscoverOptions): Promise<Timed> {
  return using(
    () => builtInWorld(name),
    (world) => learn(disguise.world(world), MOST_STEPS, options),
  );
}

/** Goals that play has not reached by the timeout are missed. */
export async function findingOf(
  run: Timed,
  name: string,
  disguise: Disguise,
  timeoutSeconds?: number,
): Promise<Finding> {
  const { seed, insights } = run.summary;
  const found =
    bareName(name) === bareName('tool')
      ? await tool(run, name, disguise, { seed, timeoutSeconds })
      : {
          agreement: await agreement(inventedIn(run), name, disguise, seed),
          solved: PLAYED.includes(name) ? await solvedShare(run, name, disguise, timeoutSeconds) : undefined,
        };
  const shortens = insights.some(({ bitsBefore, bitsAfter }) => bitsAfter < bitsBefore);
  return { ...found, discovered: shortens && found.agreement >= AGREED };
}

async function solvedShare(run: Timed, name: string, disguise: Disguise, timeoutSeconds?: number): Promise<number> {
  const { act } = await libraryOf();
  const { solved } = await using(
    () => builtInWorld(`${name}:${discoveriesIn(name)[0].larger}`),
    (world) => act(run, disguise.world(world), { episodes: PLAYED_EPISODES, seed: run.summary.seed, timeoutSeconds }),
  );
  return solved / PLAYED_EPISODES;
}

/** In a world of whole numbers: the lesser share of next states that are predicted exactly. */
export async function exactness(name: string, seed: number): Promise<{ run: Timed; share: number }> {
  const run = await learn(exactWorld(name), MOST_STEPS, { seed });
  return { run, share: least(await judge(run.theory, exactWorld(name, true))) };
}
