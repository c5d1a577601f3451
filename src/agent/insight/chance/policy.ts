import { Budget } from '../../../logic/budget.js';
import type { Random } from '../../../logic/random.js';
import type { Law } from '../../../planning/model.js';
import { ProspectGraph, type Judge } from '../../../planning/prospect-graph.js';
import { Simulator } from '../../../planning/simulator.js';
import type { Atom, State } from '../../../planning/state.js';
import { Solution } from '../../../planning/values.js';
import type { Support } from '../../../theory/theory.js';

/** A safe detour of dozens of steps should beat a gamble, and dawdling should still cost something. */
const DISCOUNT = 0.995;
/** Listing this many takes about a third of a second. */
const MOST_OUTCOMES = 25_000;
const TOLERANCE = 1e-5;
const SOLVING = { discount: DISCOUNT, tolerance: TOLERANCE };

export interface Task {
  readonly start: State;
  readonly actions: readonly Atom[];
  readonly judge: Judge;
  /** It is charged for each outcome that is listed. */
  readonly effort: Budget;
}

/** The best action in every state that the laws can reach. */
export class Policy {
  private readonly solution: Solution;

  private constructor(
    private readonly simulator: Simulator,
    private readonly task: Task,
    private readonly graph: ProspectGraph,
  ) {
    this.solution = new Solution(graph.options, SOLVING);
  }

  /** Nothing, where the states are too many. */
  static of(simulator: Simulator, task: Task): Policy | undefined {
    const budget = new Budget(MOST_OUTCOMES);
    const graph = new ProspectGraph({
      actionsIn: () => task.actions,
      prospects: (state, action) => simulator.prospects(state, action),
      judge: task.judge,
      keyOf: ({ hash }) => hash,
    });
    const isComplete = graph.complete(task.start, budget);
    task.effort.spend(budget.spent);
    return isComplete ? new Policy(simulator, task, graph) : undefined;
  }

  covers(state: State): boolean {
    return this.graph.numbers.has(state.hash);
  }

  /** The actions, the best first, each with its expected return. */
  ranked(state: State): { action: Atom; value: number }[] {
    const worths = this.solution.worths(this.graph.numbers.get(state.hash)!);
    return this.task.actions.map((action, i) => ({ action, value: worths[i] })).sort((a, b) => b.value - a.value);
  }

  /** The share of the best return that it would lose, if the chances were others that the evidence allows as well. */
  regret(random: Random): number {
    const { model, language } = this.simulator;
    const rival = Policy.of(
      new Simulator({ ...model, laws: model.laws.map((law) => varied(law, random)) }, language),
      this.task,
    );
    if (!rival) return 0;
    const followed = [...rival.graph.numbers].map(([hash, number]) => {
      const own = this.graph.numbers.get(hash);
      const [best] = own === undefined ? rival.solution.best(number) : this.solution.best(own);
      return [rival.graph.options[number][best]];
    });
    const { values } = rival.solution;
    const scale = values.reduce((most, value) => Math.max(most, Math.abs(value)), TOLERANCE);
    return (values[0] - new Solution(followed, SOLVING).values[0]) / scale;
  }
}

/** The steps on record from which its chance was estimated. */
export function trialsOf({ right = 0, wrong = 0 }: Law & Partial<Support>): number {
  return right + wrong;
}

/** Its chance, off by about the standard error. */
function varied(law: Law, random: Random): Law {
  if (!law.chance) return law;
  const { probability } = law.chance;
  const trials = trialsOf(law) + 1;
  const drawn = probability + random.noise(Math.sqrt((probability * (1 - probability)) / trials) + 1 / trials);
  return { ...law, chance: { ...law.chance, probability: Math.min(1, Math.max(TOLERANCE, drawn)) } };
}
