// Many futures of one state, imagined side by side. A step is a list of shares from 0 to 1: the first picks a move, and
// the others set its numbers.
import type { Literal } from '../../logic/term.js';
import type { Payoff } from '../model.js';
import type { Simulator } from '../simulator.js';
import type { State } from '../state.js';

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
