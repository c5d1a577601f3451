import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Run } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { gymWorld } from '../../src/worlds/gym/gym-world.js';
import { learn, type Timed } from '../insight/runs.js';
import { played, type Played } from '../judge/play.js';
import { using } from '../verdicts/subject.js';

const OPTIMUM = fileURLToPath(new URL('optimum.py', import.meta.url));

const TAXI_STEPS = 260;
export const MOST_STEPS = 20_000;

/** Learning and playing in Gymnasium's environments. */
export class Gym {
  constructor(private readonly python: string) {}

  /** Until it converges or has taken `most` steps. The seconds are this process's processor time, without Python's. */
  learn(gym: string, seed: number, most: number): Promise<Timed> {
    return learn({ gym, python: this.python }, most, { seed });
  }

  play(run: Run, gym: string, episodes: number): Promise<Played[]> {
    return using(
      () => gymWorld({ gym, python: this.python }),
      (world) => played(run, world, { episodes, seed: run.summary.seed }),
    );
  }

  /** In an environment without chance: the share of starts from which play earns the most that can be earned. */
  async optimality(gym: string, seed: number): Promise<{ run: Timed; optimal: number }> {
    const isTaxi = gym.startsWith('Taxi');
    const run = await this.learn(gym, seed, isTaxi ? TAXI_STEPS : MOST_STEPS);
    const episodes = await this.play(run, gym, isTaxi ? 100 : 1);
    const best = this.optimum(run.summary.world, episodes);
    return { run, optimal: mean(episodes.map(({ reward }, i) => Number(reward === best[i]))) };
  }

  /** In one with chance: the mean return, and the best that can be expected. */
  async success(gym: string, seed: number, count: number): Promise<{ run: Timed; success: number; optimum: number }> {
    const run = await this.learn(gym, seed, MOST_STEPS);
    const episodes = await this.play(run, gym, count);
    return { run, success: mean(episodes.map(({ reward }) => reward)), optimum: mean(this.optimum(gym, episodes)) };
  }

  /** The best expected return of each episode. */
  private optimum(gym: string, episodes: readonly Played[]): number[] {
    const seeds = episodes.map(({ seed }) => String(seed));
    return JSON.parse(execFileSync(this.python, [OPTIMUM, gym, ...seeds], { encoding: 'utf8' })) as number[];
  }

  /** Why the environment cannot be used here, if it cannot. */
  async lack(gym: string): Promise<string | undefined> {
    try {
      await (await gymWorld({ gym, python: this.python })).close();
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }
}
