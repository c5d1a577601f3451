// The worth of each move, by value iteration over abstract states.
import { ascending, distinctBy, grouped, memo, placesOfMost } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import { optionFrom, Solution, type Option } from '../../../planning/values.js';
import type { Abstraction } from './abstraction.js';
import { sightsIn, type Transition } from './tally.js';
import { keyOfMove, type Move, type Sight } from './sights.js';

/** Near enough to 1 for a goal some dozens of steps away, and far enough that a small reward is not farmed for ever. */
const DISCOUNT = 0.95;
/** Added to the count of each outcome that was seen. The agent's own route decides much of how often it meets each. */
const PRIOR = 3;
/** Of a step. Places that look alike blur values by about this much. */
const SLACK = 0.35;
/** Values closer than this are tied. */
const TOLERANCE = 1e-6;

export class Valuation {
  /** The sights of each state in which the agent has had to act. */
  readonly states: readonly (readonly Sight[])[];
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly options: readonly (readonly (Option & { readonly move: Move })[])[];
  private readonly solution: Solution;
  private readonly made = new Map<readonly Transition[], Option>();
  private readonly worths = new WeakMap<Sight, number[]>();

  constructor(
    transitions: readonly Transition[],
    readonly abstraction: Abstraction,
  ) {
    const sights = [...transitions.map(({ from }) => from), ...sightsIn(transitions.filter(({ ends }) => !ends))];
    const groups = [...grouped(new Set(sights), (sight) => abstraction.stateOf(sight))].sort(([a], [b]) =>
      ascending(a, b),
    );
    this.states = groups.map(([, alike]) => alike);
    this.numbers = new Map(groups.map(([key], number) => [key, number]));
    this.options = this.states.map((alike) => {
      const offers = alike.flatMap((sight) => sight.moves.map((move) => ({ sight, move })));
      const distinct = distinctBy(offers, ({ move }) => keyOfMove(abstraction.plain(move)));
      return distinct.flatMap(({ sight, move }) => {
        const option = this.optionOf(sight, move);
        return option ? [{ ...option, move }] : [];
      });
    });
    this.solution = new Solution(this.options, { discount: DISCOUNT });
  }

  /** The best option in a state. */
  policy(state: number): (Option & { readonly move: Move }) | undefined {
    return this.options[state][this.solution.best(state)[0]];
  }

  /** Counted from 0. Nothing for a state that the agent has not been in. */
  stateOf(sight: Sight): number | undefined {
    return this.numbers.get(this.abstraction.stateOf(sight));
  }

  valueOf(state: number): number {
    return this.solution.values[state];
  }

  /** The places among the sight's moves of those that are worth most. */
  best(sight: Sight): number[] {
    return placesOfMost(this.worthsIn(sight), TOLERANCE);
  }

  /** Whether the other's best moves are, by these values, about as good as any. */
  approves(other: Valuation): boolean {
    return this.states.flat().every((sight) => {
      const worths = this.worthsIn(sight);
      const most = Math.max(...worths);
      const wastedStep = (1 - DISCOUNT) * Math.abs(most);
      return other.best(sight).every((place) => !(most - worths[place] > SLACK * wastedStep + TOLERANCE));
    });
  }

  private worthsIn(sight: Sight): number[] {
    const worthOf = (option?: Option): number => (option ? this.solution.worth(option) : -Infinity);
    return memo(this.worths, sight, () => sight.moves.map((move) => worthOf(this.optionOf(sight, move))));
  }

  private optionOf(sight: Sight, move: Move): Option | undefined {
    const precedents = this.abstraction.precedents(sight, move);
    if (precedents.length === 0) return undefined;
    return memo(this.made, precedents, () => optionOver(precedents, (next) => this.stateOf(next)));
  }
}

/** A transition that leads to no numbered state counts as an ending. */
export function optionOver(transitions: readonly Transition[], numberOf: (sight: Sight) => number | undefined): Option {
  const byState = grouped(transitions, ({ ends, to }) => (ends ? undefined : numberOf(to)));
  return optionFrom(
    [...byState].map(([state, some]) => {
      const weight = sumBy(some, weightOf);
      return { state, reward: sumBy(some, (each) => weightOf(each) * each.reward) / weight, weight: weight + PRIOR };
    }),
  );
}

/** Repeats within an episode may all have one hidden cause, or none. This is midway between the two counts. */
function weightOf({ steps, episodes }: Transition): number {
  return Math.sqrt(steps * episodes);
}
