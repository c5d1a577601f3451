import { Budget } from '../logic/budget.js';
import { memo, tuplesOf } from '../logic/collections.js';
import { ground } from './ground/ground.js';
import { relevantPart } from './ground/task.js';
import { Matcher } from './matcher.js';
import type { Payoff } from './model.js';
import { isFatal, isRisky, keyOf, momentAfter, type Problem, problemOf } from './problem.js';
import { Agenda } from './search/agenda.js';
import { greedy } from './search/greedy.js';
import { LiftedSpace } from './search/lifted.js';
import { PackedSpace } from './search/packed.js';
import { Relaxation } from './search/relaxation.js';
import { throughNeighbourhood, withoutDetours } from './search/shorten.js';
import { bestFirst, type Failure } from './search/space.js';
import type { Simulator } from './simulator.js';
import type { Situation } from './situation.js';
import type { Atom, State } from './state.js';

/** Limits of work for one search. A hundred million units take about a second. */
export const EFFORT = {
  /** While laws are in doubt, searches are many and often hopeless. */
  quick: 10_000_000,
  thorough: 1_000_000_000,
} as const;

/** Enough to see a few thousand small states, and so to find the best plan in a small world. */
const EXACT_WORK = 1_500_000;

/** A search on the simulator has large states, and stops here to spare memory. Some goes to finding the best plan. */
const LIFTED_WORK = { all: 120_000_000, exact: 20_000_000 };
/** A plan that chance will soon upset is worth no more. */
const CHANCY_WORK = 4_000_000;
/** A task that greedy search has not solved by then is better tried one goal at a time. */
const FIRST_GREEDY_WORK = 10_000_000;
const NEGLIGIBLE_RISK = 0.02;
const SHORTENING_WORK = 10_000_000;
/** The table of pairs has a bit for each two propositions. */
const MOST_PAIRED = 20_000;

export interface Plan extends Pick<Problem, 'nameless'> {
  readonly actions: readonly Atom[];
  /** The state expected before each action, and then the last one. */
  readonly states: readonly State[];
  /** The predicates on which its success depends. The states predict only these, and leave the rest as they began. */
  readonly relevant: ReadonlySet<string>;
  /** The laws that it assumes: those of these predicates, without their chances. */
  readonly simulator: Simulator;
}

/** A state in which the body has a solution. With an action, the plan ends by doing that action there. */
export type Target = Pick<Payoff, 'action' | 'body'>;

/** A plan that makes the situation's goal true. Like all plans, it takes no step that would end the episode before. */
export function planToGoal(simulator: Simulator, situation: Situation, budget = quick()): Plan | undefined {
  const problem = problemOf(simulator, situation);
  if (situation.goal.every((fact) => situation.state.has(fact))) return planOf(problem, []);
  const plan = solve(problem, budget, situation.lacking !== undefined);
  const last = plan && problem.simulator.payoff(plan.states.at(-2)!, plan.actions.at(-1)!, plan.states.at(-1)!);
  // Payoffs are learned from steps that miss the goal, so one that seems to spoil every way to it may not.
  return (isFatal(last) && solve({ ...problem, isWary: true }, budget, true)) || plan;
}

/** A plan to the nearest of the targets. The situation's goal plays no part. */
export function planToTarget(
  simulator: Simulator,
  situation: Situation,
  targets: readonly Target[],
  budget = quick(),
): Plan | undefined {
  const own = targets.map(({ action, body }) => ({ action, body, reward: 0, ends: false }));
  const payoffs = [...own, ...simulator.model.payoffs];
  const problem = problemOf(simulator, withoutGoal(situation), new Set(own), payoffs);
  return targets.some((target) => isMet(target, simulator, situation)) ? planOf(problem, []) : solve(problem, budget);
}

/** A plan whose last step brings one of these payoffs of the simulator's model. */
export function planToPayoff(
  simulator: Simulator,
  situation: Situation,
  payoffs: readonly Payoff[],
  budget = quick(),
): Plan | undefined {
  const problem = problemOf(simulator, withoutGoal(situation), new Set(payoffs));
  // Where being here pays, so may an action that does nothing, and a ground task has no such action.
  return solve(
    problem,
    budget,
    payoffs.some((payoff) => isMet(payoff, simulator, situation)),
  );
}

/** How many of its actions are behind in this state, or -1 if the plan does not pass through it. */
export function placeIn(plan: Plan, state: State): number {
  const key = keyOf(state, plan);
  return memo(KEYS, plan, () => plan.states.map((own) => keyOf(own, plan))).lastIndexOf(key);
}

const KEYS = new WeakMap<Plan, number[]>();

/** The actions that are left from here. The world names new things itself, so the first is the one with the planned outcome. */
export function restOf(plan: Plan, situation: Situation): readonly Atom[] {
  const { state } = situation;
  const place = placeIn(plan, state);
  const [planned, ...later] = place < 0 ? [] : plan.actions.slice(place);
  if (!planned || !plan.nameless) return planned ? [planned, ...later] : [];
  const alike = tuplesOf(situation.choices.get(planned.predicate)!).map((row) => ({ ...planned, row }));
  const serves = (action: Atom): boolean => {
    const next = plan.simulator.next(state, action);
    const due = plan.simulator.payoff(plan.states[place], planned, plan.states[place + 1]);
    return keyOf(next, plan) === KEYS.get(plan)![place + 1] && plan.simulator.payoff(state, action, next) === due;
  };
  const action = alike.find(serves);
  return action ? [action, ...later] : [];
}

function solve(problem: Problem, budget: Budget, lifted = false): Plan | undefined {
  const share = new Budget((budget.limit - budget.spent) * 0.75);
  const grounding = lifted ? 'lifted' : ground(problem, share);
  budget.spend(share.spent);
  if (grounding === 'hopeless') return undefined;
  const task = grounding === 'lifted' ? undefined : relevantPart(grounding.task);
  const actions = task
    ? searchPacked(new PackedSpace(task, problem, budget))?.map((action) => task.actions[action])
    : searchSafely(problem, budget);
  return actions && planOf(problem, actions);
}

function planOf(problem: Problem, actions: readonly Atom[]): Plan {
  const { simulator, state, relevant, nameless } = problem;
  const moments = [{ state, time: 0 }];
  for (const action of actions) moments.push(momentAfter(problem, moments.at(-1)!, action));
  return { actions, states: moments.map((each) => each.state), relevant, nameless, simulator };
}

/** A plan is made on the likeliest outcomes, and risks the episode on the others only if it must. */
function searchSafely(problem: Problem, budget: Budget): readonly Atom[] | undefined {
  const limit = limitFor(budget, 1, problem.chancy || problem.future ? CHANCY_WORK : LIFTED_WORK.all);
  // States with measurements hardly recur, so there is no end to the short plans.
  if (problem.lacking) return foundBy(new LiftedSpace(problem, budget).searchByNovelty(limit));
  const safe = isRisky(problem) && searchLifted(new LiftedSpace(problem, budget, NEGLIGIBLE_RISK), limit);
  return safe || searchLifted(new LiftedSpace(problem, budget), limit);
}

function searchLifted(space: LiftedSpace, limit: number): readonly Atom[] | undefined {
  const exact = bestFirst(space, limitFor({ spent: space.budget.spent, limit }, 1 / 2, LIFTED_WORK.exact));
  if (exact !== 'gave up') return foundBy(exact);
  const found = foundBy(space.searchByNovelty(limit));
  return found && withoutDetours(space, found, undefined, undefined, limitFor(space.budget, 1 / 2, SHORTENING_WORK));
}

function foundBy(outcome: readonly Atom[] | Failure): readonly Atom[] | undefined {
  return typeof outcome === 'string' ? undefined : outcome;
}

function searchPacked(space: PackedSpace): readonly number[] | undefined {
  const { task, budget } = space;
  const relaxation = new Relaxation(task, budget);
  if (!relaxation.plan(space.start, task.goal) && !space.recursive) return undefined;
  const exact = bestFirst(space, limitFor(budget, 1 / 3, EXACT_WORK));
  if (exact !== 'gave up') return exact === 'exhausted' ? undefined : exact;

  const agenda = task.goal.length > 1 && task.size <= MOST_PAIRED ? new Agenda(space, relaxation) : undefined;
  const searches = [
    () => agenda?.stages.length === 1 && greedy(space, relaxation, limitFor(budget, 1 / 3, FIRST_GREEDY_WORK)),
    () => agenda?.solve(limitFor(budget, 1 / 2)),
    () => greedy(space, relaxation, Infinity),
  ];
  for (const search of searches) {
    const found = search();
    if (found === 'exhausted') break;
    if (!Array.isArray(found)) continue;
    const direct = withoutDetours(space, found, undefined, undefined, limitFor(budget, 1 / 2, SHORTENING_WORK));
    return throughNeighbourhood(space, direct, limitFor(budget, 1 / 2, EXACT_WORK * 2) - budget.spent);
  }
  return undefined;
}

/** What the budget will have spent after a share of what is left, or after `most` more. */
function limitFor({ spent, limit }: Pick<Budget, 'spent' | 'limit'>, share: number, most = Infinity): number {
  return spent + Math.min((limit - spent) * share, most);
}

function isMet({ action, body }: Target, { language }: Simulator, { state }: Situation): boolean {
  return action === undefined && new Matcher(language, body).holds(state);
}

function withoutGoal({ state, choices, offered, future, macros }: Situation): Situation {
  return { state, goal: [], choices, offered, future, macros };
}

function quick(): Budget {
  return new Budget(EFFORT.quick);
}
