import type { Atom } from './rule.js';

export function mix(a: number, b: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x85ebca6b) + Math.imul(b + 0x9e3779b9, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 13), 0x27d4eb2f);
  return hash ^ (hash >>> 16);
}

/** Joins two hashes into 53 bits, at which a million keys collide once in 20,000 searches. */
export function wide(high: number, low: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Rounds of colour refinement. Three tell apart the shapes that short bodies have. */
const ROUNDS = 3;
const colours = new Int32Array(32);
const refined = new Int32Array(32);

/** Equal for bodies that differ only in their order and in the numbering of variables that are not the head's. */
export function bodyHash(body: readonly Atom[], arity: number): number {
  for (let i = 0; i < 32; i++) colours[i] = i < arity ? i + 1 : 0;
  let high = 0;
  let low = 0;
  for (let round = 0; round < ROUNDS; round++) {
    refined.fill(0);
    for (const { mode, args } of body) {
      let hash = mode.predicate.id * 2 + (mode.negated ? 1 : 0);
      for (const arg of args) hash = mix(hash, arg < 0 ? arg : colours[arg]);
      for (let i = 0; i < args.length; i++) if (args[i] >= arity) refined[args[i]] += mix(hash, i);
      high = (high + mix(hash, round)) | 0;
      low = (low + hash) | 0;
    }
    for (let i = arity; i < 32; i++) colours[i] = refined[i];
  }
  return wide(high, low);
}
