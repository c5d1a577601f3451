// Greedy best-first search. A state is rated only when it is taken up, and three queues take turns: all steps, the
// steps of the relaxed plan, and steps from states that showed something new.
import { addNew } from '../../logic/collections.js';
import type { Condition } from '../ground/task.js';
import { harmlessIn } from './harmless.js';
import { Heap } from './heap.js';
import { endOf, type Step } from './macros.js';
import { packed, meets, meetsAll, type Packed, type PackedSpace } from './packed.js';
import type { Relaxation } from './relaxation.js';
import { pathTo, type Failure, type Node } from './space.js';

/** The extra turns that the relaxed plan's steps earn with each new best estimate. */
const BOOST = 50;
/** The estimate where the relaxation sees a dead end but may be wrong, as under recursion. */
const DOUBTFUL = 2 ** 20;

const STEP_WORK = 20;
/** About half a gigabyte. */
const MOST_STEPS = 5_000_000;

/** A part of a task. */
export interface Leg {
  readonly from: Packed;
  readonly goal: readonly Condition[];
  /** Conditions that must hold all the way, and the effects that cannot occur while they do. */
  readonly kept?: readonly Condition[];
  readonly banned?: readonly number[];
}

/** Searches until the budget has `limit` spent. Without a leg, it solves the whole task. */
export function greedy(space: PackedSpace, relaxation: Relaxation, limit: number, leg?: Leg): number[] | Failure {
  const { from = space.start, goal = space.task.goal, kept = [], banned } = leg ?? {};
  const [steps, seen] = [[] as Step[], new Set([space.key(from)])];
  const queues = [0, 1, 2].map(() => ({ heap: new Heap(), turns: 0 }));
  const [all, preferred, novel] = queues;
  const novelty = new Novelty(space.task.size);
  const harmless = leg ? new Set<number>() : harmlessIn(space.task);
  const isAllowed = (state: Packed): boolean => space.cost(state) < Infinity && meetsAll(state, kept);
  const isOnTheWay = (state: Packed): boolean => isAllowed(state) && !meetsAll(state, goal);
  let best = Infinity;

  const expand = (parent: Node<Packed, number>): void => {
    const relaxed = relaxation.plan(parent.state, goal, banned);
    if (!relaxed && !space.recursive) return;
    const estimate = relaxed?.length ?? DOUBTFUL;
    if (estimate < best) [best, preferred.turns] = [estimate, preferred.turns - BOOST];
    const open = goal.filter((condition) => !meets(parent.state, condition)).length;
    const isNew = novelty.add(parent.state, estimate * (goal.length + 1) + open);
    const actions = space.actions(parent.state);
    const free = actions.find((it) => harmless.has(it) && !seen.has(space.key(space.next(parent.state, it))));
    for (const macro of relaxed ? space.macros : []) {
      const end = endOf(macro, parent, { space, helpful: relaxed!.actions, isAllowed: isOnTheWay });
      if (end) preferred.heap.push(estimate - macro.length + 1, steps.push(end) - 1);
    }
    for (const action of actions) {
      const step = steps.push({ parent, action }) - 1;
      const [helps, waits] = [action === free || relaxed?.actions.has(action), free !== undefined && action !== free];
      space.budget.spend(STEP_WORK);
      all.heap.push(waits ? DOUBTFUL + estimate : estimate, step);
      if (helps && !waits) preferred.heap.push(estimate, step);
      if (isNew && !waits) novel.heap.push(open * DOUBTFUL + estimate + (helps ? 0 : 1), step);
    }
  };

  for (expand({ state: from }); all.heap.size > 0;) {
    if (space.budget.spent >= limit || space.budget.exhausted || steps.length > MOST_STEPS) return 'gave up';
    const queue = queues.reduce((a, b) => (b.heap.size > 0 && b.turns <= a.turns ? b : a));
    queue.turns++;
    const { parent, action } = steps[queue.heap.pop()];
    const node = { state: space.next(parent.state, action), parent, action };
    if (space.reached(node.state)) return pathTo(node);
    if (!isAllowed(node.state)) continue;
    if (leg && meetsAll(node.state, goal)) return pathTo(node);
    if (addNew(seen, space.key(node.state))) expand(node);
  }
  return 'exhausted';
}

/** The facts seen so far among states of each rating. */
class Novelty {
  private readonly seen = new Map<number, Packed>();

  constructor(private readonly size: number) {}

  /** Whether the state has a fact that none of its rating had. */
  add(state: Packed, rating: number): boolean {
    let seen = this.seen.get(rating);
    if (!seen) this.seen.set(rating, (seen = packed(this.size)));
    let gained = 0;
    for (let i = 0; i < state.length; i++) {
      gained |= state[i] & ~seen[i];
      seen[i] |= state[i];
    }
    return gained !== 0;
  }
}
