// Search on the simulator itself, for laws that cannot be grounded.
import type { Budget } from '../../logic/budget.js';
import { memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Row } from '../facts.js';
import type { Payoff } from '../model.js';
import { choicesAt } from '../naming.js';
import { costOf, isFatal, isRisky, keyOf, type Moment, momentAfter, type Problem } from '../problem.js';
import { atomHash, type Atom, type State } from '../state.js';
import { bestFirst, type Failure, type Space } from './space.js';

/** The work of simulating a step that adds up to so many facts, where a test of one ground condition is 1. */
const [STEP_WORK, USUAL_CHANGES] = [1000, 6];
/** For each fact, where things go by what is said of them. */
const NAMELESS_WORK = 80;
/** The likeliest outcomes of a step. */
const RISKS_WEIGHED = 16;
const CHANGE_COST = 2 ** -20;
/** More than the goals of any task. */
const STALE = 2 ** 20;

interface Arrival extends Moment {
  readonly before?: State;
  readonly payoff?: Payoff;
  /** The chance that the step would have ended the episode unfinished. */
  readonly risk?: number;
}

export class LiftedSpace implements Space<Arrival, Atom> {
  readonly start: Arrival;
  private readonly mostOpen: number;

  constructor(
    private readonly problem: Problem,
    readonly budget: Budget,
    private readonly mostRisk = 1,
  ) {
    const { state, future } = problem;
    this.start = { state, time: 0 };
    // A drawn future will not come about, so one goal more is enough to plan for.
    this.mostOpen = future ? Math.max(0, this.openIn(state) - 1) : 0;
  }

  *actions(arrival: Arrival): Iterable<Atom> {
    const { offered, choices, simulator } = this.problem;
    if (offered && arrival === this.start) return yield* offered;
    for (const [predicate, ranges] of choicesAt(arrival.state, choices, simulator.language.namings))
      for (const row of product(ranges)) yield { predicate, row };
  }

  next(from: Arrival, action: Atom): Arrival {
    const [before, { state, time }] = [from.state, momentAfter(this.problem, from, action)];
    // Laws that give a reading several values make ever dearer steps.
    const work = state === before ? STEP_WORK / 4 : STEP_WORK * Math.max(1, state.minus(before).length / USUAL_CHANGES);
    this.budget.spend(work * (time - from.time));
    const payoff = this.problem.simulator.payoff(before, action, state);
    return { state, time, before, payoff, risk: this.riskOf(before, action, Math.max(work, STEP_WORK)) };
  }

  key({ state }: Arrival): number {
    if (!this.problem.nameless) return state.hash;
    this.budget.spend(NAMELESS_WORK * state.size);
    return keyOf(state, this.problem);
  }

  reached({ state, payoff, risk = 0 }: Omit<Arrival, 'time'>): boolean {
    const { wanted, isWary } = this.problem;
    if (isWary && isFatal(payoff)) return false;
    return risk <= this.mostRisk && (wanted.size === 0 || wanted.has(payoff!)) && this.openIn(state) <= this.mostOpen;
  }

  /** Of two ways to let time pass, the one that changes less is the safer. */
  cost({ state, before, payoff, risk = 0 }: Arrival): number {
    const stir = this.problem.future ? CHANGE_COST * state.minus(before!).length : 0;
    return risk > this.mostRisk || state.hasOutgrown(this.start.state) ? Infinity : costOf(payoff) + risk + stir;
  }

  /** States that show a fact for the first time come first, and of those the ones with the fewest goals open. */
  searchByNovelty(limit: number): Atom[] | Failure {
    const { nameless } = this.problem;
    const seen = new Map<number, Set<number>>();
    const priority = ({ state, before }: Arrival): number => {
      const open = this.openIn(state);
      const facts = memo(seen, open, () => new Set<number>());
      const known = facts.size;
      for (const fact of nameless?.(state) ?? state.minus(before!).map(atomHash)) facts.add(fact);
      return open + (facts.size > known ? 0 : STALE);
    };
    return bestFirst(this, limit, { priority });
  }

  private openIn(state: State): number {
    const { goal, lacking } = this.problem;
    return lacking?.(state) ?? goal.filter((fact) => !state.has(fact)).length;
  }

  private riskOf(before: State, action: Atom, work: number): number {
    const { chancy } = this.problem;
    const prospects = isRisky(this.problem) ? chancy!.prospects(before, action, undefined, RISKS_WEIGHED) : [];
    this.budget.spend(work * prospects.length);
    return sumBy(prospects, ({ probability, state }) => {
      const payoff = chancy!.payoff(before, action, state);
      return payoff?.ends && !this.reached({ state, payoff }) ? probability : 0;
    });
  }
}

function* product(ranges: readonly Row[], row: Row = []): Iterable<Row> {
  if (row.length === ranges.length) yield row;
  else for (const value of ranges[row.length]) yield* product(ranges, [...row, value]);
}
