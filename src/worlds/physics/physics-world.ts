import type { Action, Description, Fact, Observation, World } from '../../agent/world.js';
import { Random } from '../../logic/random.js';
import { Camera, type Shown } from './camera.js';
import type { Picture } from './picture.js';
import { Scene } from './scene.js';

const EPISODE_STEPS = 100;
const GOAL_REWARD = 10;

/** One episode in a scene. */
export interface Scenario extends Shown {
  readonly goal?: readonly Fact[];
  /** Where the episode is cut, if not at 100 steps. */
  readonly mostSteps?: number;
  /** Does the action, and returns any reward short of the goal's. */
  act(action: Action): number;
  sense(): Fact[];
  /** Judged from the scene, not from the readings. */
  solved(): boolean;
}

export type Reply = Observation & { readonly render: Picture };

/** A world whose every episode is a fresh scenario in a fresh scene. */
export class PhysicsWorld<S extends Scenario> implements World {
  private episode?: { scene: Scene; camera: Camera; scenario: S; steps: number };

  constructor(
    private readonly description: Description,
    private readonly build: (scene: Scene, random: Random) => S,
  ) {}

  /** The truth behind the readings. */
  get scenario(): S {
    return this.current().scenario;
  }

  describe(): Description {
    return this.description;
  }

  reset(seed: number): Reply {
    this.close();
    const scene = new Scene();
    this.episode = { scene, camera: new Camera(scene), scenario: this.build(scene, new Random(seed)), steps: 0 };
    scene.tick();
    const { goal } = this.scenario;
    return { ...this.look(), ...(goal && { goal }) };
  }

  step(action: Action): Reply {
    const episode = this.current();
    const bonus = episode.scenario.act(action);
    const terminated = episode.scenario.solved();
    const truncated = ++episode.steps >= (episode.scenario.mostSteps ?? EPISODE_STEPS) && !terminated;
    return { ...this.look(action), reward: bonus + (terminated ? GOAL_REWARD : 0), terminated, truncated };
  }

  close(): void {
    this.episode?.scene.free();
    this.episode = undefined;
  }

  private look(action?: Action): Reply {
    const { scenario, camera } = this.current();
    return { facts: scenario.sense(), render: camera.take(scenario, action) };
  }

  private current(): NonNullable<typeof this.episode> {
    if (!this.episode) throw new Error('step before reset');
    return this.episode;
  }
}
