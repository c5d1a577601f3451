import { increment } from '../../../logic/collections.js';
import { isCentral, type Circumstance } from './circumstances.js';

/** An action that has failed in so many ways is tried for new pairs of circumstances only when nothing else is left. */
export const MOST_PAIRED_TRIES = 40;
/** Combinations have no end, and the cost of a step must not grow. */
const MOST_COMBINATIONS = 200;

/** The tries on one kind of occasion. */
export class Tries {
  count = 0;
  /** The first few states and arguments in which it was tried. */
  readonly places = new Set<number>();
  readonly seen = new Map<Circumstance, number>();
  /** The closed circumstances of each try. */
  readonly closedSets: Set<Circumstance>[] = [];
  /** The plain circumstances of each near miss. */
  readonly failures: Set<Circumstance>[] = [];
  constant: Circumstance[] = [];

  /** For each circumstance, a bit for each try in which it held. */
  private readonly occurrences = new Map<Circumstance, bigint>();
  private readonly combinations = new Map<number, number>();

  constructor(private readonly needed: number) {}

  add(found: readonly Circumstance[]): void {
    for (const each of found)
      this.occurrences.set(each, (this.occurrences.get(each) ?? 0n) | (1n << BigInt(this.count)));
    this.count++;
    increment(this.combinations, combinationOf(found));
    for (const each of found) increment(this.seen, each);
    this.constant = (this.count <= this.needed ? [...this.seen.keys()] : this.constant).filter((each) =>
      this.isConstant(each),
    );
  }

  /** Whether two of these have never held together in a try. */
  isNewInPairs(found: readonly Circumstance[]): boolean {
    const masks = [...new Set(found.filter(isCentral).map((each) => this.occurrences.get(each) ?? 0n))];
    return masks.some((a, i) => masks.some((b, k) => k < i && (a & b) === 0n));
  }

  /** Whether no try had just these central ones. One that had more may have failed because of them. */
  isNewCombination(found: readonly Circumstance[]): boolean {
    return this.count < MOST_COMBINATIONS && (this.combinations.get(combinationOf(found)) ?? 0) < this.needed;
  }

  /** Whether it held in all tries, or all but too few to count. */
  isConstant(circumstance: Circumstance): boolean {
    return this.count - (this.seen.get(circumstance) ?? 0) < this.needed;
  }

  isUnseen(circumstance: Circumstance): boolean {
    return (this.seen.get(circumstance) ?? 0) < this.needed;
  }

  /** Whether these facts go beyond those of the tries so far, any of which may have lacked a precondition. */
  exceeds(closed: readonly Circumstance[]): boolean {
    return this.closedSets.filter((tried) => closed.every((each) => tried.has(each))).length < this.needed;
  }
}

function combinationOf(found: readonly Circumstance[]): number {
  return found.reduce((sum, each) => (isCentral(each) ? sum + each.hash : sum), 0);
}
