// The worth of each move, by value iteration over abstract states.
import { grouped, memo } from '../../../logic/collections.js';
import { solve, worth, type Option } from '../../../planning/values.js';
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
  private readonly values: Float64Array;
  private readonly made = new Map<readonly Transition[], Option>();
  private readonly worths = new WeakMap<Sight, number[]>();

  constructor(
    transitions: readonly Transition[],
    readonly abstraction: Abstraction,
  ) {
    const sights = [...transitions.map(({ from }) => from), ...sightsIn(transitions.filter(({ ends }) => !ends))];
    const groups = [...grouped(new Set(sights), (sight) => abstraction.stateOf(sight))].sort(([a], [b]) =>
      a < b ? -1 : 1,
    );
    this.states = groups.map(([, alike]) => alike);
    this.numbers = new Map(groups.map(([key], number) => [key, number]));
    this.options = this.states.map((alike) => {
      const offers = alike.flatMap((sight) => sight.moves.map((move) => ({ sight, move })));
      const distinct = grouped(offers, ({ move }) => keyOfMove(abstraction.plain(move)));
      return [...distinct.values()].flatMap(([{ sight, move }]) => {
        const option = this.optionOf(sight, move);
        return option ? [{ ...option, move }] : [];
      });
    });
    this.values = solve(this.options, { discount: DISCOUNT });
  }

  /** The best option in a state. */
  policy(state: number): (Option & { readonly move: Move }) | undefined {
    const worthOf = (option: Option): number => worth(option, this.values, DISCOUNT);
    return this.options[state].toSorted((a, b) => worthOf(b) - worthOf(a))[0];
  }

  /** Counted from 0. Nothing for a state that the agent has not been in. */
  stateOf(sight: Sight): number | undefined {
    return this.numbers.get(this.abstraction.stateOf(sight));
  }

  valueOf(state: number): number {
    return this.values[state];
  }

  /** The places among the sight's moves of those that are worth most. */
  best(sight: Sight): number[] {
    const worths = this.worthsIn(sight);
    const most = Math.max(...worths);
    return worths.flatMap((each, place) => (each >= most - TOLERANCE ? [place] : []));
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
    const worthOf = (option?: Option): number => (option ? worth(option, this.values, DISCOUNT) : -Infinity);
    return memo(this.worths, sight, () => sight.moves.map((move) => worthOf(this.optionOf(sight, move))));
  }

  private optionOf(sight: Sight, move: Move): Option | undefined {
    const precedents = this.abstraction.precedents(sight, move);
    if (precedents.length === 0) return undefined;
    return memo(this.made, precedents, () => optionFrom(precedents, (next) => this.stateOf(next)));
  }
}

/** A transition that leads to no numbered state counts as an ending. */
export function optionFrom(transitions: readonly Transition[], numberOf: (sight: Sight) => number | undefined): Option {
  const outcomes = [...grouped(transitions, ({ ends, to }) => (ends ? undefined : numberOf(to)))].map(
    ([state, some]) => {
      const weight = some.reduce((sum, each) => sum + weightOf(each), 0);
      const reward = some.reduce((sum, each) => sum + weightOf(each) * each.reward, 0) / weight;
      return { state, reward, weight: weight + PRIOR };
    },
  );
  const total = outcomes.reduce((sum, { weight }) => sum + weight, 0);
  return {
    reward: outcomes.reduce((sum, { weight, reward }) => sum + (weight * reward) / total, 0),
    next: outcomes.flatMap(({ state, weight }) =>
      state === undefined ? [] : [{ state, probability: weight / total }],
    ),
  };
}

/** Repeats within an episode may all have one hidden cause, or none. This is midway between the two counts. */
function weightOf({ steps, episodes }: Transition): number {
  return Math.sqrt(steps * episodes);
}
