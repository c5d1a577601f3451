// Sets of numbers below 32, each in one integer.

export const has = (mask: number, bit: number): boolean => ((mask >>> bit) & 1) === 1;

export const fullMask = (count: number): number => (1 << count) - 1;

export function maskOf<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  return items.reduce((mask: number, item, i) => (test(item, i) ? mask | (1 << i) : mask), 0);
}

/** The members, in order. */
export function bitsIn(mask: number): number[] {
  const bits: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) bits.push(31 - Math.clz32(rest & -rest));
  return bits;
}

/** How many members it has. */
export function ones(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
