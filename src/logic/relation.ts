import { indices } from './collections.js';
import { bitsIn, fullMask } from './mask.js';

/** Ends a chain of rows. */
export const NO_ROW = -1;
/** What a lookup that computes its rows gives for a call that threw or did not end. */
export const FAULT = -2;

/** Finds the rows that agree with a key on some columns: `for (r = first(...); r >= 0; r = next[r])`. */
export interface Lookup {
  /** Row `r` holds column `c` at `r * arity + c`. */
  readonly data: readonly number[];
  readonly next: readonly number[];
  /** The key's value for the i-th bound column is `values[offset + places[i]]`. */
  first(values: ArrayLike<number>, offset: number, places: readonly number[]): number;
}

/** Rows of symbols, indexed on demand for each set of bound columns. */
export class Relation {
  readonly data: number[] = [];
  size = 0;
  private indexes: Map<number, Index> | undefined;

  constructor(readonly arity: number) {}

  add(row: ArrayLike<number>): void {
    for (let i = 0; i < this.arity; i++) this.data.push(row[i]);
    this.size++;
    if (this.indexes) for (const index of this.indexes.values()) index.insert(this.size - 1);
  }

  row(index: number): number[] {
    return this.data.slice(index * this.arity, (index + 1) * this.arity);
  }

  has(row: readonly number[]): boolean {
    return this.index(fullMask(this.arity)).first(row, 0, indices(this.arity)) !== NO_ROW;
  }

  /** Rows come in the order in which they were added. */
  index(mask: number): Lookup {
    let index = (this.indexes ??= new Map()).get(mask);
    if (!index) this.indexes.set(mask, (index = new Index(this, bitsIn(mask))));
    return index;
  }
}

/** An open-addressed hash table from a key to its first row. Rows of one key are chained through `next`. */
class Index implements Lookup {
  readonly data: readonly number[];
  readonly next: number[] = [];
  private readonly arity: number;
  private firsts = new Int32Array(8).fill(NO_ROW);
  private lasts = new Int32Array(8);
  private keys = 0;

  constructor(
    relation: Relation,
    private readonly columns: readonly number[],
  ) {
    this.data = relation.data;
    this.arity = relation.arity;
    for (let row = 0; row < relation.size; row++) this.insert(row);
  }

  first(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    return this.firsts[this.slotOf(values, offset, places)];
  }

  insert(row: number): void {
    const slot = this.slotOf(this.data, row * this.arity, this.columns);
    this.next.push(NO_ROW);
    if (this.firsts[slot] === NO_ROW) {
      this.firsts[slot] = row;
      this.keys++;
    } else this.next[this.lasts[slot]] = row;
    this.lasts[slot] = row;
    if (this.keys * 2 > this.firsts.length) this.grow();
  }

  private slotOf(values: ArrayLike<number>, offset: number, places: readonly number[]): number {
    const { columns, data, firsts, arity } = this;
    let hash = 0;
    for (let i = 0; i < columns.length; i++) hash = Math.imul(hash ^ values[offset + places[i]], 0x9e3779b1) + 1;
    const mask = firsts.length - 1;
    probe: for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const row = firsts[slot];
      if (row === NO_ROW) return slot;
      for (let i = 0; i < columns.length; i++) {
        if (data[row * arity + columns[i]] !== values[offset + places[i]]) continue probe;
      }
      return slot;
    }
  }

  private grow(): void {
    const { firsts, lasts } = this;
    this.firsts = new Int32Array(firsts.length * 4).fill(NO_ROW);
    this.lasts = new Int32Array(firsts.length * 4);
    for (let old = 0; old < firsts.length; old++) {
      if (firsts[old] === NO_ROW) continue;
      const slot = this.slotOf(this.data, firsts[old] * this.arity, this.columns);
      this.firsts[slot] = firsts[old];
      this.lasts[slot] = lasts[old];
    }
  }
}
