/** Scrambles two 32-bit integers into one. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 0x3c6ef372, 0x297a2d39);
  hash = Math.imul(hash ^ (hash >>> 16), 0x45d9f3b);
  return hash ^ (hash >>> 15);
}

/** Of 32-bit integers, in 52 bits: enough to stand for them as a key. */
export function hashOf(row: ArrayLike<number>, seed = 0): number {
  let low = Math.imul(seed, 0x7feb352d) ^ 0x2545f491;
  let high = Math.imul(seed, 0x846ca68b) ^ 0x68e31da4;
  for (let i = 0; i < row.length; i++) {
    low = Math.imul(low ^ (low >>> 15) ^ row[i], 0x9e3779b1) + high;
    high = Math.imul(high ^ (high >>> 13) ^ low, 0x85ebca6b) + 1;
  }
  low = Math.imul(low ^ (low >>> 16), 0xc2b2ae35) ^ high;
  high = Math.imul(high ^ (high >>> 16), 0x27d4eb2f) + low;
  return (low >>> 6) * 2 ** 26 + (high >>> 6);
}

/** A 52-bit hash as two integers that `hashOf` can take. */
export function halvesOf(hash: number): [low: number, high: number] {
  return [hash % 2 ** 26, Math.floor(hash / 2 ** 26)];
}

export function textHash(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193) + 1;
  return hash | 0;
}
