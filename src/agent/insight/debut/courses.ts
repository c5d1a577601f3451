// The next try of an action that has never worked, and the way to it.
import { Budget } from '../../../logic/budget.js';
import { horizonOf, type Horizon } from '../../../planning/horizon.js';
import { EFFORT, planToGoal, type Plan } from '../../../planning/planner.js';
import type { Simulator } from '../../../planning/simulator.js';
import type { Atom, State } from '../../../planning/state.js';
import type { Outlook } from '../faculty.js';
import type { Belief } from './belief.js';
import type { Encores } from './encores.js';
import { stagingsOf, worth } from './stagings.js';

/** A try with this chance for each step comes before all else. */
export const GOOD_PROMISE = 0.001;
/** An episode that has used something up is given up if its start was this many times as promising. */
const RESIGNING_RATIO = 2;
const MOST_PLANNED = 4;

type Beliefs = ReadonlyMap<string, Belief>;

export interface Course {
  /** It leads to where the action is tried. */
  readonly plan: Plan;
  readonly action: Atom;
  readonly promise: number;
  readonly simulator: Simulator;
}

/** A good try, else an encore, else a try above the bar. Where only a fresh start allows the best of them, it resigns. */
export function nextCourse(
  beliefs: Beliefs,
  encores: Encores,
  outlook: Outlook,
  bar: number,
): Course | 'resign' | undefined {
  const { simulator, state, choices, trail } = outlook;
  const horizonAt = (from: State): Horizon | undefined =>
    horizonOf(simulator, { state: from, choices, goal: [] }, new Budget(EFFORT.quick));
  const here = horizonAt(state);
  if (!here) return undefined;
  const course = bestCourse(beliefs, outlook, state, here, bar);
  const [[start], promise] = [trail.states, course?.promise ?? 0];
  const isSpent = start.minus(here.reachable).length > 0;

  const encore = promise < GOOD_PROMISE && encores.next(outlook, isSpent ? [state, start] : [state]);
  if (encore) {
    const plan = { ...encore, actions: encore.actions.slice(0, -1), states: encore.states.slice(0, -1) };
    return encore.states[0] === state ? { plan, action: encore.actions.at(-1)!, promise: 1, simulator } : 'resign';
  }
  const before = isSpent && horizonAt(start);
  return before && bestCourse(beliefs, outlook, start, before, Math.max(bar, RESIGNING_RATIO * promise), here)
    ? 'resign'
    : course;
}

/** With `beyond`, only a course that needs a fact outside that horizon counts. */
function bestCourse(
  beliefs: Beliefs,
  outlook: Outlook,
  state: State,
  horizon: Horizon,
  least: number,
  beyond?: Horizon,
): Course | undefined {
  const { simulator, choices, random } = outlook;
  const stagings = [...beliefs]
    .flatMap(([predicate, belief]) =>
      stagingsOf(belief, choices.get(predicate)!, horizon, outlook).map((each) => ({ ...each, predicate, belief })),
    )
    .filter(({ facts }) => !beyond || facts.some((fact) => !beyond.reachable.has(fact)))
    .sort((a, b) => b.promise - a.promise);
  let best: Course | undefined;
  // Stagings of equal promise are alike but for the names of things.
  const planned = new Set<number>();
  for (const { predicate, args, facts, promise: hope, boost, belief } of stagings) {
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
