// Sets of small whole numbers, in 32-bit words.
import { ones } from './mask.js';

/** A plain array, since a typed one takes ten times longer to make. */
export type Bits = number[];

type Words = Bits | Int32Array;

export function bitsWhere(size: number, isMember: (index: number) => boolean): Bits {
  const bits: Bits = [];
  for (let i = 0; i < size; i++) {
    if (i % 32 === 0) bits.push(0);
    if (isMember(i)) bits[i >>> 5] |= 1 << i;
  }
  return bits;
}

export const holds = (bits: Words, index: number): boolean => ((bits[index >>> 5] >>> index) & 1) === 1;

export function include(bits: Words, index: number): void {
  bits[index >>> 5] |= 1 << index;
}

export function exclude(bits: Words, index: number): void {
  bits[index >>> 5] &= ~(1 << index);
}

/** The size of the intersection, within a range of words. */
export function shared(a: Bits, b: Bits, from: number, to: number): number {
  let count = 0;
  for (let i = from; i < to; i++) count += ones(a[i] & b[i]);
  return count;
}

/** Whether `b` has all that `a` has, within a range of words. */
export function within(a: Bits, b: Bits, from: number, to: number): boolean {
  for (let i = from; i < to; i++) if (a[i] & ~b[i]) return false;
  return true;
}

export function intersection(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] &= b[i];
  return result;
}

export function union(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] |= b[i];
  return result;
}

export function difference(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] &= ~b[i];
  return result;
}

export function membersOf(bits: Words, words = bits.length): number[] {
  const members: number[] = [];
  for (let i = 0; i < words; i++) {
    for (let word = bits[i]; word !== 0; word &= word - 1) members.push(i * 32 + 31 - Math.clz32(word & -word));
  }
  return members;
}

/** An intersection by its words that are not empty, to be counted against many sets. */
export class Sparse {
  private readonly places: number[] = [];
  private readonly words: number[] = [];

  constructor(a: Bits, b: Bits) {
    for (let i = 0; i < a.length; i++) {
      if ((a[i] & b[i]) === 0) continue;
      this.places.push(i);
      this.words.push(a[i] & b[i]);
    }
  }

  countIn(bits: Bits): number {
    const { places, words } = this;
    let count = 0;
    for (let i = 0; i < places.length; i++) count += ones(words[i] & bits[places[i]]);
    return count;
  }
}
