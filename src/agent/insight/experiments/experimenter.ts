// Acts where the theory is least sure, and plans its way there.
import { increment } from '../../../logic/collections.js';
import { isProcess } from '../../../planning/model.js';
import type { Simulator } from '../../../planning/simulator.js';
import { atomHash, type Atom } from '../../../planning/state.js';
import type { Comparison } from '../../../theory/comparison.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isContinuous } from '../../../theory/quantities/quantity.js';
import { isAtHand } from '../actions.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { VALUES } from './interest.js';
import type { Notebook } from './notebook.js';
import { purposeOf } from './phrases.js';
import { RouteSearch, type Effort, type Route } from './route-search.js';
import { terrainOf } from './terrain.js';

/** In tries weighed. Each takes some tens of microseconds. */
const EFFORT: Effort = { searching: 3000, improving: 500 };
/** Where readings are continuous, or things change by chance at each step, no route outlasts its first step. */
const BRIEF: Effort = { searching: 120, improving: 30 };
/** Among very many actions, there is mostly something to try at once. */
const AT_HAND: Effort = { searching: 600, improving: 1 };
/** Where things are made, states have no end, and grow ever dearer. */
const MAKING: Effort = { searching: 1000, improving: 200 };
const GLANCE: Effort = { searching: 1, improving: 1 };
/** Tries that only look for further laws, in one episode, before the goal has its turn. */
const MOST_ALTERNATIVES = 25;
/** Once the laws have stood this long, their own tests come first, however far off, so that the run can end. */
const STEADY_STEPS = 30;
/** After searches that found nothing, up to so many episodes go by without one. */
const MOST_RESTED = 32;
const MOST_FAILURES = 3;
const FIRST_RETRY = { at: 0, gap: 4 };

export class Experimenter implements Faculty {
  private outlook!: Outlook;
  private routes!: RouteSearch;
  private searchedWith?: Simulator;
  private route?: Route & { readonly why: string };
  private progress = 0;
  /** The least value for which a search has come up empty since anything new was seen. */
  private exhausted = Infinity;
  private alternatives = 0;
  /** Reaching it again then tells less than any new combination at hand. */
  private hasReachedGoal = false;
  private steadySteps = 0;
  private excused = 0;
  private barrenEpisodes = 0;
  private rest = 0;
  private retry = FIRST_RETRY;
  private readonly failures = new Map<number, number>();

  constructor(
    private readonly notebook: Notebook,
    private readonly comparison: Comparison,
  ) {}

  /** A law that it is on its way to test is not yet to be relied on. */
  get settled(): boolean {
    return (this.route?.interest.value ?? 0) < VALUES.variation;
  }

  /** Whether a search in this episode, by the present laws, found no law to test and no guess to make. */
  get isSatisfied(): boolean {
    return this.exhausted <= VALUES.confirmation;
  }

  begin(): void {
    const wasBarren = this.exhausted <= VALUES.alternative && this.alternatives === 0;
    if (this.rest > 0) this.rest--;
    else if (wasBarren) this.rest = Math.min(MOST_RESTED, Math.floor(2 ** (this.barrenEpisodes++ / 2 - 2)));
    [this.searchedWith, this.alternatives] = [undefined, 0];
    this.failures.clear();
  }

  /** An action that was on the way and keeps coming to nothing is left alone for the episode. */
  observe(step: Experience, { signature, state }: Outlook): void {
    const { before, action, after, reached } = step;
    const due = this.route?.states[this.progress + 1];
    // Noisy readings are never the very ones that were expected.
    if (due && this.comparison.noise.isPresent && this.comparison.agrees(step, due))
      this.route = { ...this.route!, states: this.route!.states.with(this.progress + 1, state) };
    this.steadySteps++;
    if (this.excused !== this.notebook.excused) {
      [this.excused, this.routes, this.rest] = [this.notebook.excused, this.newRouteSearch(), 0];
      this.reopen();
    }
    this.hasReachedGoal ||= reached && !signature.partial;
    const key = atomHash(action);
    if (before.hash !== after.hash || !this.route) return void this.failures.delete(key);
    increment(this.failures, key);
    if (this.failures.get(key) === MOST_FAILURES) [this.routes, this.route] = [this.newRouteSearch(), undefined];
  }

  experiment(outlook: Outlook): Choice | undefined {
    if (this.alternatives >= MOST_ALTERNATIVES) return this.choice(outlook, VALUES.confirmation, 'experiment');
    const tryFor = (least: number): Choice | undefined => this.choice(outlook, least, 'experiment');
    return (
      (this.steadySteps >= STEADY_STEPS && !this.isSatisfied ? tryFor(VALUES.confirmation) : undefined) ??
      tryFor(VALUES.alternative) ??
      (this.hasReachedGoal ? tryFor(VALUES.faint) : undefined)
    );
  }

  explore(outlook: Outlook): Choice | undefined {
    return this.choice(outlook, VALUES.remote, 'exploration') ?? this.choice(outlook, VALUES.faint, 'exploration');
  }

  /** Where the actions that are expected to work lead from here. */
  moves(outlook: Outlook): ReturnType<RouteSearch['movesFrom']> {
    this.prepare(outlook);
    return this.routes.movesFrom(outlook.state);
  }

  /** Something has come into sight or gone otherwise than expected, so what was searched may now hold more. */
  reopen(): void {
    [this.exhausted, this.retry] = [Infinity, FIRST_RETRY];
  }

  private prepare(outlook: Outlook): void {
    if (this.searchedWith && this.searchedWith !== outlook.simulator)
      this.rest = this.barrenEpisodes = this.steadySteps = 0;
    this.outlook = outlook;
    if (this.searchedWith === outlook.simulator) return;
    [this.searchedWith, this.route] = [outlook.simulator, undefined];
    this.routes = this.newRouteSearch();
    this.reopen();
  }

  private newRouteSearch(): RouteSearch {
    const isStuck = (action: Atom): boolean => (this.failures.get(atomHash(action)) ?? 0) >= MOST_FAILURES;
    return new RouteSearch(terrainOf(this.notebook, () => this.outlook, isStuck));
  }

  private choice(outlook: Outlook, least: number, purpose: Choice['purpose']): Choice | undefined {
    this.prepare(outlook);
    const { state } = outlook;
    const onward = this.route?.states.findIndex(({ hash }, i) => i >= this.progress && hash === state.hash) ?? -1;
    const isBarred = onward >= 0 && !isAtHand(this.route!.actions[onward], outlook);
    // A try whose things are out of sight from where it has to be made would be sought for ever.
    if (isBarred && outlook.signature.partial) this.notebook.record(this.route!.states.at(-1)!, this.route!.action);
    if (onward < 0 || this.route!.interest.value < least || isBarred) {
      if (this.route && this.route.interest.value < least && onward >= 0) return undefined;
      this.route = this.search(least);
      if (!this.route) return undefined;
    }
    const route = this.route!;
    const at = route.states.findIndex(({ hash }) => hash === state.hash);
    const [action, ...plan] = route.actions.slice(at);
    this.progress = at;
    if (plan.length === 0) this.route = undefined;
    if (purpose === 'experiment' && route.interest.value <= VALUES.alternative) this.alternatives++;
    return { action, purpose, plan, reason: plan.length > 0 ? `on the way ${route.why}` : route.why };
  }

  private search(least: number): Experimenter['route'] {
    const now = this.outlook.trail.actions.length;
    // A search sees only so far, so one that found nothing is repeated from further on, at lengthening intervals.
    const isInVain =
      (least >= this.exhausted && (least > VALUES.remote || now < this.retry.at)) ||
      least < VALUES.remote ||
      this.rest > 0;
    if (!isInVain && least <= VALUES.remote) this.retry = { at: now + this.retry.gap, gap: this.retry.gap * 2 };
    const { state, signature, simulator } = this.outlook;
    const isRestless = simulator.model.laws.some((law) => isProcess(law) && law.chance);
    const usual = this.notebook.rota.isLong ? AT_HAND : simulator.language.namings.length > 0 ? MAKING : EFFORT;
    const effort = isRestless || isContinuous(state, signature, simulator.language.symbols) ? BRIEF : usual;
    const route = this.routes.route(state, least, isInVain ? GLANCE : effort);
    this.progress = 0;
    if (!route && least >= VALUES.remote) this.exhausted = Math.min(this.exhausted, least);
    if (!route) return undefined;
    const ledger = this.notebook.ledger(route.action.predicate);
    return { ...route, why: purposeOf(route, route.states.at(-1)!, ledger, this.outlook.simulator.language.symbols) };
  }
}
