// Greedy search wanders. These two passes take the wandering out of its plans.

import { addNew } from '../../logic/collections.js';
import { bestFirst, type Space } from './space.js';

/** Drops each action that the plan can do without, along with later ones that then do nothing. */
export function withoutDetours<S, A>(
  space: Space<S, A>,
  plan: readonly A[],
  from: S = space.start,
  done: (state: S) => boolean = (state) => space.reached(state),
  limit = Infinity,
): A[] {
  const replayed = (start: S, actions: readonly A[]): A[] | undefined => {
    const useful: A[] = [];
    let state = start;
    for (const action of actions) {
      const next = space.next(state, action);
      if (done(next)) return [...useful, action];
      if (space.key(next) === space.key(state)) continue;
      if (space.cost(next) === Infinity) return undefined;
      useful.push(action);
      state = next;
    }
    return undefined;
  };
  const isPossibleFirst = (action: A): boolean =>
    [...space.actions(from)].some((each) => JSON.stringify(each) === JSON.stringify(action));
  let actions = [...plan];
  for (let [i, state] = [0, from]; i < actions.length && space.budget.spent < limit;) {
    const rest = replayed(state, actions.slice(i + 1));
    if (rest && (i > 0 || isPossibleFirst(rest[0]))) actions = [...actions.slice(0, i), ...rest];
    else state = space.next(state, actions[i++]);
  }
  return actions;
}

/** The cheapest plan among the states near a known one (Nakhost and Müller, 2010), for about that much work. */
export function throughNeighbourhood<S, A>(space: Space<S, A>, plan: readonly A[], work: number): readonly A[] {
  const { budget } = space;
  const [frontier, gathered] = [[space.start], budget.spent + work / 2];
  for (const action of plan) frontier.push(space.next(frontier.at(-1)!, action));
  const near = new Set(frontier.map((state) => space.key(state)));
  let expanded = 0;
  for (; expanded < frontier.length && budget.spent < gathered; expanded++) {
    for (const action of space.actions(frontier[expanded])) {
      const next = space.next(frontier[expanded], action);
      if (addNew(near, space.key(next))) frontier.push(next);
    }
  }
  if (expanded < plan.length) return plan;
  const known = new Set(frontier.slice(0, expanded).map((state) => space.key(state)));
  const found = bestFirst(space, budget.spent + work, { admits: (key) => known.has(key) });
  return typeof found === 'string' ? plan : found;
}
