// The agent's own searches, put to one question: is there a way from here?
import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Outlook } from '../../agent/insight/faculty.js';
import { situationOf } from '../../agent/insight/planning.js';
import { Approach, shortfallIn } from '../../agent/insight/quantities/approach.js';
import { centred } from '../../agent/insight/quantities/centring.js';
import { Dials } from '../../agent/insight/quantities/dials.js';
import { Rearranging } from '../../agent/insight/quantities/rearranging.js';
import { Budget } from '../../logic/budget.js';
import { sumBy } from '../../logic/sums.js';
import { planFor } from '../../planning/aims.js';
import { EFFORT, type Plan } from '../../planning/planner.js';
import { keyOf } from '../../planning/problem.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Atom, State } from '../../planning/state.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Goal } from './goal.js';

/** A goal of numbers counts as reached when this share of the way is left. */
const NEAR_ENOUGH = 0.01;
const MOST_APPROACHES = 40;

export interface Route {
  readonly plan: Plan;
  /** Hidden properties that it needs, and that nothing has shown yet. */
  readonly hopes: readonly Atom[];
}

/** Without a goal, it leads to the best reward. `untried` are the hidden properties that may be hoped for. */
export function routeFrom(state: State, untried: Atom[], agent: InsightAgent, goal?: Goal): Route | undefined {
  const dials = Dials.of(agent.perception.vocabulary.description, agent.translator.symbols);
  const search = (start: State): Plan | undefined => {
    const outlook = { ...agent.outlook, state: start, goal: goal?.facts ?? [] };
    const [situation, budget] = [situationOf(outlook), new Budget(EFFORT.thorough)];
    if (!goal) return planFor(agent.simulator, situation, budget);
    const near = rearranged(outlook, dials, agent) ?? approached(outlook, dials, agent);
    const plan = near ?? goal.planFrom(situation, budget);
    if (near || !plan || outlook.offered) return plan;
    const states = statesAlong(plan.actions, start, agent.simulator);
    const safest = (action: Atom, i: number): Atom =>
      centred(
        action,
        dials.find(({ predicate }) => predicate === action.predicate)!,
        { ...outlook, state: states[i] },
      );
    return { ...plan, actions: plan.actions.map(safest) };
  };
  const sure = search(state);
  if (sure) return { plan: sure, hopes: [] };
  const plan = untried.length > 0 ? search(state.changed(untried)) : undefined;
  const endOf = (start: State): number =>
    statesAlong(plan!.actions, start, plan!.simulator).at(-1)!.changed([], untried).hash;
  const isNeeded = (hope: Atom): boolean => endOf(plan!.states[0].changed([], [hope])) !== endOf(plan!.states[0]);
  return plan && { plan, hopes: untried.filter(isNeeded) };
}

/** That every step goes as the plan has it. */
export function chanceOf(plan: Plan, simulator: Simulator): number {
  return plan.actions.reduce((chance, action, i) => {
    const due = keyOf(plan.states[i + 1], plan);
    const prospects = simulator.prospects(plan.states[i], action);
    const strays = prospects.filter(({ state }) => keyOf(state, plan) !== due);
    return strays.length === 0
      ? chance
      : chance * sumBy(prospects, (each) => (strays.includes(each) ? 0 : each.probability));
  }, 1);
}

function rearranged(
  outlook: Outlook,
  dials: readonly Dials[],
  { simulator, signature, theorist }: InsightAgent,
): Plan | undefined {
  const choice = new Rearranging(dials, theorist.options.comparison, true).pursue(outlook);
  if (!choice) return undefined;
  const actions = [choice.action, ...choice.plan!];
  const states = statesAlong(actions, outlook.state, simulator);
  return { actions, states, simulator, relevant: new Set(signature.perceived.keys()) };
}

/** Towards measurements, which no search for equal states would meet. */
function approached(
  outlook: Outlook,
  dials: readonly Dials[],
  { simulator, signature }: InsightAgent,
): Plan | undefined {
  const { state, goal } = outlook;
  const isMeasured = ({ predicate }: Atom): boolean => signature.perceived.get(predicate)?.some(isQuantity) ?? false;
  const approach = new Approach(dials);
  const enough = NEAR_ENOUGH * shortfallIn(state, outlook);
  const actions: Atom[] = [];
  for (let [round, now] = [0, state]; round < MOST_APPROACHES && Number.isFinite(enough); round++) {
    approach.begin();
    const choice = approach.pursue({ ...outlook, state: now });
    if (!choice) break;
    actions.push(choice.action, ...(choice.plan ?? []));
    const states = statesAlong(actions, state, simulator);
    now = states.at(-1)!;
    if (actions.slice(0, -1).some((action, i) => simulator.reward(states[i], action, states[i + 1]).ends)) break;
    if (shortfallIn(now, outlook) <= enough && goal.every((fact) => isMeasured(fact) || now.has(fact)))
      return { actions, states, simulator, relevant: new Set(signature.perceived.keys()) };
  }
  return undefined;
}

function statesAlong(actions: readonly Atom[], start: State, simulator: Simulator): State[] {
  const states = [start];
  for (const action of actions) states.push(simulator.next(states.at(-1)!, action));
  return states;
}
