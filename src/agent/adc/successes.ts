import type { Outcome } from '../life.js';
import type { Percept } from '../perception.js';
import type { Action } from '../world.js';
import type { Skill } from './skills.js';

/** The latest occasions on which the policy reached the goal, each from the last action that was left to chance. */
export class Successes {
  readonly latest: Skill[] = [];
  private current = { percepts: [] as Percept[], actions: [] as Action[], rewards: [] as number[] };

  constructor(private readonly capacity: number) {}

  begin(percept: Percept): void {
    this.current = { percepts: [percept], actions: [], rewards: [] };
  }

  add({ action, percept, reward }: Outcome, deliberate: boolean): void {
    if (!deliberate) return this.begin(percept);
    this.current.percepts.push(percept);
    this.current.actions.push(action);
    this.current.rewards.push(reward);
  }

  end(solved: boolean): void {
    if (solved && this.current.actions.length > 0 && this.latest.push(this.current) > this.capacity)
      this.latest.shift();
  }
}
