import { addNew } from '../../../logic/collections.js';
import { hashOf } from '../../../logic/hash.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Outlook } from '../faculty.js';
import { expectedPayoffs, type ExpectedPayoff } from '../expected-payoff.js';
import type { Poses } from './poses.js';

/** Steps tried in one search: about a second's work, and enough for a map of a thousand places. */
const MOST_TRIALS = 100_000;
/** The outcomes of one step that are looked at. */
const FOLLOWED = 3;

/** A way from where the agent stands. */
export interface Route {
  readonly state: State;
  readonly length: number;
  readonly last?: { readonly from: Route; readonly action: Atom; readonly payoff: ExpectedPayoff };
}

/**
 * The states that the laws can reach, the nearest first. A key can be put down in any cell, which multiplies states
 * and opens no new way. So states count as one if they agree in pose, in how many facts of each kind they have, and in
 * whatever else their last step brought about.
 */
export function* routesFrom(outlook: Outlook, actions: readonly Atom[], poses: Poses): Generator<Route> {
  const { simulator, state: start, offered } = outlook;
  const payoffOf = expectedPayoffs(outlook);
  const others = [...poses.changing].filter((predicate) => !poses.moving.includes(predicate));
  const likenessOf = (state: State, before: State): number => {
    const parts = [poses.of(state) % 2 ** 32];
    for (const predicate of others) {
      const [facts, earlier] = [state.facts(predicate), before.facts(predicate)];
      parts.push(facts.rows.length);
      if (facts !== earlier)
        for (const row of facts.rows) if (!earlier.has(row)) parts.push(atomHash({ predicate, row }));
    }
    return hashOf(parts);
  };
  const queue: Route[] = [{ state: start, length: 0 }];
  const met = new Set([likenessOf(start, start)]);
  let trials = 0;
  yield queue[0];
  for (const from of queue) {
    for (const action of (from.last ? undefined : offered) ?? actions) {
      if (++trials > MOST_TRIALS) return;
      for (const { state } of simulator.prospects(from.state, action, undefined, FOLLOWED)) {
        const payoff = payoffOf(from.state, action, state);
        const route = { state, length: from.length + 1, last: { from, action, payoff } };
        if (payoff.attains) yield route;
        if (payoff.attains || payoff.ends || state === from.state) continue;
        if (!addNew(met, likenessOf(state, from.state))) continue;
        queue.push(route);
        yield route;
      }
    }
  }
}

export function actionsOn(route: Route): Atom[] {
  const actions: Atom[] = [];
  for (let step = route.last; step; step = step.from.last) actions.push(step.action);
  return actions.reverse();
}

/** Where the actions lead as things stand now. Nothing, if the episode would end on the way. */
export function retraced(outlook: Outlook, actions: readonly Atom[]): Route | undefined {
  const payoffOf = expectedPayoffs(outlook);
  let from: Route = { state: outlook.state, length: 0 };
  for (const action of actions) {
    if (from.last?.payoff.ends) return undefined;
    const state = outlook.simulator.next(from.state, action);
    from = { state, length: from.length + 1, last: { from, action, payoff: payoffOf(from.state, action, state) } };
  }
  return from;
}
