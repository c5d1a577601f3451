// The next try of an action that has never worked, and the way to it.
import { Budget } from '../../../logic/budget.js';
import { horizonOf, type Horizon } from '../../../planning/horizon.js';
import { EFFORT, planToGoal, type Plan } from '../../../planning/planner.js';
import type { Simulator } from '../../../planning/simulator.js';
import type { Atom, State } from '../../../planning/state.js';
import type { Outlook } from '../faculty.js';
import type { Belief } from './belief.js';
import type { Repeats } from './repeats.js';
import { setupsOf, worth } from './setups.js';

/** A try with this chance for each step comes before all else. */
export const GOOD_PROMISE = 0.001;
/** An episode that has used something up is given up if its start was this many times as promising. */
const RESIGNING_RATIO = 2;
const MOST_PLANNED = 4;

type Beliefs = ReadonlyMap<string, Belief>;

export interface Attempt {
  /** It leads to where the action is tried. */
  readonly plan: Plan;
  readonly action: Atom;
  readonly promise: number;
  readonly simulator: Simulator;
}

/** A good try, else a repeat, else a try above the bar. Where only a fresh start allows the best of them, it resigns. */
export function nextAttempt(
  beliefs: Beliefs,
  repeats: Repeats,
  outlook: Outlook,
  bar: number,
): Attempt | 'resign' | undefined {
  const { simulator, state, choices, trail } = outlook;
  const horizonAt = (from: State): Horizon | undefined =>
    horizonOf(simulator, { state: from, choices, goal: [] }, new Budget(EFFORT.quick));
  const here = horizonAt(state);
  if (!here) return undefined;
  const attempt = bestAttempt(beliefs, outlook, state, here, bar);
  const [[start], promise] = [trail.states, attempt?.promise ?? 0];
  const isSpent = start.minus(here.reachable).length > 0;

  const repeat = promise < GOOD_PROMISE && repeats.next(outlook, isSpent ? [state, start] : [state]);
  if (repeat) {
    const plan = { ...repeat, actions: repeat.actions.slice(0, -1), states: repeat.states.slice(0, -1) };
    return repeat.states[0] === state ? { plan, action: repeat.actions.at(-1)!, promise: 1, simulator } : 'resign';
  }
  const before = isSpent && horizonAt(start);
  return before && bestAttempt(beliefs, outlook, start, before, Math.max(bar, RESIGNING_RATIO * promise), here)
    ? 'resign'
    : attempt;
}

/** With `beyond`, only an attempt that needs a fact outside that horizon counts. */
function bestAttempt(
  beliefs: Beliefs,
  outlook: Outlook,
  state: State,
  horizon: Horizon,
  least: number,
  beyond?: Horizon,
): Attempt | undefined {
  const { simulator, choices, random } = outlook;
  const setups = [...beliefs]
    .flatMap(([predicate, belief]) =>
      setupsOf(belief, choices.get(predicate)!, horizon, outlook).map((each) => ({ ...each, predicate, belief })),
    )
    .filter(({ facts }) => !beyond || facts.some((fact) => !beyond.reachable.has(fact)))
    .sort((a, b) => b.promise - a.promise);
  let best: Attempt | undefined;
  // Setups of equal promise are alike but for the names of things.
  const planned = new Set<number>();
  for (const { predicate, args, facts, promise: hope, boost, belief } of setups) {
    if (hope <= (best?.promise ?? least) || planned.size >= MOST_PLANNED) break;
    if (planned.size === planned.add(hope).size) continue;
    const plan = planToGoal(simulator, { state, choices, goal: facts }, new Budget(EFFORT.quick));
    if (!plan) continue;
    const end = plan.actions.reduce((before, action) => simulator.next(before, action), state);
    const promise = boost * worth(belief.chance(belief.heldIn(end, args), random), plan.actions.length);
    if (promise > (best?.promise ?? least)) best = { plan, action: { predicate, row: args }, promise, simulator };
  }
  return best;
}
