import { printTerm } from '../../../logic/syntax/printer.js';
import { indicatorOf } from '../../../logic/term.js';
import { placeIn } from '../../../planning/planner.js';
import { literalOf } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isEntity } from '../../../theory/laws/signature.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { Belief } from './belief.js';
import { Cautions } from './cautions.js';
import { GOOD_PROMISE, nextAttempt, type Attempt } from './attempts.js';
import { Repeats } from './repeats.js';
import { askedByKin, featuresOf, MOST_FEATURES, oddsOfPredicates, type Feature } from './features.js';

/** Without a promising try it pauses, and the known laws are tested. Each pause halves what counts as promising. */
const PAUSE_STEPS = 12;
/** The goal is a lead of last resort: the things that it is about are seldom the nearest that would do. */
const PAUSES_BEFORE_GOAL = 2;
/** After so many pauses or tries since an action last worked for the first time, it rests for the episode. */
const MOST = { pauses: 10, tries: 120 };
/** After so many rests it looks no more. */
const MOST_RESTS = 2;

/**
 * Gets each action to work for the first time. Among many objects, hardly any choice of arguments does, so it keeps a
 * belief about what the action needs, and plans its way to where that is likeliest to hold.
 */
export class FirstSuccess implements Faculty {
  resigns = false;
  private readonly features = new Map<string, readonly Feature[]>();
  /** For each action that has not worked yet. */
  private readonly beliefs = new Map<string, Belief>();
  private readonly repeats = new Repeats();
  private readonly cautions = new Cautions();
  private attempt?: Attempt;
  /** Whether the last step of the attempt did nothing. */
  private stalled = false;
  private spent = { pauses: 0, tries: 0, rests: 0 };
  private pauseLeft = 0;

  begin(outlook: Outlook): void {
    [this.attempt, this.pauseLeft, this.resigns] = [undefined, 0, false];
    if (this.isWeary && this.spent.rests < MOST_RESTS)
      this.spent = { pauses: PAUSES_BEFORE_GOAL, tries: 0, rests: this.spent.rests + 1 };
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

  observe(experience: Experience, { simulator }: Outlook): void {
    if (this.beliefs.size === 0) return;
    const { before, action, after } = experience;
    const [worked, features] = [before.hash !== after.hash, this.features.get(action.predicate) ?? []];
    this.cautions.observe(experience, features);
    this.stalled = !worked;
    this.pauseLeft--;
    // An action may also have worked to no effect, as when it cleans what is clean.
    if (worked || simulator.firings(before, action).length > 0) this.repeats.succeeded(experience, features);
    if (worked) this.retire(action.predicate);
    const belief = this.beliefs.get(action.predicate);
    belief?.failedWith(belief.heldIn(before, action.row));
    if (this.beliefs.size > 1) belief?.noteEarlyFailure();
  }

  experiment(outlook: Outlook): Choice | undefined {
    if (this.beliefs.size === 0 || this.isWeary || this.pauseLeft > 0) return undefined;
    const [{ state }, simulator] = [outlook, this.cautions.appliedTo(outlook.simulator)];
    if (this.attempt?.simulator !== simulator || placeIn(this.attempt.plan, state) < 0) {
      this.attempt = this.search({ ...outlook, simulator });
    } else if (this.stalled) this.attempt = undefined;
    if (!this.attempt) {
      this.pauseLeft = PAUSE_STEPS;
      this.spent.pauses++;
      return undefined;
    }
    const [action, ...plan] = [
      ...this.attempt.plan.actions.slice(placeIn(this.attempt.plan, state)),
      this.attempt.action,
    ];
    const why = `to see what ${printTerm(literalOf(this.attempt.action, simulator.language.symbols))} does`;
    if (plan.length === 0) {
      this.attempt = undefined;
      this.spent.tries++;
    }
    return { action, plan, purpose: 'experiment', reason: plan.length > 0 ? `on the way ${why}` : why };
  }

  private get isWeary(): boolean {
    return this.spent.pauses > MOST.pauses || this.spent.tries > MOST.tries;
  }

  private retire(action: string): void {
    if (!this.beliefs.delete(action)) return;
    [this.spent, this.pauseLeft] = [{ pauses: 0, tries: 0, rests: 0 }, 0];
    for (const belief of this.beliefs.values()) belief.noteOtherSuccess();
  }

  private search(outlook: Outlook): Attempt | undefined {
    for (const { action } of outlook.simulator.model.laws) this.retire(indicatorOf(action));
    if (this.beliefs.size === 0) return undefined;
    const odds = oddsOfPredicates(this.features, outlook);
    for (const [action, belief] of this.beliefs) belief.favour(odds, askedByKin(action, belief.features, outlook));
    const goal = this.spent.pauses >= PAUSES_BEFORE_GOAL ? outlook.goal : [];
    const attempt = nextAttempt(
      this.beliefs,
      this.repeats,
      { ...outlook, goal },
      GOOD_PROMISE / 2 ** this.spent.pauses,
    );
    this.resigns = attempt === 'resign';
    return attempt === 'resign' ? undefined : attempt;
  }
}
