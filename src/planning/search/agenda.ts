// Goals one at a time, each kept once it is reached. That solves large tasks whose goals get in each other's way, as
// those of a tower do, provided that the order is right.
import { increment } from '../../logic/collections.js';
import { indexed, subjectOf, type Condition } from '../ground/task.js';
import { greedy, type Leg } from './greedy.js';
import { Mutexes } from './mutexes.js';
import { meets, meetsAll, type Packed, type PackedSpace } from './packed.js';
import type { Relaxation } from './relaxation.js';
import { withoutDetours } from './shorten.js';

/** How often one goal is tried again, with more to be done before it. */
const MOST_PREREQUISITES = 8;
/** One goal may take this share of the work that is left. */
const LEG_SHARE = 1 / 4;

export class Agenda {
  /** The goals, in groups that are reached one after another. */
  readonly stages: Condition[][] = [];
  private readonly mutexes: Mutexes;
  /** How often each goal was left out of reach. Within a stage, the most neglected goes first. */
  private readonly neglect = new Map<Condition, number>();

  constructor(
    private readonly space: PackedSpace,
    private readonly relaxation: Relaxation,
  ) {
    this.mutexes = new Mutexes(space);
    const achievers = indexed(space.task.size, this.mutexes.effects, ({ adds }) => adds);
    const canBeLast = (goal: Condition, among: readonly Condition[]): boolean =>
      achievers[subjectOf(goal)].some((effect) =>
        among.every((other) => other === goal || !this.mutexes.threatens(effect, subjectOf(other))),
      );
    for (let left = [...space.task.goal]; left.length > 0;) {
      const last = left.filter((goal) => canBeLast(goal, left));
      this.stages.unshift(last.length > 0 ? last : left);
      left = left.filter((goal) => !this.stages[0].includes(goal));
      space.budget.spend(left.length ** 2);
    }
  }

  /** Starts afresh with another order as long as one is found, until the budget has `limit` spent. */
  solve(limit: number): number[] | undefined {
    for (let tries = 0; tries <= 2 * this.space.task.goal.length && this.space.budget.spent < limit; tries++) {
      const plan = this.attempt(limit);
      if (plan) return plan;
    }
    return undefined;
  }

  private attempt(limit: number): number[] | undefined {
    const [plan, kept]: number[][] = [[], []];
    let [from, banned] = [this.space.start, [] as number[]];
    for (const stage of this.stages) {
      for (const open = new Set(stage); open.size > 0;) {
        const goal = this.nextGoal(from, [...open], banned);
        const threats = this.mutexes.effects.flatMap((it, i) => (this.mutexes.threatens(it, subjectOf(goal)) ? i : []));
        this.space.budget.spend(this.mutexes.effects.length * 5);
        const bannedAfter = [...new Set([...banned, ...threats])];
        const leg = this.secure({ from, goal: [goal], kept, banned }, bannedAfter, limit);
        if (!leg) return undefined;
        [from, banned] = [this.after(from, leg), bannedAfter];
        plan.push(...leg);
        if (this.space.reached(from)) return plan;
        kept.push(goal);
        open.delete(goal);
      }
    }
    return undefined;
  }

  private nextGoal(state: Packed, open: Condition[], banned: readonly number[]): Condition {
    this.relaxation.explore(state, open, banned);
    const neglect = (goal: Condition): number => this.neglect.get(goal) ?? 0;
    return open.sort((a, b) => neglect(b) - neglect(a) || this.relaxation.costOf(a) - this.relaxation.costOf(b))[0];
  }

  /** Reaches a goal in such a way that the others can still be reached without undoing it. */
  private secure(leg: Leg, bannedAfter: readonly number[], limit: number): number[] | undefined {
    const { space, relaxation } = this;
    const [wanted, prelude] = [[...leg.goal], [] as number[]];
    let blamed = leg.goal;
    for (let from = leg.from; wanted.length <= MOST_PREREQUISITES;) {
      const steps = this.walk({ ...leg, from, goal: wanted }, limit);
      if (!steps) break;
      const end = this.after(from, steps);
      relaxation.explore(end, space.task.goal, bannedAfter);
      blamed = space.task.goal.filter((goal) => relaxation.costOf(goal) === Infinity);
      if (blamed.length === 0) return [...prelude, ...steps];
      const prerequisite = this.prerequisite(end, [...leg.kept!, ...leg.goal], bannedAfter);
      if (prerequisite === undefined) break;
      wanted.push(prerequisite);
      const first = this.walk({ ...leg, from, goal: wanted.slice(1) }, limit);
      if (!first) break;
      prelude.push(...first);
      from = this.after(from, first);
    }
    for (const goal of blamed) increment(this.neglect, goal);
    return undefined;
  }

  /** The first thing that other goals need, that could hold beside those kept, but that these have put out of reach. */
  private prerequisite(state: Packed, kept: readonly Condition[], banned: readonly number[]): Condition | undefined {
    const { space, relaxation, mutexes } = this;
    const needed = [...(relaxation.plan(state, space.task.goal)?.subgoals ?? [])]
      .filter((each) => subjectOf(each) < space.task.size && !meets(state, each))
      .filter((each) => kept.every((goal) => !mutexes.clash(each, subjectOf(goal))))
      .sort((a, b) => relaxation.costOf(a) - relaxation.costOf(b));
    relaxation.explore(state, space.task.goal, banned);
    return needed.find((each) => relaxation.costOf(each) === Infinity);
  }

  private walk(leg: Leg, limit: number): number[] | undefined {
    const { space } = this;
    if (meetsAll(leg.from, leg.goal)) return [];
    const { spent } = space.budget;
    const steps = greedy(space, this.relaxation, spent + (limit - spent) * LEG_SHARE, leg);
    if (typeof steps === 'string') return undefined;
    const needs = [...leg.goal, ...leg.kept!];
    return withoutDetours(space, steps, leg.from, (state) => meetsAll(state, needs));
  }

  private after(state: Packed, steps: readonly number[]): Packed {
    return steps.reduce((before, action) => this.space.next(before, action), state);
  }
}
