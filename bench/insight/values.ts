// Learned values: how near to the best policy they come, and in how many steps.
import type { Performance, Run, Summary } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { EXPERTS, optimalSteps, STARTS, startSeed } from '../discover/optimality.js';
import { allOf, reportFigure } from '../figures/report.js';
import { played } from '../judge/play.js';
import { libraryOf } from '../library.js';
import { printTable } from '../measure.js';
import { PARTIAL_WORLDS, type PartialWorld } from './partial-worlds.js';

export const EPISODES = 3;
const OPTIMAL_SHARE = 0.95;

export async function values(seeds: readonly number[]): Promise<void> {
  printTable([await papersWorld('mobility', seeds), await papersWorld('stability', seeds)]);
  const rows = [];
  for (const create of Object.values(PARTIAL_WORLDS))
    rows.push(await otherWorld(create, seeds.slice(0, Math.ceil(seeds.length / 4))));
  printTable(rows);
}

async function papersWorld(name: keyof typeof EXPERTS, seeds: readonly number[]): Promise<Record<string, string>> {
  const [{ world }, { discover }] = [EXPERTS[name](), await libraryOf()];
  const results: { early: Summary; late: Summary; shares: number[] }[] = [];
  for (const seed of seeds) {
    const early = await discover(world, { seed, episodes: EPISODES });
    const late = await discover(world, { seed });
    const shares = [await optimalShare(early, name), await optimalShare(late, name)];
    results.push({ early: early.summary, late: late.summary, shares });
  }
  world.close();
  reportFigure(
    `insight/${name}`,
    allOf(results, ({ shares }) => shares[0] >= OPTIMAL_SHARE),
  );
  const all = (measure: (result: (typeof results)[number]) => number): number[] => results.map(measure);
  const meanAndMost = (counts: number[]): string => `${mean(counts).toFixed(0)} (${Math.max(...counts)})`;
  const passing = (shares: number[]): string =>
    `${shares.filter((share) => share >= OPTIMAL_SHARE).length}/${shares.length}, ${(100 * mean(shares)).toFixed(1)}%`;
  return {
    world: name,
    [`after ${EPISODES} episodes: seeds optimal, starts`]: passing(all(({ shares }) => shares[0])),
    'steps (most)': meanAndMost(all(({ early }) => early.steps)),
    'concepts (most)': meanAndMost(all(({ early }) => early.concepts)),
    'converged: seeds optimal, starts': passing(all(({ shares }) => shares[1])),
    'steps to converge': meanAndMost(all(({ late }) => late.steps)),
    'concepts then': meanAndMost(all(({ late }) => late.concepts)),
  };
}

/** Of fresh starts, those that the run solves in no more steps than the expert. */
export async function optimalShare(run: Run, name: keyof typeof EXPERTS): Promise<number> {
  const [{ world }, optimal] = [EXPERTS[name](), await optimalSteps(name, STARTS)];
  const episodes = await played(run, world, { episodes: STARTS });
  world.close();
  return mean(episodes.map(({ steps, reward }, start) => Number(reward > 0 && steps.length <= optimal[start])));
}

async function otherWorld(create: () => PartialWorld, seeds: readonly number[]): Promise<Record<string, string>> {
  const { discover, act } = await libraryOf();
  const results: (Summary & Performance)[] = [];
  for (const seed of seeds) {
    const run = await discover(create(), { seed });
    results.push({ ...run.summary, ...(await act(run, create(), { episodes: STARTS })) });
  }
  const expert = await expertsPlay(create());
  const meanOf = (field: 'steps' | 'states' | 'meanSteps' | 'meanReward', digits: number): string =>
    mean(results.map((result) => result[field])).toFixed(digits);
  return {
    world: results[0].world,
    'steps to converge': meanOf('steps', 0),
    states: meanOf('states', 0),
    "steps an episode (the expert's)": `${meanOf('meanSteps', 2)} (${expert.steps.toFixed(2)})`,
    "reward (the expert's)": `${meanOf('meanReward', 2)} (${expert.reward.toFixed(2)})`,
  };
}

export async function expertsPlay(world: PartialWorld): Promise<{ steps: number; reward: number }> {
  let [steps, reward] = [0, 0];
  for (let start = 0; start < STARTS; start++) {
    for (let seen = await world.reset(startSeed(start)); !seen.terminated && !seen.truncated; steps++) {
      seen = await world.step(world.expert());
      reward += seen.reward ?? 0;
    }
  }
  return { steps: steps / STARTS, reward: reward / STARTS };
}
