// Learning on predicators' training tasks with no demonstration, and then each of its test tasks once.
import { fileURLToPath } from 'node:url';
import type { Observation, Run, World } from '../../src/index.js';
import { ProcessWorld } from '../../src/worlds/process-world.js';
import { processorSeconds } from '../insight/runs.js';
import { played } from '../judge/play.js';
import { libraryOf } from '../library.js';
import { using } from '../verdicts/subject.js';

const SERVE = fileURLToPath(new URL('serve.py', import.meta.url));
export const TEST_TASKS = 50;

export interface Environment {
  readonly python: string;
  readonly checkout: string;
  readonly name: string;
  /** Of the tasks, and of the agent. */
  readonly seed: number;
}

export interface Budget {
  readonly options: number;
  readonly learningSeconds?: number;
  /** For all test tasks. Those that it has not finished by then are missed. */
  readonly playingSeconds: number;
}

export interface Result {
  readonly run: Run;
  readonly solved: number;
  /** Processor time of the learning, without Python's. */
  readonly seconds: number;
}

export function served({ python, checkout, name, seed }: Environment, tasks: 'train' | 'test'): ProcessWorld {
  return new ProcessWorld([python, SERVE, checkout, name, '--tasks', tasks, '--seed', String(seed)]);
}

export async function trial(environment: Environment, budget: Budget): Promise<Result> {
  const [{ discover }, { seed }, start] = [await libraryOf(), environment, processorSeconds()];
  const run = await using(
    () => served(environment, 'train'),
    (world) => discover(world, { seed, steps: budget.options, timeoutSeconds: budget.learningSeconds }),
  );
  const seconds = processorSeconds() - start;
  const episodes = await using(
    () => served(environment, 'test'),
    (world) => played(run, taskByTask(world), { seed, episodes: TEST_TASKS, timeoutSeconds: budget.playingSeconds }),
  );
  const isSolved = (reply?: Observation & { solved?: boolean }): boolean => reply?.solved === true;
  return { run, seconds, solved: episodes.filter(({ steps }) => isSolved(steps.at(-1)?.reply)).length };
}

/** Drawn by the seeds of play, some tasks would come twice and others never. */
export function taskByTask(world: World): World {
  let task = 0;
  return {
    describe: () => world.describe(),
    reset: () => world.reset(2 * task++),
    step: (action) => world.step(action),
  };
}
