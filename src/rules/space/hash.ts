import { mix } from '../../logic/hash.js';
import { widthOf, type Atom, type Rule } from './rule.js';

/** Joins two hashes into 53 bits, at which a million keys collide once in 20,000 searches. */
export function wideHash(high: number, low: number): number {
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

/** Rounds of colour refinement. Three tell apart the shapes that short bodies have. */
const ROUNDS = 3;
const colours = new Int32Array(32);
const refined = new Int32Array(32);

/** Equal for bodies that differ only in their order and in the numbering of variables that are not the head's. */
export function bodyHash(body: readonly Atom[], arity: number): number {
  const width = widthOf(body, arity);
  for (let i = 0; i < width; i++) refined[i] = 0;
  let high = 0;
  let low = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0; i < width; i++) colours[i] = i < arity ? i + 1 : refined[i];
    for (let a = 0; a < body.length; a++) {
      const { mode, args } = body[a];
      let hash = mode.predicate.id * 2 + (mode.negated ? 1 : 0);
      for (let i = 0; i < args.length; i++) hash = mix(hash, args[i] < 0 ? args[i] : colours[args[i]]);
      for (let i = 0; i < args.length; i++) if (args[i] >= arity) refined[args[i]] += Math.imul(hash, 2 * i + 3);
      high = (high + Math.imul(hash, hash | 1)) | 0;
      low = (low + hash) | 0;
    }
  }
  return wideHash(high, low);
}

/** Equal for programs that differ only in the order of their clauses, or as `bodyHash` allows. */
export function programHash(rules: readonly Rule[]): number {
  let [high, low] = [0, 0];
  for (const { head, body } of rules) {
    // A body's hash is a sum over its atoms. Unless it is mixed, moving an atom to another clause would change nothing.
    const hash = bodyHash(body, head.arity);
    const mixed = mix(mix(hash | 0, head.id), Math.floor(hash / 0x1_0000_0000));
    high = (high + mixed) | 0;
    low = (low + mix(hash | 0, mixed)) | 0;
  }
  return wideHash(high, low);
}
