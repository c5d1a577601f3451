import { Budget } from '../../../logic/budget.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { indicatorOf } from '../../../logic/term.js';
import { horizonOf, type Horizon } from '../../../planning/horizon.js';
import { placeIn, planToGoal, type Plan } from '../../../planning/planner.js';
import type { Simulator } from '../../../planning/simulator.js';
import { literalOf, type Atom, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isEntity } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { Belief } from './belief.js';
import { Encores } from './encores.js';
import { askedByKin, featuresOf, MOST_FEATURES, oddsOfPredicates, type Feature } from './features.js';
import { stagingsOf, worth } from './stagings.js';

/** Below this chance for each step, it pauses, and the known laws are tested. Each pause halves the bar. */
const LEAST_PROMISE = 0.001;
const PAUSE_STEPS = 12;
/** An episode that has used something up is given up if its start was this many times as promising. */
const RESIGNING_RATIO = 2;
/** After so many pauses or tries since an action last worked for the first time, it looks no more. */
const MOST = { pauses: 10, tries: 120 };
const MOST_PLANNED = 4;
const [HORIZON_WORK, PLAN_WORK] = [10_000_000, 10_000_000];

interface Course {
  readonly plan: Plan;
  readonly action: Atom;
  readonly promise: number;
  readonly simulator: Simulator;
}

/**
 * Gets each action to work for the first time. Among many objects, hardly any choice of arguments does, so it keeps a
 * belief about what the action needs, and plans its way to where that is likeliest to hold.
 */
export class Debuts implements Faculty {
  resigns = false;
  private readonly features = new Map<string, readonly Feature[]>();
  /** For each action that has not worked yet. */
  private readonly beliefs = new Map<string, Belief>();
  private readonly encores = new Encores(PLAN_WORK);
  private course?: Course;
  private spent = { pauses: 0, tries: 0 };
  private pauseLeft = 0;

  begin(outlook: Outlook): void {
    [this.course, this.pauseLeft, this.resigns] = [undefined, 0, false];
    // Where no action has two arguments, there are few enough choices to try them all.
    const isWide = [...outlook.signature.actions.values()].some(({ length }) => length > 1);
    if (!isWide || outlook.signature.partial || outlook.offered) return;
    for (const [action, sorts] of outlook.signature.actions) {
      if (this.features.has(action) || sorts.length === 0 || !sorts.every(isEntity)) continue;
      const features = featuresOf(sorts, outlook);
      this.features.set(action, features);
      if (features.length > 0 && features.length <= MOST_FEATURES)
        this.beliefs.set(action, new Belief(features, sorts.length));
    }
  }

  observe(experience: Experience): void {
    const { before, action, after } = experience;
    if (this.beliefs.size > 0 && before.hash !== after.hash)
      this.encores.succeeded(experience, this.features.get(action.predicate) ?? []);
    this.pauseLeft--;
    const belief = this.beliefs.get(action.predicate);
    if (!belief) return;
    if (before.hash === after.hash) belief.failedWith(belief.heldIn(before, action.row));
    else this.retire(action.predicate);
  }

  experiment(outlook: Outlook): Choice | undefined {
    const { simulator, state } = outlook;
    const isWeary = this.spent.pauses > MOST.pauses || this.spent.tries > MOST.tries;
    if (this.beliefs.size === 0 || isWeary || this.pauseLeft > 0) return undefined;
    if (this.course?.simulator !== simulator || placeIn(this.course.plan, state) < 0)
      this.course = this.search(outlook);
    if (!this.course) {
      this.pauseLeft = PAUSE_STEPS;
      this.spent.pauses++;
      return undefined;
    }
    const [action, ...plan] = [...this.course.plan.actions.slice(placeIn(this.course.plan, state)), this.course.action];
    const why = `to see what ${printTerm(literalOf(this.course.action, simulator.language.symbols))} does`;
    if (plan.length === 0) {
      this.course = undefined;
      this.spent.tries++;
    }
    return { action, plan, purpose: 'experiment', reason: plan.length > 0 ? `on the way ${why}` : why };
  }

  private retire(action: string): void {
    if (this.beliefs.delete(action)) [this.spent, this.pauseLeft] = [{ pauses: 0, tries: 0 }, 0];
  }

  private search(outlook: Outlook): Course | undefined {
    const { simulator, state, choices, trail } = outlook;
    for (const { action } of simulator.model.laws) this.retire(indicatorOf(action));
    if (this.beliefs.size === 0) return undefined;
    const odds = oddsOfPredicates(this.features, outlook);
    for (const [action, belief] of this.beliefs) belief.favour(odds, askedByKin(action, belief.features, outlook));

    const horizonAt = (from: State): Horizon | undefined =>
      horizonOf(simulator, { state: from, choices, goal: [] }, new Budget(HORIZON_WORK));
    const here = horizonAt(state);
    if (!here) return undefined;
    const bar = LEAST_PROMISE / 2 ** this.spent.pauses;
    const course = this.bestCourse(outlook, state, here, bar);
    const [start] = trail.states;
    const isSpent = start.minus(here.reachable).length > 0;
    const encore =
      (course?.promise ?? 0) < LEAST_PROMISE && this.encores.next(outlook, isSpent ? [state, start] : [state]);
    if (encore) {
      this.resigns = encore.states[0] !== state;
      const plan = { ...encore, actions: encore.actions.slice(0, -1), states: encore.states.slice(0, -1) };
      return this.resigns ? undefined : { plan, action: encore.actions.at(-1)!, promise: 1, simulator };
    }
    const before = isSpent && horizonAt(start);
    const least = Math.max(bar, RESIGNING_RATIO * (course?.promise ?? 0));
    const lost = before && this.bestCourse(outlook, start, before, least, here);
    this.resigns = Boolean(lost);
    return lost ? undefined : course;
  }

  /** With `beyond`, only a course that needs a fact outside that horizon counts. */
  private bestCourse(
    outlook: Outlook,
    state: State,
    horizon: Horizon,
    least: number,
    beyond?: Horizon,
  ): Course | undefined {
    const { simulator, choices, random } = outlook;
    const stagings = [...this.beliefs]
      .flatMap(([predicate, belief]) =>
        stagingsOf(belief, choices.get(predicate)!, horizon, random).map((each) => ({ ...each, predicate, belief })),
      )
      .filter(({ facts }) => !beyond || facts.some((fact) => !beyond.reachable.has(fact)))
      .sort((a, b) => b.promise - a.promise);
    let best: Course | undefined;
    // Stagings of equal promise are alike but for the names of things.
    const planned = new Set<number>();
    for (const { predicate, args, facts, promise: hope, belief } of stagings) {
      if (hope <= (best?.promise ?? least) || planned.size >= MOST_PLANNED) break;
      if (planned.size === planned.add(hope).size) continue;
      const plan = planToGoal(simulator, { state, choices, goal: facts }, new Budget(PLAN_WORK));
      if (!plan) continue;
      const end = plan.actions.reduce((before, action) => simulator.next(before, action), state);
      const promise = worth(belief.chance(belief.heldIn(end, args), random), plan.actions.length);
      if (promise > (best?.promise ?? least)) best = { plan, action: { predicate, row: args }, promise, simulator };
    }
    return best;
  }
}
