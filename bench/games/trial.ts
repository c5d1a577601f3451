// A run of so many steps, and then play in fresh episodes, with what each cost.
import type { Run, World } from '../../src/index.js';
import { mean, sumBy } from '../../src/logic/sums.js';
import { processorSeconds } from '../insight/runs.js';
import { played } from '../judge/play.js';
import { libraryOf } from '../library.js';
import { using, type OpenWorld } from '../verdicts/subject.js';

export interface Game {
  readonly open: () => OpenWorld | Promise<OpenWorld>;
  readonly steps: number;
  readonly episodes: number;
}

export interface Result {
  readonly run: Run;
  /** Processor time of the learning, without the world's where that is another program. */
  readonly seconds: number;
  readonly meanReturn: number;
  /** The share of the episodes asked for that paid. One that play had no time for did not. */
  readonly solved: number;
  readonly stepsPerSecond: number;
}

export async function trial({ open, steps, episodes }: Game, seed: number, timeoutSeconds?: number): Promise<Result> {
  const [{ discover }, start] = [await libraryOf(), processorSeconds()];
  const run = await using(open, (world: World) => discover(world, { seed, steps, timeoutSeconds }));
  const learned = processorSeconds();
  const play = episodes > 0 ? await using(open, (world) => played(run, world, { seed, episodes, timeoutSeconds })) : [];
  return {
    run,
    seconds: learned - start,
    meanReturn: mean(play.map(({ reward }) => reward)),
    solved: play.filter(({ reward }) => reward > 0).length / episodes,
    stepsPerSecond: sumBy(play, (episode) => episode.steps.length) / (processorSeconds() - learned),
  };
}
