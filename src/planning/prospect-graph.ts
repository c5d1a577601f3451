// The states that the laws can reach from one, as a graph for value iteration. It grows as it is asked.
import type { Budget } from '../logic/budget.js';
import { memo } from '../logic/collections.js';
import type { Prospect } from './outcomes.js';
import type { Atom, State } from './state.js';
import { optionFrom, type Option } from './values.js';

/** What a step is worth to whoever builds the graph, and whether anything follows it. */
export type Judge = (before: State, action: Atom, next: State) => { reward: number; ends: boolean };

export interface Rules {
  readonly actionsIn: (state: State) => readonly Atom[];
  readonly prospects: (state: State, action: Atom) => readonly Prospect[];
  readonly judge: Judge;
  /** Equal for states that are worth the same. */
  readonly keyOf: (state: State) => number;
}

export class ProspectGraph {
  /** The number of each state, by its key. */
  readonly numbers = new Map<number, number>();
  /** For each state that has been expanded, an option for each of its actions. */
  readonly options: (readonly Option[])[] = [];
  private readonly states: State[] = [];

  constructor(private readonly rules: Rules) {}

  numberOf(state: State): number {
    return memo(this.numbers, this.rules.keyOf(state), () => this.states.push(state) - 1);
  }

  /** The budget pays for each outcome. */
  optionOf(before: State, action: Atom, budget: Budget): Option {
    // Estimated chances may sum to a little over 1, which would make values grow without end, so they count as weights.
    return optionFrom(
      this.rules.prospects(before, action).map(({ state, probability }) => {
        budget.spend(1);
        const { reward, ends } = this.rules.judge(before, action, state);
        return { weight: probability, reward, state: ends ? undefined : this.numberOf(state) };
      }),
    );
  }

  expanded(number: number, budget: Budget): readonly Option[] {
    const state = this.states[number];
    return (this.options[number] ??= this.rules.actionsIn(state).map((action) => this.optionOf(state, action, budget)));
  }

  /** Expands every state that can be reached. False if the budget would not last. */
  complete(start: State, budget: Budget): boolean {
    const width = this.rules.actionsIn(start).length;
    for (let number = this.numberOf(start); number < this.states.length; number++) {
      if (budget.spent + (this.states.length - number) * width > budget.limit) return false;
      this.expanded(number, budget);
    }
    return true;
  }

  stateOf(number: number): State {
    return this.states[number];
  }
}
