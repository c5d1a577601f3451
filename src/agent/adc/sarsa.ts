import type { Features, Values } from './values.js';

/**
 * Pairs each action with the next, as Equation 2 needs. Situations that the agent does not recognise have no values,
 * so the reward earned in them counts towards the last action that it took in a state.
 */
export class Sarsa {
  private pending?: { features: Features; reward: number; duration: number };

  constructor(
    private readonly values: Values,
    private readonly gamma: number,
  ) {}

  take(features: Features): void {
    this.settle(this.values.of(features));
    this.pending = { features, reward: 0, duration: 0 };
  }

  earn(reward: number): void {
    if (this.pending) this.pending.reward += this.gamma ** this.pending.duration++ * reward;
  }

  /** The episode is over, and nothing follows. */
  finish(): void {
    this.cut([]);
  }

  /** The episode is over, though the best of these actions could have followed. */
  cut(options: readonly Features[]): void {
    if (this.pending) this.settle(this.values.best(options));
    this.pending = undefined;
    this.values.forgetTraces();
  }

  private settle(onward: number): void {
    if (!this.pending) return;
    const { features, reward, duration } = this.pending;
    this.values.update(features, reward + this.gamma ** duration * onward, duration);
  }
}
