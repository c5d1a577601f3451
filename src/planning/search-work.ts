// Whether macros help: the work of the search that large tasks get, tried on small ones.
import { Budget } from '../logic/budget.js';
import { worthwhile } from './aims.js';
import { ground } from './ground/ground.js';
import { relevantPart } from './ground/task.js';
import { EFFORT } from './planner.js';
import { problemOf } from './problem.js';
import { greedy } from './search/greedy.js';
import { PackedSpace } from './search/packed.js';
import { Relaxation } from './search/relaxation.js';
import { Simulator } from './simulator.js';
import type { Macro, Situation } from './situation.js';

/** For any macros, the work of solving the task. Nothing, where its laws cannot be grounded, and so no macro is used. */
export function searchWork(
  simulator: Simulator,
  situation: Situation,
): ((macros: readonly Macro[]) => number) | undefined {
  const wanted = new Set(situation.goal.length > 0 ? [] : worthwhile(simulator.model.payoffs));
  const problem = problemOf(simulator, situation, wanted);
  const grounding = ground(problem, new Budget(EFFORT.quick));
  if (typeof grounding === 'string') return undefined;
  const task = relevantPart(grounding.task);
  return (macros) => {
    const budget = new Budget(EFFORT.quick / 10);
    greedy(new PackedSpace(task, { ...problem, macros }, budget), new Relaxation(task, budget), Infinity);
    return budget.spent;
  };
}
