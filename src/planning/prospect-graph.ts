// Every state that the laws can reach from one, as a graph for value iteration.
import type { Budget } from '../logic/budget.js';
import { memo } from '../logic/collections.js';
import type { Simulator } from './simulator.js';
import type { Atom, State } from './state.js';
import { optionFrom, type Option } from './values.js';

/** What a step is worth to whoever builds the graph, and whether anything follows it. */
export type Judge = (before: State, action: Atom, next: State) => { reward: number; ends: boolean };

export interface ProspectGraph {
  /** The number of each state, by its hash. The start is 0. */
  readonly numbers: ReadonlyMap<number, number>;
  /** For each state, an option for each action, in the order given. */
  readonly options: readonly (readonly Option[])[];
}

/** Nothing, if the budget, which pays for each outcome, runs out. */
export function prospectGraph(
  simulator: Simulator,
  start: State,
  { actions, judge, budget }: { actions: readonly Atom[]; judge: Judge; budget: Budget },
): ProspectGraph | undefined {
  const states = [start];
  const numbers = new Map([[start.hash, 0]]);
  const numberOf = (state: State): number => memo(numbers, state.hash, () => states.push(state) - 1);
  // Estimated chances may sum to a little over 1, which would make values grow without end, so they count as weights.
  const optionOf = (before: State, action: Atom): Option =>
    optionFrom(
      simulator.prospects(before, action).map(({ state, probability }) => {
        budget.spend(1);
        const { reward, ends } = judge(before, action, state);
        return { weight: probability, reward, state: ends ? undefined : numberOf(state) };
      }),
    );
  const options: Option[][] = [];
  for (const state of states) {
    if (budget.spent + (states.length - options.length) * actions.length > budget.limit) return undefined;
    options.push(actions.map((action) => optionOf(state, action)));
  }
  return { numbers, options };
}
