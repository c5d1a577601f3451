// How good the greedy policy is after each episode, against the best policy that the simulator's truth allows.
import { AdcLearner } from '../../src/agent/adc/learner.js';
import { AdcPlayer } from '../../src/agent/adc/player.js';
import { Policy } from '../../src/agent/adc/policy.js';
import { settingsWith } from '../../src/agent/adc/settings.js';
import { Life } from '../../src/agent/life.js';
import { episodeSeeds, live } from '../../src/agent/loop.js';
import { Perception } from '../../src/agent/perception.js';
import { priorKnowledgeOf } from '../../src/agent/prior-knowledge.js';
import type { Observation, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { mobility } from '../../src/worlds/physics/mobility.js';
import { stability } from '../../src/worlds/physics/stability.js';

/** Enough that each kind of start is among them. */
export const STARTS = 40;
export const startSeed = episodeSeeds(1, 'play');

interface Expert {
  readonly world: World & { close(): void };
  /** The best action for a robot that sees only what is ahead of it. */
  readonly next: (seen: Observation) => string;
}

export const EXPERTS = {
  stability(): Expert {
    const world = stability();
    const next = (): string => {
      if (!world.scenario.held) return 'grab';
      return world.scenario.ahead()?.form.shape === 'square' ? 'put' : 'turn_right';
    };
    return { world, next };
  },
  mobility(): Expert {
    const world = mobility();
    const next = ({ facts: [[, , sonar]] }: Observation): string => {
      const colour = world.scenario.ahead()?.colour;
      if (colour === 'red') return Number(sonar) < 0.5 ? 'push' : 'go_forward';
      return colour === 'yellow' ? 'go_left' : 'go_right';
    };
    return { world, next };
  },
};

/** The expert's steps from each of the first starts that `act` plays by default. */
export async function optimalSteps(name: keyof typeof EXPERTS, starts: number): Promise<number[]> {
  const { world, next } = EXPERTS[name]();
  const counts: number[] = [];
  for (let start = 0; start < starts; start++) {
    let [seen, steps] = [await world.reset(startSeed(start)), 0];
    for (; !seen.terminated && !seen.truncated; steps++) seen = await world.step([next(seen)]);
    counts.push(steps);
  }
  world.close();
  return counts;
}

/** The first learning episode after which the greedy policy is as quick as the expert from every start, up to `most`. */
export async function firstOptimalEpisode(
  name: keyof typeof EXPERTS,
  seed: number,
  most: number,
): Promise<number | undefined> {
  const [{ world }, { world: testWorld }] = [EXPERTS[name](), EXPERTS[name]()];
  const optimal = await optimalSteps(name, STARTS);
  // With no threshold that reward can meet, there are no trials, and every episode is one of learning.
  const settings = { ...settingsWith(), threshold: -1 };
  const perception = new Perception(await priorKnowledgeOf(await world.describe()));
  const learner = new AdcLearner(perception, { settings, random: new Random(seed) });
  const life = new Life(learner, perception, settings);
  const isOptimal = async (): Promise<boolean> => {
    const player = new AdcPlayer(learner.representation, new Policy(learner.values, settings.gamma, new Random(seed)));
    for (const [start, episodeSteps] of optimal.entries()) {
      const play = new Life(player, perception, { ...settings, episodeSteps });
      await live(testWorld, play, { episodes: 1, seedOf: () => startSeed(start), proceed: () => true });
      if (!play.episodes[0].solved) return false;
    }
    return true;
  };
  try {
    for (let episodes = 1; episodes <= most; episodes++) {
      await live(world, life, { episodes, seedOf: episodeSeeds(seed, 'learn'), proceed: () => true });
      if (await isOptimal()) return episodes;
    }
    return undefined;
  } finally {
    world.close();
    testWorld.close();
  }
}
