import type { Budget } from '../../logic/budget.js';
import { Heap } from './heap.js';

/** States of type `S` and actions of type `A`. A state also tells of the step that led to it. */
export interface Space<S, A> {
  readonly start: S;
  /** Charged for the work of each call. */
  readonly budget: Budget;
  actions(state: S): Iterable<A>;
  next(state: S, action: A): S;
  /** Equal for states with the same facts. */
  key(state: S): number;
  reached(state: S): boolean;
  /** Of the step into the state. Infinite if it ends the episode. */
  cost(state: S): number;
}

export interface Node<S, A> {
  readonly state: S;
  readonly parent?: Node<S, A>;
  readonly action?: A;
}

/** Why a search found nothing: it saw all that it could reach, or its work ran out. */
export type Failure = 'exhausted' | 'gave up';

export function pathTo<S, A>(node: Node<S, A>): A[] {
  const actions: A[] = [];
  for (let each = node; each.parent; each = each.parent) actions.push(each.action!);
  return actions.reverse();
}

export interface Ranking<S> {
  /** Lower is expanded sooner. By default the cost of the path, which makes the plan the cheapest. */
  readonly priority?: (state: S, cost: number) => number;
  readonly admits?: (key: number) => boolean;
}

/** Best-first search, until the budget has `limit` spent. */
export function bestFirst<S, A>(space: Space<S, A>, limit: number, ranking: Ranking<S> = {}): A[] | Failure {
  const nodes: (Node<S, A> & { key: number; cost: number })[] = [
    { state: space.start, key: space.key(space.start), cost: 0 },
  ];
  const [open, least] = [new Heap(), new Map([[nodes[0].key, 0]])];
  for (open.push(0, 0); open.size > 0;) {
    const parent = nodes[open.pop()];
    if (parent.cost > least.get(parent.key)!) continue;
    for (const action of space.actions(parent.state)) {
      if (space.budget.spent >= limit || space.budget.exhausted) return 'gave up';
      const state = space.next(parent.state, action);
      // The last step is free, so the first plan is the cheapest.
      if (space.reached(state)) return pathTo({ state, parent, action });
      const [key, cost] = [space.key(state), parent.cost + space.cost(state)];
      const known = least.get(key);
      if (cost >= (known ?? Infinity) || (known !== undefined && ranking.priority)) continue;
      if (ranking.admits?.(key) === false) continue;
      least.set(key, cost);
      open.push(ranking.priority?.(state, cost) ?? cost, nodes.push({ state, parent, action, key, cost }) - 1);
    }
  }
  return 'exhausted';
}
