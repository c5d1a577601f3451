// The FF heuristic (Hoffmann and Nebel, 2001): the length of a plan for a world in which whatever was once true, or
// once false, can still be relied on.
import type { Budget } from '../../logic/budget.js';
import { affirmed, indexed, opposite, type Condition, type Task } from '../ground/task.js';
import { Heap } from './heap.js';
import { meets, meetsAll, type Packed } from './packed.js';

const UNREACHED = 2 ** 30;

/** Makes conditions hold. It stands for an effect, or at no cost for a step of derivation. */
interface Operator {
  readonly needs: readonly Condition[];
  readonly gives: readonly Condition[];
  readonly action?: number;
}

export interface RelaxedPlan {
  readonly actions: ReadonlySet<number>;
  /** What it brings about. */
  readonly subgoals: ReadonlySet<Condition>;
  readonly length: number;
}

export class Relaxation {
  /** The task's effects come first, in their order. */
  private readonly operators: readonly Operator[];
  private readonly users: readonly Int32Array[];
  private readonly useful: readonly Condition[];
  private readonly unconditional: readonly number[];
  private readonly needed: Int32Array;
  private readonly waiting: Int32Array;
  private readonly sums: Int32Array;
  private readonly costs: Int32Array;
  private readonly supporters: Int32Array;
  private readonly heap = new Heap();

  constructor(
    private readonly task: Task,
    private readonly budget: Budget,
  ) {
    const { operators, size } = operatorsOf(task);
    const users = indexed(size, operators.keys(), (i) => operators[i].needs);
    const goal = new Set(task.goal);
    const used = (condition: Condition): boolean => users[condition].length > 0 || goal.has(condition);
    this.operators = operators.map(({ needs, gives, action }) => ({ needs, gives: gives.filter(used), action }));
    this.users = users.map((own) => Int32Array.from(own));
    this.useful = [...users.keys()].filter((condition) => condition < affirmed(task.size) && used(condition));
    this.unconditional = [...operators.keys()].filter((i) => operators[i].needs.length === 0);
    this.needed = Int32Array.from(operators, ({ needs }) => needs.length);
    [this.waiting, this.sums] = [this.needed.slice(), this.needed.slice()];
    [this.costs, this.supporters] = [new Int32Array(size), new Int32Array(size)];
  }

  /** Of a condition in the last exploration, or Infinity if that did not reach it. */
  costOf(condition: Condition): number {
    return this.costs[condition] === UNREACHED ? Infinity : this.costs[condition];
  }

  /** Undefined at a dead end. */
  plan(state: Packed, goal: readonly Condition[], banned?: readonly number[]): RelaxedPlan | undefined {
    if (meetsAll(state, goal)) return { actions: new Set(), subgoals: new Set(), length: 0 };
    this.explore(state, goal, banned);
    if (goal.some((condition) => this.costs[condition] === UNREACHED)) return undefined;
    const subgoals = new Set(goal.filter((condition) => this.supporters[condition] >= 0));
    const [actions, steps] = [new Set<number>(), new Set<number>()];
    for (const subgoal of subgoals) {
      const { needs, action } = this.operators[this.supporters[subgoal]];
      for (const need of needs) if (this.supporters[need] >= 0) subgoals.add(need);
      if (action === undefined) continue;
      actions.add(action);
      // One action may be needed many times over, as a move is, each time at another cost.
      steps.add(action + this.task.actions.length * this.costs[subgoal]);
    }
    return { actions, subgoals, length: steps.size };
  }

  /** Finds the additive cost of each condition, until the goal's are known. The effects listed in `banned` are not used. */
  explore(state: Packed, goal: readonly Condition[], banned: readonly number[] = []): void {
    const { costs, waiting, sums, heap, users } = this;
    costs.fill(UNREACHED);
    this.supporters.fill(-1);
    waiting.set(this.needed);
    sums.fill(0);
    for (const effect of banned) waiting[effect]++;
    heap.size = 0;
    let work = this.useful.length + banned.length;
    for (const condition of this.useful) if (meets(state, condition)) costs[condition] = 0;
    for (const operator of this.unconditional) if (waiting[operator] === 0) this.fire(operator);
    for (const condition of this.useful) {
      if (costs[condition] > 0 || this.supporters[condition] >= 0) continue;
      const own = users[condition];
      for (let i = 0; i < own.length; i++) if (--waiting[own[i]] === 0) this.fire(own[i]);
      work += own.length;
    }
    for (let settled = 0; heap.size > 0;) {
      const condition = heap.pop();
      const cost = heap.popped;
      if (cost > costs[condition]) continue;
      while (settled < goal.length && costs[goal[settled]] <= cost) settled++;
      if (settled === goal.length) break;
      const own = users[condition];
      for (let i = 0; i < own.length; i++) {
        sums[own[i]] += cost;
        if (--waiting[own[i]] === 0) this.fire(own[i]);
      }
      work += own.length + 10;
    }
    this.budget.spend(work);
  }

  private fire(operator: number): void {
    const { gives, action } = this.operators[operator];
    // Sums can grow exponentially with depth, so they are capped below an overflow.
    const cost = Math.min(this.sums[operator] + (action === undefined ? 0 : 1), 2 ** 20);
    for (let i = 0; i < gives.length; i++) {
      if (cost >= this.costs[gives[i]]) continue;
      this.costs[gives[i]] = cost;
      this.supporters[gives[i]] = operator;
      this.heap.push(cost, gives[i]);
    }
  }
}

/** A derived proposition becomes false once each of its axioms is broken. A broken axiom is a further condition. */
function operatorsOf(task: Task): { operators: Operator[]; size: number } {
  const operators: Operator[] = task.effects.map(({ action, when, adds, deletes }) => ({
    needs: when,
    gives: [...adds.map(affirmed), ...deletes.map(affirmed).map(opposite)],
    action,
  }));
  for (const { head, when } of task.axioms) operators.push({ needs: when, gives: [affirmed(head)] });
  const denied = new Set(operators.flatMap(({ needs }) => needs));
  const axiomsOf = indexed(task.size, task.axioms, ({ head }) => [head]);
  let size = affirmed(task.size);
  for (const condition of denied) {
    const axioms = condition & 1 ? axiomsOf[condition >> 1] : [];
    if (axioms.length === 0) continue;
    const broken = axioms.map(({ when }) => {
      for (const each of when) denied.add(opposite(each));
      if (when.length === 1) return opposite(when[0]);
      for (const each of when) operators.push({ needs: [opposite(each)], gives: [size] });
      return size++;
    });
    operators.push({ needs: [...new Set(broken)], gives: [condition] });
  }
  return { operators, size };
}
