import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { act, discover, type DiscoverOptions, type Run, type World } from '../../src/index.js';
import { gymWorld } from '../../src/worlds/gym/gym-world.js';

const OPTIMUM = fileURLToPath(new URL('optimum.py', import.meta.url));

export interface Played {
  readonly solved: number;
  readonly meanSteps: number;
  /** As the environment gave them, whatever the agent makes of them. */
  readonly episodes: readonly { readonly seed: number; readonly reward: number }[];
}

/** Learning and playing in Gymnasium's environments. */
export class Gym {
  constructor(private readonly python: string) {}

  /** Until it converges or has taken `most` steps. The seconds are this process's processor time, without Python's. */
  async learn(gym: string, seed: number, most: number): Promise<{ run: Run; seconds: number }> {
    const [start, limit] = [process.cpuUsage(), new AbortController()];
    const onProgress: DiscoverOptions['onProgress'] = ({ steps }) => steps >= most && limit.abort();
    const run = await discover({ gym, python: this.python }, { seed, signal: limit.signal, onProgress });
    const { user, system } = process.cpuUsage(start);
    return { run, seconds: (user + system) / 1e6 };
  }

  async play(run: Run, gym: string, count: number): Promise<Played> {
    const world = await gymWorld({ gym, python: this.python });
    const episodes: { seed: number; reward: number }[] = [];
    const watched: World = {
      describe: () => world.describe(),
      reset: (seed) => (episodes.push({ seed, reward: 0 }), world.reset(seed)),
      step: async (action) => {
        const reply = await world.step(action);
        episodes.at(-1)!.reward += reply.reward ?? 0;
        return reply;
      },
    };
    try {
      return { ...(await act(run, watched, { episodes: count, seed: run.summary.seed })), episodes };
    } finally {
      await world.close();
    }
  }

  /** The best expected return of each episode. */
  optimum(gym: string, { episodes }: Played): number[] {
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
