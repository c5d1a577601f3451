import type { Agent, Outcome } from '../life.js';
import type { Percept } from '../perception.js';
import type { Action } from '../world.js';
import type { Decision, Policy } from './policy.js';
import type { Representation, Situation } from './representation.js';

/** Plays a learned policy, just as its trials did. */
export class AdcPlayer implements Agent {
  readonly converged = false;
  readonly onTrial = true;
  decision?: Decision;
  private situation!: Situation;

  constructor(
    private readonly representation: Representation,
    private readonly policy: Policy,
  ) {}

  begin(percept: Percept): void {
    this.situation = this.representation.read(percept, 'look');
  }

  choose(): Action | undefined {
    return (this.decision = this.policy.decide(this.situation))?.action;
  }

  observe({ percept, reward }: Outcome): void {
    this.begin(percept);
    this.policy.follow(reward, this.situation, false);
  }

  end(): void {
    this.policy.abandonSkill();
  }
}
