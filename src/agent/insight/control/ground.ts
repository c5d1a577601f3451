// The ground that the record covers: for each number of each predicate, the least and the most that it has been.
import type { Symbols } from '../../../logic/symbols.js';
import { extent } from '../../../numeric/statistics.js';
import type { Gauge } from '../../../planning/futures/futures.js';
import type { State } from '../../../planning/state.js';
import { amountIn, type Quantity } from '../../../theory/quantities/quantity.js';

/** By `name/arity`. */
export type Ranges = Readonly<Record<string, readonly (readonly [low: number, high: number])[]>>;

/** A number of imagined futures, and the middle and half the width of its range. */
export interface Bearing {
  readonly values: Float64Array;
  readonly middle: number;
  readonly reach: number;
}

export class Ground {
  private readonly known: Map<string, Ranges[string]>;

  constructor(ranges: Ranges = {}) {
    this.known = new Map(Object.entries(ranges));
  }

  get ranges(): Ranges {
    return Object.fromEntries(this.known);
  }

  cover(state: State, quantities: readonly Quantity[], symbols: Symbols): void {
    for (const { predicate } of quantities) {
      for (const row of state.facts(predicate).rows) {
        const ranges = this.known.get(predicate) ?? [];
        const numbers = row.flatMap((symbol) => amountIn(symbol, symbols));
        if (numbers.every((value, i) => value >= ranges[i]?.[0] && value <= ranges[i][1])) continue;
        this.known.set(
          predicate,
          numbers.map((value, i) => extent([value, ...(ranges[i] ?? [])])),
        );
      }
    }
  }

  /** Of those numbers that have varied. */
  bearingsOf(gauges: readonly Gauge[]): Bearing[] {
    return gauges.flatMap(({ predicate, place, values }) => {
      const [low, high] = this.known.get(predicate)?.[place] ?? [0, 0];
      return low < high ? { values, middle: (low + high) / 2, reach: (high - low) / 2 } : [];
    });
  }
}
