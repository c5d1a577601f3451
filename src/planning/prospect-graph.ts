// The states that the laws can reach from one, as a graph for value iteration. It grows as it is asked.
import type { Budget } from '../logic/budget.js';
import { addNew, memo } from '../logic/collections.js';
import { sumBy } from '../logic/sums.js';
import type { Prospect } from './simulator.js';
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

  /**
   * What each option is worth over as many steps as the budget lets it list in full, up to `most`. It also tells the
   * greatest reward of a step on the way.
   */
  worthsWithin(
    options: readonly Option[],
    { discount, most }: { discount: number; most: { steps: number; states: number } },
    budget: Budget,
  ): { worths: number[]; steps: number; bestReward: number } {
    const [seen, layers] = [new Set<number>(), [] as number[][]];
    const beyond = (some: readonly Option[]): number[] =>
      some.flatMap(({ next }) => next.flatMap(({ state }) => (addNew(seen, state) ? state : [])));
    for (let layer = beyond(options); layers.length < most.steps - 1 && seen.size <= most.states;) {
      const isListed = layer.every(
        (number) => this.options[number] ?? (!budget.exhausted && this.expanded(number, budget)),
      );
      if (!isListed) break;
      layers.push(layer);
      layer = beyond(layer.flatMap((number) => this.options[number]));
    }
    let values = new Float64Array(this.states.length);
    const worth = ({ reward, next }: Option): number =>
      reward + discount * sumBy(next, ({ probability, state }) => probability * values[state]);
    // With so many steps left, only the states that can be reached in the others count.
    for (let reach = layers.length; reach > 0; reach--) {
      const earlier = new Float64Array(values.length);
      for (const number of layers.slice(0, reach).flat())
        earlier[number] = this.options[number].length > 0 ? Math.max(...this.options[number].map(worth)) : 0;
      values = earlier;
    }
    const all = [...options, ...layers.flat().flatMap((number) => this.options[number])];
    return {
      worths: options.map(worth),
      steps: layers.length + 1,
      bestReward: all.reduce((best, { reward }) => Math.max(best, reward), -Infinity),
    };
  }
}
