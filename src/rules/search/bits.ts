import { mix, wide } from '../space/hash.js';

/** A set of a sample's examples. The positives fill whole words at the start, and the negatives follow.
 * A plain array of 32-bit words, since a typed one takes ten times longer to make.
 */
export type Bits = number[];

export function ones(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export const holds = (bits: Bits, index: number): boolean => ((bits[index >>> 5] >>> index) & 1) === 1;

export function include(bits: Bits, index: number): void {
  bits[index >>> 5] |= 1 << index;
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

export function difference(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let i = 0; i < a.length; i++) result[i] &= ~b[i];
  return result;
}

export function membersOf(bits: Bits, words = bits.length): number[] {
  const members: number[] = [];
  for (let i = 0; i < words; i++) {
    for (let word = bits[i]; word !== 0; word &= word - 1) members.push(i * 32 + 31 - Math.clz32(word & -word));
  }
  return members;
}

export function hashOf(bits: Bits, seed = 0): number {
  let high = seed;
  let low = ~seed;
  for (let i = 0; i < bits.length; i++) {
    high = mix(high, bits[i]);
    low = (Math.imul(low, 31) + high) | 0;
  }
  return wide(high, low);
}
