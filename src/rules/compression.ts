// What a program says about the labels, set against its own length. A long enough program fits any labels.
import { sequenceBits } from '../logic/bits.js';
import { sumBy } from '../logic/sums.js';
import type { Verdict } from './referee.js';

/** About what it takes to name a literal. */
export const BITS_PER_LITERAL = 12;

/** By how many bits the labels are shorter, given what the program covers. */
export function savedBits({ mistakes }: Verdict): number {
  return sumBy(
    mistakes,
    ([{ positives, negatives }, { missed, covered }]) =>
      sequenceBits(positives.size, negatives.size) -
      sequenceBits(positives.size - missed.length, covered.length) -
      sequenceBits(missed.length, negatives.size - covered.length),
  );
}

/** Whether the program saves more than it takes, which none does on random labels. */
export function compresses(verdict: Verdict): boolean {
  return BITS_PER_LITERAL * verdict.size < savedBits(verdict);
}
