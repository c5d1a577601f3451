// Control from bare readings: a fixed number of steps, and then play that the environment scores.
import type { Observation, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { deviation } from '../../src/numeric/statistics.js';
import { availableActions } from '../../src/agent/available-actions.js';
import { gymWorld } from '../../src/worlds/gym/gym-world.js';
import { processorSeconds } from '../insight/runs.js';
import { played } from '../judge/play.js';
import { libraryOf } from '../library.js';
import { using } from '../verdicts/subject.js';

/** The steps for each environment. */
export const CONTROL: Readonly<Record<string, number>> = {
  'CartPole-v1': 500,
  'Pendulum-v1': 600,
  'MountainCar-v0': 3000,
  'Acrobot-v1': 5000,
  'InvertedPendulum-v5': 1000,
  'Reacher-v5': 2000,
};
/** With noise it has so many times the steps. */
const NOISY_STEPS = 3;
const GAUGED_STEPS = 2000;

export interface ControlTrial {
  readonly gym: string;
  readonly python: string;
  readonly episodes: number;
  /** Of each reading, as a share of its deviation under random play. */
  readonly noise?: number;
}

export function controlled(
  { gym, python, episodes, noise }: ControlTrial,
  seed: number,
): Promise<Record<string, number>> {
  return using(
    () => gymWorld({ gym, python }),
    async (exact) => {
      const [{ discover }, world] = [await libraryOf(), noise ? await withNoise(exact, noise, seed) : exact];
      const start = processorSeconds();
      const run = await discover(world, { seed, steps: CONTROL[gym] * (noise ? NOISY_STEPS : 1) });
      const learned = processorSeconds();
      const plays = await played(run, world, { episodes, seed });
      return {
        return: mean(plays.map(({ reward }) => reward)),
        'processor s': learned - start,
        'ms an action': (1000 * (processorSeconds() - learned)) / plays.flatMap(({ steps }) => steps).length,
      };
    },
  );
}

async function withNoise(world: World, share: number, seed: number): Promise<World> {
  const [description, random] = [await world.describe(), new Random(seed)];
  const looks = [await world.reset(0)];
  for (let last = looks[0]; looks.length < GAUGED_STEPS; looks.push(last)) {
    const isOver = last.terminated || last.truncated;
    last = await (isOver ? world.reset(looks.length) : world.step(random.pick(availableActions(description, last))));
  }
  const sizes = looks[0].facts.map(
    (_, i) => share * deviation(Float64Array.from(looks, ({ facts }) => Number(facts[i][1]))),
  );
  const blurred = (seen: Observation): Observation => ({
    ...seen,
    facts: seen.facts.map(([name, value], i) => [name, Number(value) + random.noise(sizes[i])]),
  });
  return {
    describe: () => description,
    reset: async (own) => blurred(await world.reset(own)),
    step: async (action) => blurred(await world.step(action)),
  };
}
