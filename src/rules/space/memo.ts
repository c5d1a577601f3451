import { memo } from '../../logic/collections.js';
import { bitsIn, fullMask } from '../../logic/mask.js';
import { FAULT, NO_ROW, Relation, type Lookup } from '../../logic/relation.js';

/** Numbers the distinct keys of calls, from 0. */
class CallIds {
  private readonly keys: Relation;
  private readonly index: Lookup;

  constructor(width: number) {
    this.keys = new Relation(width);
    this.index = this.keys.index(fullMask(width));
  }

  idOf(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    const id = this.index.first(values, offset, places);
    if (id !== NO_ROW) return id;
    this.keys.add(places.map((place) => values[offset + place]));
    return this.keys.size - 1;
  }
}

/** A lookup whose rows are computed as they are asked for. */
export abstract class Derived implements Lookup {
  readonly data: number[] = [];
  readonly next: number[] = [];
  protected readonly columns: readonly number[];
  private ids: CallIds | undefined;

  constructor(
    protected readonly arity: number,
    mask: number,
  ) {
    this.columns = bitsIn(mask);
  }

  protected get calls(): CallIds {
    return (this.ids ??= new CallIds(this.columns.length));
  }

  abstract first(values: ArrayLike<number>, offset: number, places: readonly number[]): number;

  /** Stores a row, chained after `previous`. */
  protected append(values: readonly number[], offset: number, previous: number): number {
    for (let i = 0; i < this.arity; i++) this.data.push(values[offset + i]);
    if (previous >= 0) this.next[previous] = this.next.length;
    return this.next.push(NO_ROW) - 1;
  }
}

/** Takes symbols, with -1 for an unbound argument. Gives the answers, or undefined for a fault. */
export type Solver = (call: readonly number[], mask: number) => readonly (readonly number[])[] | undefined;

class Memo extends Derived {
  private readonly firsts: (number | undefined)[] = [];

  constructor(
    arity: number,
    private readonly mask: number,
    private readonly solve: Solver,
  ) {
    super(arity, mask);
  }

  first(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    const id = this.calls.idOf(values, offset, places);
    const known = this.firsts[id];
    if (known !== undefined) return known;
    const call: number[] = Array(this.arity).fill(-1);
    for (const [i, column] of this.columns.entries()) call[column] = values[offset + places[i]];
    const rows = this.solve(call, this.mask);
    const first = !rows ? FAULT : rows.length > 0 ? this.next.length : NO_ROW;
    rows?.reduce((previous: number, row) => this.append(row, 0, previous), NO_ROW);
    return (this.firsts[id] = first);
  }
}

/** A predicate's `lookup` that solves each distinct call once. */
export function memoised(arity: number, solve: Solver): (mask: number) => Lookup {
  const memos = new Map<number, Memo>();
  return (mask) => memo(memos, mask, () => new Memo(arity, mask, solve));
}

/**
 * A predicate's `lookup` that solves once for each value of its inputs, whatever else a call binds, and keeps the
 * answers as a table. For a recursive relation on small data, that is far less work than a proof for each pair.
 */
export function tabulated(arity: number, inputs: number, solve: Solver): (mask: number) => Lookup {
  const table = new Relation(arity);
  const store: Solver = (call, mask) => {
    const rows = solve(call, mask);
    for (const row of rows ?? []) table.add(row);
    return rows && [];
  };
  const filled = new Memo(arity, inputs, store);
  const others = memoised(arity, solve);
  return (mask) => {
    if (inputs & ~mask) return others(mask);
    const index = table.index(mask);
    const keyed = bitsIn(mask).map((column) => (inputs >> column) & 1);
    let [lastPlaces, keyPlaces]: (readonly number[])[] = [];
    return {
      data: index.data,
      next: index.next,
      first(values, offset, places) {
        if (places !== lastPlaces) [lastPlaces, keyPlaces] = [places, places.filter((_, i) => keyed[i])];
        return filled.first(values, offset, keyPlaces) === FAULT ? FAULT : index.first(values, offset, places);
      },
    };
  };
}
