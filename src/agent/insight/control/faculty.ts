// Where readings never rest or rewards keep coming, no plan ends. It takes the first step of the best course that it samples.
import { indices } from '../../../logic/collections.js';
import { worthwhile } from '../../../planning/aims.js';
import { compiledFutures } from '../../../planning/futures/compiled.js';
import { moveAt, widthOf } from '../../../planning/futures/futures.js';
import { cheapestCourses, type Course } from '../../../planning/futures/sampling.js';
import { Simulator } from '../../../planning/simulator.js';
import { literalOf, type Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import { isContinuous, quantitiesIn } from '../../../theory/quantities/quantity.js';
import { everyAction } from '../actions.js';
import { goalRewardOf } from '../expected-payoff.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Contribution } from '../knowledge.js';
import { Dials } from '../quantities/dials.js';
import type { Workshop } from '../workshop.js';
import { Ground } from './ground.js';
import { costsOf, type Objective } from './objective.js';

const [MOST_MOVES, MOST_AIMS] = [64, 8];
/** For one choice, in gates: about five milliseconds. */
const WORK = 2_500_000;
/** The steps that it looks ahead where each tells something or the laws are rough, and where a payoff may be far off. */
const HORIZON = { near: 32, far: 160 };
/** The courses that are priced at once, and the rounds without which it looks less far. */
const [COUNT, ROUNDS] = [32, { least: 2, most: 12 }];
/** The ways for chances to go that each course is priced under. */
const DRAWS = 3;

const REASONS: Record<Objective, string> = {
  earn: 'for an expected return of',
  last: 'to keep going, for an expected return of',
  reach: 'on the way to a reward, for an expected return of',
  range: 'to take its readings where they have never been',
};

export class Control implements Faculty {
  private readonly dials: readonly Dials[];
  private readonly ground: Ground;
  private courses: readonly Course[] = [];
  /** Those whose laws no circuit can run. */
  private readonly intricate = new WeakSet<Simulator>();
  private hasServed = false;

  constructor(private readonly workshop: Workshop) {
    this.dials = Dials.of(workshop.perception.vocabulary.description, workshop.language.symbols);
    this.ground = new Ground(workshop.knowledge?.ranges);
  }

  begin(): void {
    this.courses = [];
  }

  observe({ after }: Experience, { signature, simulator }: Outlook): void {
    const isKnown = this.workshop.plays && this.workshop.knowledge?.ranges;
    if (!isKnown) this.ground.cover(after, quantitiesIn(signature.perceived), simulator.language.symbols);
  }

  pursue(outlook: Outlook): Choice | undefined {
    const objective = objectiveOf(outlook);
    return objective === 'range' ? undefined : this.choice(objective, outlook);
  }

  explore(outlook: Outlook): Choice | undefined {
    return objectiveOf(outlook) === 'range' ? this.choice('range', outlook) : undefined;
  }

  saved(): Contribution {
    return this.hasServed || this.workshop.knowledge?.ranges ? { ranges: this.ground.ranges } : {};
  }

  private choice(objective: Objective | undefined, outlook: Outlook): Choice | undefined {
    const { state, random } = outlook;
    const actions = objective && plainActions(outlook);
    if (!objective || !actions?.length) return undefined;
    const dials = actions.map((action) => this.dials.find(({ predicate }) => predicate === action.predicate)!);
    const moves = actions.map((action, i) => dials[i].moveOf(action));
    const simulator = withGoal(outlook);
    const { laws, payoffs } = simulator.model;
    const setting = { simulator, state, moves, wanted: worthwhile(payoffs), count: COUNT };
    const futures = this.intricate.has(outlook.simulator) ? undefined : compiledFutures(setting);
    if (!futures) return void this.intricate.add(outlook.simulator);
    const seeds = indices(laws.some(({ chance }) => chance) ? DRAWS : 1).map(() => random.int(2 ** 30));
    const affordable = WORK / (futures.work * COUNT * seeds.length);
    const isNear = objective === 'earn' || objective === 'last' || outlook.theory.approximated;
    const horizon = HORIZON[isNear ? 'near' : 'far'];
    const steps = Math.max(1, Math.min(horizon, Math.floor(affordable / ROUNDS.least)));
    const rounds = Math.max(ROUNDS.least, Math.min(ROUNDS.most, Math.floor(affordable / steps)));
    const [width, bearings] = [widthOf(moves), this.ground.bearingsOf(futures.gauges)];
    const unit = Math.min(...payoffs.map(({ reward }) => Math.abs(reward) || Infinity), 1);
    const pricing = { objective, futures, bearings, width, seeds, unit };
    const best = cheapestCourses(
      { steps, width, count: COUNT, rounds, earlier: this.courses, costsOf: (courses) => costsOf(courses, pricing) },
      random,
    );
    [this.courses, this.hasServed] = [best.map(({ course }) => course), true];
    const [{ course, cost }] = best;
    const { place, numbers } = moveAt(moves, [...course.subarray(0, width)]);
    const action = dials[place].set(actions[place], numbers);
    if (objective === 'range') return { action, purpose: 'exploration', reason: REASONS.range };
    return { action, purpose: 'goal', reason: `${REASONS[objective]} ${(-cost).toPrecision(3)}` };
  }
}

/** Nothing, where a plan can do better. */
export function objectiveOf(outlook: Outlook): Objective | undefined {
  const { payoffs } = outlook.simulator.model;
  if (!isRestless(outlook)) return undefined;
  if (outlook.goal.length === 0 && payoffs.some(({ amount }) => amount)) return 'earn';
  if (outlook.goal.length > 0 || worthwhile(payoffs).length > 0) return 'reach';
  return payoffs.some(({ body }) => body.length > 0) ? 'last' : 'range';
}

/** Whether the laws foresee all readings, and no action that is kept up brings them to rest. */
export function isRestless(outlook: Outlook): boolean {
  const { simulator, state, signature, goal } = outlook;
  const isReading = (predicate: string): boolean => signature.perceived.get(predicate)?.some(isQuantity) ?? false;
  if (goal.some(({ predicate }) => isReading(predicate)) || !isContinuous(state, signature, simulator.language.symbols))
    return false;
  const stirs = (action: Atom): boolean => {
    const next = simulator.next(state, action);
    return simulator
      .next(next, action)
      .minus(next)
      .some(({ predicate }) => isReading(predicate));
  };
  const actions = plainActions(outlook) ?? [];
  return actions.length > 0 && actions.every(stirs) && foresees(outlook, actions[0]);
}

function foresees({ simulator, state, signature }: Outlook, action: Atom): boolean {
  const next = simulator.next(state, action);
  return quantitiesIn(signature.perceived).every(
    ({ predicate }) => state.facts(predicate).rows.length === 0 || next.facts(predicate).rows.length > 0,
  );
}

/** With one more fact of a stated goal as the first of its payoffs, since a sampled course would seldom bring them all. */
function withGoal(outlook: Outlook): Simulator {
  const { simulator, goal, state } = outlook;
  const { model, language } = simulator;
  const [held, missing] = [true, false].map((holds) => goal.filter((fact) => state.has(fact) === holds));
  const payoffs = missing.slice(0, MOST_AIMS).map((next) => ({
    body: [...held, next].map((fact) => literalOf(fact, language.symbols)),
    reward: goalRewardOf(outlook),
    ends: true,
  }));
  return payoffs.length === 0
    ? simulator
    : new Simulator({ ...model, payoffs: [...payoffs, ...model.payoffs] }, language);
}

/** The actions that differ in more than their numbers. */
function plainActions({ offered, choices, signature }: Outlook): readonly Atom[] | undefined {
  const plain = [...choices].map(([action, options]) => {
    const sorts = signature.actions.get(action)!;
    return [action, options.map((each, i) => (isQuantity(sorts[i]) ? each.slice(0, 1) : each))] as const;
  });
  return offered ? undefined : everyAction(new Map(plain), MOST_MOVES);
}
