import { mix } from '../logic/hash.js';

/** Numbers pairs of 32-bit integers in the order in which they are met. Several times faster than a `Map`. */
export class PairTable {
  readonly first: number[] = [];
  readonly second: number[] = [];
  /** Open addressing. A slot holds a pair's number plus one, or 0. */
  private slots = new Int32Array(256);

  get size(): number {
    return this.first.length;
  }

  /** The pair's number, or -1. */
  find(a: number, b: number): number {
    return this.slots[this.slotOf(a, b)] - 1;
  }

  add(a: number, b: number): number {
    const slot = this.slotOf(a, b);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.second.push(b);
    this.slots[slot] = this.first.push(a);
    if (this.size * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (let id = 0; id < this.size; id++) this.slots[this.slotOf(this.first[id], this.second[id])] = id + 1;
    }
    return this.size - 1;
  }

  private slotOf(a: number, b: number): number {
    const { slots, first, second } = this;
    const mask = slots.length - 1;
    let slot = mix(a, b) & mask;
    for (let id; (id = slots[slot] - 1) >= 0 && (first[id] !== a || second[id] !== b);) slot = (slot + 1) & mask;
    return slot;
  }
}

/** Items in order of key. Those with key `k` lie from `start[k]` up to `start[k + 1]`. */
export interface Buckets {
  readonly items: Int32Array;
  readonly start: Int32Array;
}

/** A stable counting sort of `items`, by default every index of `keys`. An item with a negative key is left out. */
export function bucketSort(keys: Int32Array, keyCount: number, items?: Int32Array): Buckets {
  const count = (items ?? keys).length;
  const start = new Int32Array(keyCount + 2);
  for (let i = 0; i < count; i++) {
    const key = keys[items ? items[i] : i];
    if (key >= 0) start[key + 2]++;
  }
  for (let key = 2; key < start.length; key++) start[key] += start[key - 1];
  const sorted = new Int32Array(start[keyCount + 1]);
  for (let i = 0; i < count; i++) {
    const item = items ? items[i] : i;
    if (keys[item] >= 0) sorted[start[keys[item] + 1]++] = item;
  }
  return { items: sorted, start };
}

/** The values at these indices. */
export function gather(values: Int32Array, indices: Int32Array): Int32Array {
  const gathered = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) gathered[i] = values[indices[i]];
  return gathered;
}

/** A list of integers that grows. */
export class RowWriter {
  private data: Int32Array;
  size = 0;

  constructor(expected: number) {
    this.data = new Int32Array(expected);
  }

  get rows(): Int32Array {
    return this.data.subarray(0, this.size);
  }

  /** Copies a row, and leaves room to append to it. */
  copy(source: Int32Array, start: number, width: number): void {
    if (this.size + width >= this.data.length) {
      const larger = new Int32Array(2 * (this.data.length + width));
      larger.set(this.data);
      this.data = larger;
    }
    for (let i = 0; i < width; i++) this.data[this.size++] = source[start + i];
  }

  append(value: number): void {
    this.data[this.size++] = value;
  }
}

export function concatenate(first: Int32Array, second: ArrayLike<number>): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
