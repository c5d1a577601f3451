// Learned values as clauses: the states, the best action in each, and the routes that these make.
import { sumBy } from '../../../logic/sums.js';
import type { Literal } from '../../../logic/term.js';
import type { Tally, SavedTally } from './tally.js';
import { featuresOf } from './trials.js';
import type { Valuation } from './valuation.js';
import type { Wording } from './wording.js';

const MOST_ROUTES = 8;

export interface ValuedState {
  readonly body: readonly Literal[];
  /** The discounted reward to be expected from here. */
  readonly value: number;
  /** The steps that were taken in it. */
  readonly visits: number;
  /** The conditions pick out the action's entities. */
  readonly best?: { readonly action: Literal; readonly conditions: readonly Literal[] };
}

export interface Values {
  readonly states: readonly ValuedState[];
  /** From each start, the states in which the best actions lead to a win, if all goes well. They are counted from 0. */
  readonly routes: readonly (readonly number[])[];
  /** All that the values are learned from. */
  readonly tally: SavedTally;
}

export function digestOf(valuation: Valuation, tally: Tally, wording: Wording): Values {
  const states = valuation.states.map((sights, state): ValuedState => {
    const move = valuation.policy(state)?.move;
    return {
      body: wording.state(featuresOf(sights[0])),
      value: valuation.valueOf(state),
      visits: sumBy(
        sights.flatMap((sight) => tally.from(sight)),
        ({ steps }) => steps,
      ),
      best: move && wording.advice(move, valuation.abstraction.traitsTested(move.kind)),
    };
  });
  const starts = new Set([...tally.starts].flatMap((sight) => valuation.stateOf(sight) ?? []));
  const routes = [...starts].map((start) => routeFrom(start, valuation)).filter(({ length }) => length > 0);
  return { states, routes: routes.sort((a, b) => a.length - b.length).slice(0, MOST_ROUTES), tally: tally.saved() };
}

/** Empty if it leads to no reward. */
function routeFrom(start: number, valuation: Valuation): number[] {
  const route = [start];
  for (;;) {
    const policy = valuation.policy(route.at(-1)!);
    if (!policy) return [];
    const onward = policy.next.map(({ state }) => state).filter((state) => !route.includes(state));
    const [next] = onward.sort((a, b) => valuation.valueOf(b) - valuation.valueOf(a));
    if (next === undefined || valuation.valueOf(next) <= valuation.valueOf(route.at(-1)!))
      return policy.reward > 0 ? route : [];
    route.push(next);
  }
}
