import { Budget } from '../../../logic/budget.js';
import { increment } from '../../../logic/collections.js';
import { Random } from '../../../logic/random.js';
import type { Judge } from '../../../planning/prospect-graph.js';
import { type Atom, atomHash, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isContinuous } from '../../../theory/quantities/quantity.js';
import { type Choice, type Faculty, isLively, type Outlook } from '../faculty.js';
import { everyAction } from '../actions.js';
import { expectedPayoffs } from '../expected-payoff.js';
import { Policy, trialsOf } from './policy.js';

const MOST_ACTIONS = 300;
/** While the laws keep their form, their chances are taken up anew when experience has grown by this factor. */
const GROWTH = 1.15;
/** The chances are good enough when, over this many others that the evidence allows, the policy loses this share. */
const RIVALS = 12;
const TOLERATED_REGRET = 0.01;
/** Where there is chance, an action that failed a few times may still work, and a rare outcome may not have shown. */
const LEAST_TRIES = 30;
/** Past this, a choice that is still open is between near equals, or rests on a law that is hard to get at. */
const MOST_STEPS = 10_000;
/** Where so many states in a row are unforeseen, as with noisy readings, they cannot be listed either. */
const MOST_STRAYS = 4;
/** The outcomes that it may list, at first and for each step. Past that, the planner has the world. */
const ALLOWANCE = { first: 60_000, eachStep: 100 };

interface Strategy {
  readonly policy: Policy;
  /** A goal or reward, if the laws know a way to one. Else a fact that has never held, or nothing. */
  readonly aim?: 'return' | 'novelty';
  readonly form: string;
  readonly steps: number;
}

/** Where laws have chances and the states are few enough to list, it acts on expected return. */
export class ChanceFaculty implements Faculty {
  private steps = 0;
  private readonly effort = new Budget();
  private readonly tries = new Map<string, number>();
  private readonly factsMet = new Set<number>();
  private strategy?: Strategy;
  /** After a space that was too large, it leaves the world to the planner for as long again as it has lived. */
  private restingUntil = 0;
  /** Steps in a row that led to a state which the policy had not foreseen. */
  private strays = 0;
  private doubts = { tries: false, chances: false, reach: false };

  constructor(private readonly plays: boolean) {}

  get settled(): boolean {
    return !Object.values(this.doubts).includes(true) || this.steps > MOST_STEPS;
  }

  observe({ before, action, after }: Experience, outlook: Outlook): void {
    this.steps++;
    if (isTelling(action, before, outlook)) increment(this.tries, action.predicate);
    if (!this.applies(outlook)) this.doubts = { tries: false, chances: false, reach: false };
    if (this.steps > MOST_STEPS || this.strategy?.aim === 'return' || !this.applies(outlook)) return;
    const met = this.factsMet.size;
    for (const fact of [...after.minus(before), ...before.minus(after)]) this.factsMet.add(atomHash(fact));
    if (this.factsMet.size > met && this.strategy?.aim === 'novelty') this.strategy = undefined;
  }

  /** It tries each action often enough and then, while the best policy is in doubt, the chance of which it knows least. */
  experiment(outlook: Outlook): Choice | undefined {
    const strategy = this.strategyFor(outlook);
    if (!strategy) return undefined;
    const { simulator, state, random } = outlook;
    const actions = possible(strategy.policy, outlook).map(({ action }) => action);
    const untried = actions.filter((action) => this.triesOf(action) < LEAST_TRIES && isTelling(action, state, outlook));
    this.doubts.tries = untried.length > 0;
    if (this.settled) return undefined;
    if (this.doubts.tries)
      return { action: random.pick(untried), purpose: 'experiment', reason: 'to see what else may come of it' };
    if (!this.doubts.chances) return undefined;
    const fewest = Math.min(...simulator.model.laws.filter(({ chance }) => chance).map(trialsOf));
    const action = actions.find((each) =>
      simulator.firings(state, each).some(({ law }) => law.chance && trialsOf(law) <= GROWTH * fewest),
    );
    return action && { action, purpose: 'experiment', reason: 'to measure a chance on which its policy depends' };
  }

  pursue(outlook: Outlook): Choice | undefined {
    const strategy = this.strategyFor(outlook);
    const [best] = strategy?.aim ? possible(strategy.policy, outlook) : [];
    if (!best) return undefined;
    const { action, value } = best;
    // To sit out a risk teaches nothing.
    if (value === 0 && !this.plays) return undefined;
    if (strategy!.aim === 'return')
      return { action, purpose: 'goal', reason: `for an expected return of ${value.toPrecision(3)}` };
    if (value === 0 || this.steps > MOST_STEPS) return undefined;
    return {
      action,
      purpose: 'exploration',
      reason: 'to get where it has never been, since it knows no way to a reward',
    };
  }

  private get isDear(): boolean {
    return this.effort.spent > ALLOWANCE.first + ALLOWANCE.eachStep * this.steps;
  }

  private isSafe(policy: Policy, random: Random): boolean {
    let regret = 0;
    for (let i = 0; i < RIVALS && regret <= TOLERATED_REGRET && !this.isDear; i++)
      regret += policy.regret(random) / RIVALS;
    return regret <= TOLERATED_REGRET;
  }

  private triesOf({ predicate }: Atom): number {
    return this.tries.get(predicate) ?? 0;
  }

  private applies(outlook: Outlook): boolean {
    const { theory, signature, simulator } = outlook;
    const isOpenEnded =
      signature.partial || simulator.language.namings.length > 0 || (outlook.goal.length === 0 && isLively(outlook));
    return this.steps >= this.restingUntil && !isOpenEnded && theory.laws.some(({ chance }) => chance);
  }

  private strategyFor(outlook: Outlook): Strategy | undefined {
    if (!this.applies(outlook)) return undefined;
    const { strategy, steps, plays } = this;
    const form = formOf(outlook);
    const isFresh = strategy?.form === form && (plays || steps <= GROWTH * strategy.steps);
    const isCovered = isFresh && strategy.policy.covers(outlook.state);
    if (isFresh) this.strays = isCovered && strategy.steps < steps ? 0 : this.strays + Number(!isCovered);
    if (isCovered) return strategy;
    if (this.strays >= MOST_STRAYS || (this.isDear && !plays)) {
      [this.restingUntil, this.strays, this.strategy] = [restAfter(steps), 0, undefined];
      return undefined;
    }

    const payoffOf = expectedPayoffs(outlook);
    let attains = false;
    let policy = policyFor(outlook, this.effort, (...step) => {
      const payoff = payoffOf(...step);
      attains ||= payoff.attains;
      return payoff;
    });
    // A world that ends episodes has a purpose, which may lie anywhere that the agent has not been.
    const aim = attains ? 'return' : outlook.theory.payoffs.some(({ ends }) => ends) ? 'novelty' : undefined;
    if (policy && aim === 'novelty') policy = policyFor(outlook, this.effort, this.curiosity(payoffOf));
    if (!policy) this.restingUntil = restAfter(steps);
    else if (!plays && steps <= MOST_STEPS) {
      // States with measurements never come again, so there is no one policy to be sure of.
      const recur = !isContinuous(outlook.state, outlook.signature, outlook.simulator.language.symbols);
      this.doubts.chances = attains && recur && !this.isSafe(policy, new Random(steps));
      this.doubts.reach = aim === 'novelty' && policy.ranked(outlook.state)[0].value > 0;
    }
    return (this.strategy = policy && { policy, aim, form, steps });
  }

  private curiosity(payoffOf: Judge): Judge {
    return (before, action, next) => {
      const { ends } = payoffOf(before, action, next);
      const isNew = next.minus(before).some((fact) => !this.factsMet.has(atomHash(fact)));
      return { reward: Number(isNew && !ends), ends: isNew || ends };
    };
  }
}

/** Where an action has laws and none applies, a try says nothing of their chances. */
function isTelling(action: Atom, state: State, { simulator }: Outlook): boolean {
  return !simulator.hasLaws(action.predicate) || simulator.firings(state, action).length > 0;
}

function restAfter(steps: number): number {
  return 2 * steps + 100;
}

function policyFor({ simulator, state, choices }: Outlook, effort: Budget, judge: Judge): Policy | undefined {
  const actions = everyAction(choices, MOST_ACTIONS);
  return actions?.length ? Policy.of(simulator, { start: state, actions, judge, effort }) : undefined;
}

function possible(policy: Policy, { state, offered }: Outlook): ReturnType<Policy['ranked']> {
  const listed = offered && new Set(offered.map(atomHash));
  return policy.ranked(state).filter(({ action }) => listed?.has(atomHash(action)) ?? true);
}

/** All that a policy rests on, but for the numbers that are estimated. */
function formOf({ theory: { laws, payoffs }, goal }: Outlook): string {
  return JSON.stringify([
    laws.map(({ action, body, adds, deletes, chance }) => [action, body, adds, deletes, chance?.choice]),
    payoffs.map(({ action, body, ends, reward }) => [action, body, ends, Math.sign(reward)]),
    goal,
  ]);
}
