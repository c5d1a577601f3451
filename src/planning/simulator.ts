import { cheapest } from '../logic/collections.js';
import { CompiledPayoff } from './compiled-payoff.js';
import { askedIn, hasContext, NEXT, withContext } from './context.js';
import type { Facts } from './facts.js';
import { CompiledLaw, stateAfter, type Firing } from './firings.js';
import type { Language } from './language.js';
import { Mechanism, mechanismsOf } from './mechanism.js';
import { effectsOf, type Model, type Payoff, PROCESS } from './model.js';
import {
  CHECKED_OUTCOMES,
  distanceBetween,
  drawnOutcome,
  likeliestOf,
  MOST_OUTCOMES,
  type Prospect,
} from './outcomes.js';
import { type Atom, State } from './state.js';

/** Rewards are stated to this many digits. */
export const REWARD_DIGITS = 4;

export const ANY_STEP: Atom = { predicate: PROCESS, row: [] };

/** An outcome of each mechanism so far, the latest first. */
interface Branch {
  readonly probability: number;
  readonly last?: { readonly mechanism: Mechanism; readonly state: State; readonly before: Branch };
}

/** Runs a model. An action is an `Atom` too: its `name/arity` and the symbols of its arguments. */
export class Simulator {
  /** All the laws of the world, without the agent's counting. */
  private readonly whole: Mechanism;
  private readonly mechanisms: readonly Mechanism[];
  /** Those that change something awaited, and await nothing. */
  private readonly early: readonly Mechanism[];
  /** Of the mechanisms that await something, the sure laws that do not. */
  private readonly foresight: Mechanism;
  private readonly payoffs: readonly CompiledPayoff[];

  /** The language must hold the model's definitions. */
  constructor(
    readonly model: Model,
    readonly language: Language,
  ) {
    const [laws, counting] = [model.laws, model.counting ?? []].map((some) =>
      some.map((law) => new CompiledLaw(law, language)),
    );
    this.whole = new Mechanism(laws, language);
    this.mechanisms = mechanismsOf([...laws, ...counting], language);
    const isAwaited = (predicate: string): boolean => this.whole.awaited.includes(predicate);
    this.early = this.mechanisms.filter(({ awaited, changes }) => awaited.length === 0 && changes.some(isAwaited));
    const late = this.mechanisms.flatMap(({ awaited, compiled }) => (awaited.length > 0 ? compiled : []));
    this.foresight = new Mechanism(
      late.filter(({ law }) => !law.chance && askedIn([law], NEXT).length === 0 && effectsOf(law).some(isAwaited)),
      language,
    );
    this.payoffs = model.payoffs.map((payoff) => new CompiledPayoff(payoff, language));
  }

  hasLaws(action: string): boolean {
    return this.whole.byAction.has(action);
  }

  /** The state with what bodies may ask of the action, if chances go their likeliest way. */
  contextOf(state: State, action: Atom): State {
    const awaited = askedIn([...this.model.laws, ...this.model.payoffs], NEXT);
    return withContext(state, action, this.next(state, action), awaited, this.language.symbols);
  }

  /** With the processes. What they await is as in `seen` where no sure law tells, or else goes its likeliest way. */
  allFirings(state: State, action: Atom, seen?: State): Firing[] {
    return this.whole.firings(state, action, this.foreseen(state, action, seen));
  }

  /** The action's laws whose bodies hold, whatever their chances. */
  firings(state: State, action: Atom): Firing[] {
    return this.whole.firings(state, action, this.foreseen(state, action), false);
  }

  /** Each state that may follow, the likeliest first. Of more than `most`, the one that is most like `seen` is kept too. */
  prospects(state: State, action: Atom, seen?: State, most = seen ? CHECKED_OUTCOMES : MOST_OUTCOMES): Prospect[] {
    const [only, other] = this.mechanisms;
    if (only && !other) return only.prospects(state, action, this.foreseen(state, action), most, seen);
    const outcomes = this.combined(this.mechanisms, state, action, { most, seen }, (mechanism, next) =>
      mechanism.outcomes(state, action, next, most, seen),
    );
    return outcomes.map((branch) => ({ probability: branch.probability, state: stateOn(branch, state) }));
  }

  /** One state that may follow. The same seed decides each draw in the same way, whatever the state and the action. */
  drawn(state: State, action: Atom, seed: number): State {
    const [branch] = this.combined(this.mechanisms, state, action, { most: 1 }, (mechanism, next) => [
      { probability: 1, state: drawnOutcome(state, mechanism.imagined(state, action, next), seed) },
    ]);
    return stateOn(branch, state);
  }

  /** The likeliest next state. */
  next(state: State, action: Atom): State {
    return this.prospects(state, action, undefined, 1)[0].state;
  }

  /** The first in the list that applies, which is all that a plan tells steps apart by. */
  payoff(before: State, action: Atom, next: State): Payoff | undefined {
    return this.payoffs.find((each) => !Number.isNaN(each.amount(before, action, next)))?.payoff;
  }

  /** What the step brings, the payoff that decides, and the part that comes on top of that. */
  reward(
    before: State,
    action: Atom,
    next: State,
  ): Pick<Payoff, 'reward' | 'ends'> & { payoff?: Payoff; bonus: number } {
    let bonus = 0;
    for (const each of this.payoffs) if (each.payoff.each) bonus += each.amount(before, action, next) || 0;
    for (const each of this.payoffs) {
      const { payoff } = each;
      const reward = payoff.each ? NaN : each.amount(before, action, next);
      if (!Number.isNaN(reward)) return { payoff, reward: reward + bonus, ends: payoff.ends, bonus };
    }
    return { reward: bonus, ends: false, bonus };
  }

  private combined(
    mechanisms: readonly Mechanism[],
    state: State,
    action: Atom,
    { most, seen }: { most: number; seen?: State },
    outcomesBy: (mechanism: Mechanism, next: State) => Prospect[],
  ): Branch[] {
    let branches: Branch[] = [{ probability: 1 }];
    let [nearest] = branches;
    for (const mechanism of mechanisms) {
      const common = mechanism.awaited.length === 0 ? outcomesBy(mechanism, state) : undefined;
      const forks: Branch[] = [];
      for (const before of branches) {
        const outcomes =
          common ?? outcomesBy(mechanism, this.withForesight(stateOn(before, state, this.early), state, action));
        const closest =
          seen &&
          before === nearest &&
          cheapest(outcomes, (each) => (outcomes.length > 1 ? distanceBetween(each.state, seen) : 0));
        for (const outcome of outcomes) {
          forks.push({
            probability: before.probability * outcome.probability,
            last: { mechanism, state: outcome.state, before },
          });
          if (outcome === closest) nearest = forks.at(-1)!;
        }
      }
      branches = forks.length > 1 ? likeliestOf(forks, most, seen && nearest) : forks;
    }
    return branches;
  }

  /** A state with the awaited facts as the action leaves them. */
  private foreseen(state: State, action: Atom, seen?: State): State {
    if (this.whole.awaited.length === 0 || hasContext(state, action)) return state;
    const start = seen
      ? state.taking(
          this.whole.awaited.filter((each) => !this.whole.changes.includes(each)),
          seen,
        )
      : state;
    const next = this.early.reduce((soon, mechanism) => {
      const outcomes = mechanism.outcomes(state, action, state, MOST_OUTCOMES);
      const { state: own } = seen && outcomes.length > 1 ? { state: seen } : outcomes[0];
      return soon.taking(mechanism.changes, own);
    }, start);
    return this.withForesight(next, state, action);
  }

  private withForesight(next: State, state: State, action: Atom): State {
    const { foresight } = this;
    return foresight.laws.length === 0
      ? next
      : next.taking(foresight.changes, stateAfter(state, foresight.firings(state, action, state)));
  }
}

/** The state as the branch's mechanisms leave it, or only those that are given. */
function stateOn(branch: Branch, state: State, only?: readonly Mechanism[]): State {
  let relations: Map<string, Facts> | undefined;
  for (let { last } = branch; last; { last } = last.before) {
    if (only && !only.includes(last.mechanism)) continue;
    for (const predicate of last.mechanism.changes) {
      const facts = last.state.facts(predicate);
      if (facts.hash !== state.facts(predicate).hash) (relations ??= new Map(state.relations)).set(predicate, facts);
    }
  }
  return relations ? new State(relations) : state;
}

/** Whether the reward is as stated: to the digits of a constant, or within the tolerance of a formula. */
export function isAsStated(reward: number, { payoff, reward: stated }: { payoff?: Payoff; reward: number }): boolean {
  if (payoff?.amount) return Math.abs(reward - stated) <= payoff.amount.tolerance;
  return reward.toPrecision(REWARD_DIGITS) === stated.toPrecision(REWARD_DIGITS);
}
