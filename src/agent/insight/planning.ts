import { Budget } from '../../logic/budget.js';
import { cheapest, indices } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { indicatorOf, type Literal } from '../../logic/term.js';
import { type Payoff, type Law } from '../../planning/model.js';
import { EFFORT, restOf, planToGoal, planToPayoff, type Plan } from '../../planning/planner.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Situation } from '../../planning/situation.js';
import { atomHash, type Atom, type State, type Row } from '../../planning/state.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isQuantity, isEntity } from '../../theory/laws/signature.js';
import { idleAction } from './actions.js';
import { expectedReward } from './expected-payoff.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

/** Laws that have stood for this many steps are worth a long search. */
const TRUSTED_AFTER = 50;
/** While it learns, each step adds this much to what failed searches may cost, so they never outweigh the rest. */
const ALLOWANCE_PER_STEP = 500_000;
/** Rewards within this share of the best are as good, since a learned reward is a mean. */
const NEAR_BEST = 0.2;
const MOST_FAILURES_KEPT = 10_000;
const IDLE_DRAWS = 8;
/** The work for one drawn future, the draws that may fail before it skips any, and the states from which readings are drawn. */
const [DRAWN_EFFORT, SURE_DRAWS, MOST_PAST] = [1_500_000, 8, 100];

/** Plans to the goal or the best reward, and follows the plan for as long as the world goes as predicted. */
export class Planning implements Faculty {
  private plan?: Plan;
  private simulator?: Simulator;
  private goal = 0;
  private quietSteps = 0;
  private allowance: number = EFFORT.quick;
  /** In play. It halves with each search that uses it up, so that wrong laws do not stall every episode. */
  private patience: number = EFFORT.thorough;
  private readonly failed = new Set<number>();
  /** Payoffs for which a lesser one had to do. They are not sought again until a reward comes. */
  private readonly remote = new Set<Payoff>();
  private readonly past: State[] = [];
  /** Drawn futures in a row that held no plan. Each makes the next draw rarer. */
  private misses = 0;
  private hasWon = false;
  /** Whether a search has failed in this episode under these laws. */
  private stuck = false;

  /** One that only plays has nothing else to do, so it searches thoroughly at once. */
  constructor(private readonly plays = false) {}

  begin(): void {
    [this.plan, this.stuck] = [undefined, false];
    this.remote.clear();
  }

  observe({ reward, after }: Experience, { simulator }: Outlook): void {
    if (this.past.push(after) > MOST_PAST) this.past.shift();
    if (reward > 0) this.remote.clear();
    this.quietSteps = simulator === this.simulator ? this.quietSteps + 1 : 0;
    this.allowance = Math.min(this.allowance + ALLOWANCE_PER_STEP, EFFORT.thorough);
    this.adopt(simulator);
  }

  pursue(outlook: Outlook): Choice | undefined {
    this.adopt(outlook.simulator);
    const goal = hashOf(outlook.goal.map(atomHash));
    if (goal !== this.goal) [this.goal, this.plan, this.stuck] = [goal, undefined, false];
    const [action, ...plan] = this.remaining(outlook) ?? this.replanned(outlook) ?? this.gambled(outlook) ?? [];
    if (!action) return undefined;
    const [aim, steps] = [outlook.goal.length > 0 ? 'reach the goal' : 'earn a reward', plan.length + 1];
    return { action, purpose: 'goal', reason: `to ${aim} in ${steps} ${steps === 1 ? 'step' : 'steps'}`, plan };
  }

  private adopt(simulator: Simulator): void {
    if (simulator === this.simulator) return;
    [this.simulator, this.plan, this.stuck] = [simulator, undefined, false];
    this.failed.clear();
  }

  /** The rest of the plan, if it passes through this state. */
  private remaining(outlook: Outlook): readonly Atom[] | undefined {
    const actions = this.plan ? restOf(this.plan, outlook) : [];
    return actions.length > 0 && isAtHand(actions[0], outlook) ? actions : undefined;
  }

  private replanned(outlook: Outlook): readonly Atom[] | undefined {
    const key = outlook.state.hash + this.goal;
    if (this.failed.has(key) || this.allowance <= 0) return undefined;
    const budget = new Budget(this.effort());
    this.plan = planFor(outlook.simulator, situationOf(outlook), budget, this.remote);
    if (this.plan && this.plan.actions.slice(0, 1).every((action) => isAtHand(action, outlook)))
      return this.plan.actions;
    if (this.failed.size >= MOST_FAILURES_KEPT) this.failed.clear();
    this.failed.add(key);
    if (!this.stuck && budget.spent > this.patience / 2) this.patience /= 2;
    this.stuck = true;
    if (!this.plays) this.allowance -= budget.spent;
    return undefined;
  }

  /** Where the likeliest future holds no plan, one that is drawn by the chances may. It serves for one step. */
  private gambled(outlook: Outlook): readonly Atom[] | undefined {
    const { simulator, state, choices, offered, goal, random } = outlook;
    if (!isUncertain(outlook) || this.allowance <= 0 || !random.chance(SURE_DRAWS / (1 + this.misses)))
      return undefined;
    const future = { seed: random.int(2 ** 30), past: [...this.past, state] };
    const budget = new Budget(DRAWN_EFFORT);
    const plan = planFor(simulator, { state, choices, offered, goal, future }, budget);
    this.misses = plan ? 0 : this.misses + 1;
    if (!this.plays) this.allowance -= budget.spent;
    this.hasWon ||= plan !== undefined;
    // Where such futures have held plans before, a better moment may come.
    const isPatient = !plan && this.hasWon && this.misses <= SURE_DRAWS;
    return isPatient ? waitingIn(outlook) : plan?.actions;
  }

  private effort(): number {
    if (this.stuck) return EFFORT.quick;
    if (this.plays) return Math.max(EFFORT.quick, this.patience);
    return this.quietSteps >= TRUSTED_AFTER ? Math.max(EFFORT.quick, this.allowance) : EFFORT.quick;
  }
}

/** A plan to the stated goal or, without one, to the best reward within reach. Better ones join the `remote`, which it skips. */
export function planFor(
  simulator: Simulator,
  situation: Situation,
  budget: Budget,
  remote = new Set<Payoff>(),
): Plan | undefined {
  if (situation.goal.length > 0) return planToGoal(simulator, situation, budget);
  const all = worthwhile(simulator.model.payoffs);
  for (let left = all.filter((payoff) => !remote.has(payoff)); left.length > 0 && !budget.exhausted;) {
    const best = Math.max(...left.map(({ reward }) => reward));
    const wanted = left.filter(({ reward }) => best - reward <= NEAR_BEST * Math.abs(best));
    left = left.filter((payoff) => !wanted.includes(payoff));
    const share = new Budget((budget.limit - budget.spent) / (left.length > 0 ? 2 : 1));
    const plan = planToPayoff(simulator, situation, wanted, share);
    budget.spend(share.spent);
    if (!plan) continue;
    for (const payoff of all) if (payoff.reward > best) remote.add(payoff);
    return plan;
  }
  remote.clear();
  return undefined;
}

/** A plan may name things that are out of sight now. */
function situationOf({ state, goal, choices, offered, signature }: Outlook): Situation {
  if (!signature.partial) return { state, goal, choices, offered };
  const withRemembered = (action: string, ranges: readonly Row[]): Row[] =>
    signature.actions
      .get(action)!
      .map((sort, i) =>
        isEntity(sort) ? [...new Set([...ranges[i], ...entitiesOfSort(state, signature, sort)])] : ranges[i],
      );
  return {
    state,
    goal,
    offered,
    choices: new Map([...choices].map(([action, ranges]) => [action, withRemembered(action, ranges)])),
  };
}

function isAtHand({ predicate, row }: Atom, { offered, choices, signature }: Outlook): boolean {
  if (offered) return offered.some((each) => atomHash(each) === atomHash({ predicate, row }));
  const isInSight = (sort: string, i: number): boolean =>
    !isEntity(sort) || choices.get(predicate)![i].includes(row[i]);
  return !signature.partial || signature.actions.get(predicate)!.every(isInSight);
}

/** One action that does nothing and costs least, if a few draws find one. */
function waitingIn(outlook: Outlook): Atom[] | undefined {
  const idle = indices(IDLE_DRAWS).flatMap(() => idleAction(outlook.state, outlook) ?? []);
  return idle.length > 0 ? [cheapest(idle, (action) => -expectedReward(action, outlook))] : undefined;
}

/** Whether a law has a chance, or takes a reading away and gives none. */
function isUncertain({ simulator, signature }: Outlook): boolean {
  const isBlurred = (fact: Literal, { adds }: Law): boolean =>
    signature.perceived.get(indicatorOf(fact))!.every(isQuantity) &&
    !adds.some((each) => indicatorOf(each) === indicatorOf(fact));
  return simulator.model.laws.some((law) => law.chance || law.deletes.some((fact) => isBlurred(fact, law)));
}

/** Gains above that of an ordinary step and, where every step costs, any end that costs no more than one. */
function worthwhile(payoffs: readonly Payoff[]): Payoff[] {
  const unconditional = payoffs.filter(({ body, ends }) => body.length === 0 && !ends);
  const losses = unconditional.map(({ reward }) => reward).filter((reward) => reward < 0);
  const ordinary = losses.length > 0 ? Math.max(...losses) : (unconditional.find(({ action }) => !action)?.reward ?? 0);
  return payoffs.filter(
    ({ reward, ends }) => reward > Math.max(0, ordinary) || (ends && ordinary < 0 && reward >= ordinary),
  );
}
