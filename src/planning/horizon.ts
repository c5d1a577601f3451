// What could be made true from a situation, roughly how soon, and what beside what. It is an estimate, from one
// grounding, for choosing among very many things to plan for.
import type { Budget } from '../logic/budget.js';
import { ground } from './ground/ground.js';
import { affirmed } from './ground/task.js';
import { problemOf } from './problem.js';
import { Mutexes } from './search/mutexes.js';
import { PackedSpace } from './search/packed.js';
import { Relaxation } from './search/relaxation.js';
import type { Simulator } from './simulator.js';
import type { Situation } from './situation.js';
import type { Atom, State } from './state.js';

export interface Horizon {
  readonly reachable: State;
  /** For a fact of `reachable`. */
  steps(fact: Atom): number;
  areCompatible(a: Atom, b: Atom): boolean;
}

/** Undefined where the laws cannot be grounded within the budget. */
export function horizonOf(simulator: Simulator, { state, choices }: Situation, budget: Budget): Horizon | undefined {
  const everything = [...simulator.language.stored].map((predicate) => ({ predicate, row: [] }));
  const problem = { ...problemOf(simulator, { state, choices, goal: everything }, new Set(), []), goal: [] };
  const grounding = ground(problem, budget);
  if (typeof grounding === 'string') return undefined;
  const { task, reachable, propositions } = grounding;
  const goal = Array.from({ length: task.size }, (_, proposition) => affirmed(proposition));
  const space = new PackedSpace(task, problem, budget);
  const [relaxation, mutexes] = [new Relaxation({ ...task, goal }, budget), new Mutexes(space)];
  relaxation.explore(space.start, goal);
  return {
    reachable,
    steps: (fact) => propositions.numbersOf([fact]).reduce((_, own) => relaxation.costOf(affirmed(own)), 0),
    areCompatible(a, b) {
      const [first, second] = propositions.numbersOf([a, b]);
      return second === undefined || !mutexes.clash(affirmed(first), second);
    },
  };
}
