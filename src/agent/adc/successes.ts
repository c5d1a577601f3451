import type { Outcome } from '../life.js';
import type { Percept } from '../perception.js';
import type { Action } from '../world.js';
import type { Skill } from './skills.js';

/** The latest occasions on which the policy reached the goal, each from the last action that was left to chance. */
export class Successes {
  private readonly kept: (Skill & { whole: boolean })[] = [];
  private current = { percepts: [] as Percept[], actions: [] as Action[], rewards: [] as number[], whole: true };

  constructor(private readonly capacity: number) {}

  /** Whole episodes, or the ends of episodes if the policy has managed no more. */
  get latest(): Skill[] {
    const whole = this.kept.filter((success) => success.whole);
    return whole.length > 0 ? whole : this.kept;
  }

  begin(percept: Percept, whole = true): void {
    this.current = { percepts: [percept], actions: [], rewards: [], whole };
  }

  add({ action, percept, reward }: Outcome, deliberate: boolean): void {
    if (!deliberate) return this.begin(percept, false);
    this.current.percepts.push(percept);
    this.current.actions.push(action);
    this.current.rewards.push(reward);
  }

  end(solved: boolean): void {
    if (solved && this.current.actions.length > 0 && this.kept.push(this.current) > this.capacity) this.kept.shift();
  }
}
