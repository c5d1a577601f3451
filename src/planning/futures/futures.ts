// Many futures of one state, imagined side by side. A step is a list of shares from 0 to 1: the first picks a move, and
// the others set its numbers.
import { indices } from '../../logic/collections.js';
import { Symbols } from '../../logic/symbols.js';
import { substitute, type Literal } from '../../logic/term.js';
import type { Payoff } from '../model.js';
import { Simulator } from '../simulator.js';
import { atomOf, type State } from '../state.js';

/** An action whose numbers are still open. They are the variables `0`, `1` and so on. */
export interface Move {
  readonly call: Literal;
  readonly ranges: readonly (readonly [low: number, high: number])[];
}

export interface Setting {
  readonly simulator: Simulator;
  readonly state: State;
  readonly moves: readonly Move[];
  /** The payoffs, of the simulator's, to which `nearness` refers. */
  readonly wanted: readonly Payoff[];
  /** The futures that go side by side. */
  readonly count: number;
}

/** One number of a fact that changes, by its place among all that the fact has. */
export interface Gauge {
  readonly predicate: string;
  readonly place: number;
  readonly values: Float64Array;
}

/** Each column has a value for each future, which the last step gave it. */
export interface Futures {
  /** Of one step in one future, in gates. */
  readonly work: number;
  readonly rewards: Float64Array;
  /** Positive where the step ends the episode. */
  readonly ends: Float64Array;
  /** Positive where it brings a wanted payoff, and the lower the further it is from that. */
  readonly nearness: Float64Array;
  readonly gauges: readonly Gauge[];
  restart(): void;
  /** The same seed decides chances in the same way in every future. */
  step(shares: readonly Float64Array[], seed: number): void;
}

/** What a step of the simulator costs, in gates. */
const SIMULATED_WORK = 4000;

export function widthOf(moves: readonly Move[]): number {
  return 1 + Math.max(...moves.map(({ ranges }) => ranges.length));
}

export function moveAt(
  moves: readonly Move[],
  [which, ...shares]: readonly number[],
): { place: number; numbers: number[] } {
  const place = Math.min(moves.length - 1, Math.floor(which * moves.length));
  return { place, numbers: moves[place].ranges.map(([low, high], i) => low + shares[i] * (high - low)) };
}

/** For any laws, and slow. It tells no nearness. */
export function simulatedFutures({ simulator: real, state, moves, count }: Setting): Futures {
  // Imagined numbers have no end, so they go in a table of their own, which is dropped.
  const symbols = new Symbols(real.language.symbols);
  const simulator = new Simulator(real.model, real.language.over(symbols));
  const [rewards, ends, nearness] = indices(3).map(() => new Float64Array(count));
  const states = indices(count).map(() => state);
  return {
    work: SIMULATED_WORK,
    rewards,
    ends,
    nearness,
    gauges: [],
    restart() {
      states.fill(state);
      ends.fill(0);
    },
    step(shares, seed) {
      states.forEach((now, i) => {
        if (ends[i] > 0) return;
        const { place, numbers } = moveAt(
          moves,
          shares.map((column) => column[i]),
        );
        const action = atomOf(
          substitute(moves[place].call, (name) => numbers[Number(name)]),
          symbols,
        );
        states[i] = simulator.drawn(now, action, seed);
        const payoff = simulator.reward(now, action, states[i]);
        [rewards[i], ends[i]] = [payoff.reward, Number(payoff.ends || states[i].hasOutgrown(state, 1))];
      });
    },
  };
}
