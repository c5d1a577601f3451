// Algorithm 7: choose an action, which may be a step of a skill.
import { placesOfMost } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import type { Action } from '../world.js';
import type { ActionBias } from './action-bias.js';
import { stateKey, type Situation } from './representation.js';
import type { Outline } from './skills.js';
import type { Values } from './values.js';

export interface Decision {
  readonly action: Action;
  /** Which branch of the algorithm chose it. A tie is between actions that have no value yet. */
  readonly by: 'skill' | 'bias' | 'chance' | 'tie' | 'value';
  /** Whether learned values chose it, rather than chance. */
  readonly deliberate: boolean;
}

/** Absent when the agent only plays what it has learned. */
export interface Exploration {
  readonly epsilon: number;
  readonly bias?: ActionBias;
  /** Whether the bias takes every exploring step, or only those in a new state. */
  readonly alwaysBiased: boolean;
}

interface Attempt {
  readonly outline: Outline;
  done: number;
  earned: number;
}

export class Policy {
  skills: readonly Outline[] = [];
  private attempt?: Attempt;

  constructor(
    private readonly values: Values,
    private readonly gamma: number,
    private readonly random: Random,
  ) {}

  decide(situation: Situation, exploration?: Exploration): Decision | undefined {
    const { choices, features } = situation;
    if (choices.length === 0) return undefined;
    const take = (index: number, by: Decision['by']): Decision => ({
      action: this.random.pick(choices[index].actions),
      by,
      deliberate: by === 'skill' || by === 'value',
    });
    if (this.attempt) return take(stepIn(situation, this.attempt), 'skill');
    const biased = (): Decision => take(this.best(choices.map(({ kind }) => exploration?.bias?.of(kind) ?? 0)), 'bias');
    if (!situation.recognised) return biased();

    const skills = this.skills.filter((outline) => stepIn(situation, { outline, done: 0 }) >= 0);
    const values = [...features.map((each) => this.values.of(each)), ...skills.map((outline) => this.valueOf(outline))];
    const exploring = exploration !== undefined && this.random.chance(exploration.epsilon);
    if (exploring && (situation.isNew || exploration.alwaysBiased)) return biased();
    const index = exploring ? this.random.int(values.length) : this.best(values);
    if (index < choices.length) return take(index, exploring ? 'chance' : values[index] === 0 ? 'tie' : 'value');
    this.attempt = { outline: skills[index - choices.length], done: 0, earned: 0 };
    return take(stepIn(situation, this.attempt), 'skill');
  }

  /** Follows a skill under way. It ends with its last step, or where the state is not the one that it expects. */
  follow(reward: number, next: Situation | undefined, learning: boolean): void {
    const { attempt, values } = this;
    if (!attempt) return;
    attempt.earned += this.gamma ** attempt.done++ * reward;
    if (next && stepIn(next, attempt) >= 0) return;
    this.attempt = undefined;
    if (!learning) return;
    const onward = values.best(next?.features ?? []);
    const { state, entry } = this.entryOf(attempt.outline);
    values.updateAlone(
      state,
      entry,
      attempt.earned + this.gamma ** attempt.done * onward - this.promiseOf(attempt.outline),
    );
  }

  abandonSkill(): void {
    this.attempt = undefined;
  }

  /** A skill starts out worth what it earned when it was learned. Its entry holds the correction to that. */
  private valueOf(outline: Outline): number {
    return this.promiseOf(outline) + this.values.of({ ...this.entryOf(outline), kind: '', shared: [] });
  }

  private promiseOf({ skill }: Outline): number {
    return skill.rewards.reduceRight((later, reward) => reward + this.gamma * later, 0);
  }

  private entryOf(outline: Outline): { state: string; entry: string } {
    return { state: stateKey(outline.steps[0].situation)!, entry: `skill ${this.skills.indexOf(outline)}` };
  }

  /** The index of the highest value, with ties broken at random. */
  private best(values: readonly number[]): number {
    return this.random.pick(placesOfMost(values));
  }
}

/** The index of the choice that is the skill's next step here, or -1. */
function stepIn(situation: Situation, { outline, done }: Pick<Attempt, 'outline' | 'done'>): number {
  const step = outline.steps.at(done);
  if (!step || stateKey(step.situation) !== stateKey(situation)) return -1;
  return situation.choices.findIndex(({ key }) => key === step.choice.key);
}
