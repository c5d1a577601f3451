import { include, membersOf, within, type Bits } from '../../logic/bit-set.js';
import { hashOf } from '../../logic/hash.js';
import type { Problem } from '../space/problem.js';
import { definitionsSize, inventionsIn, type Predicate, type Rule } from '../space/rule.js';
import type { Coverage, Sample } from './sample.js';

/** A clause that a program could have. */
export interface Candidate extends Coverage {
  readonly rule: Rule;
  /** Its own literals. */
  readonly size: number;
  readonly inventions: readonly Predicate[];
}

/** Clauses that are kept. Past this, those that no program has used and that cover least for their size go. */
const MAX_CANDIDATES = 1500;
/** A head and one literal. */
const SMALLEST_CLAUSE = 2;

/** The clauses found so far, less those that another makes needless, and the bound that they put on the search. */
export class Pool {
  candidates: Candidate[] = [];
  /** Whether a clause that might be needed was dropped for want of room. */
  overflowed = false;
  /** The cost of the best program so far. */
  private ceiling = Infinity;
  private readonly seen = new Map<number, number>();
  /** For each positive, the size of the smallest clause without errors that covers it. */
  private readonly smallest: number[];
  private readonly requiredBySize: Bits[] = [];
  private perfect: Candidate[] = [];

  constructor(
    private readonly problem: Problem,
    private readonly sample: Sample,
  ) {
    this.smallest = Array(sample.all.positives).fill(Infinity);
  }

  /** Whether a clause with this coverage is known that is no larger. */
  knows(bits: Bits, size: number): boolean {
    return (this.seen.get(hashOf(bits)) ?? Infinity) <= size;
  }

  add(rule: Rule, bits: Bits): void {
    const { sample } = this;
    const inventions = [...inventionsIn(rule.body)];
    const candidate = {
      rule,
      bits,
      positives: sample.positivesIn(bits),
      negatives: sample.negativesIn(bits),
      size: rule.body.length + 1,
      inventions,
    };
    const hash = hashOf(bits);
    this.seen.set(hash, Math.min(this.seen.get(hash) ?? Infinity, fullSize(candidate)));
    this.problem.meter.add(this.candidates.length / 2);
    if (this.candidates.some((known) => this.dominates(known, candidate))) return;
    this.candidates = this.candidates.filter((known) => !this.dominates(candidate, known));
    this.candidates.push(candidate);
    if (candidate.negatives > 0) return;
    for (const example of membersOf(bits))
      this.smallest[example] = Math.min(this.smallest[example], fullSize(candidate));
  }

  /** Brings the bound up to date, after a program of that cost was found. */
  tighten(ceiling: number, chosen: readonly Candidate[]): void {
    this.ceiling = ceiling;
    this.requiredBySize.length = 0;
    const worth = (candidate: Candidate): number => (candidate.positives - candidate.negatives) / fullSize(candidate);
    this.candidates.sort((a, b) => worth(b) - worth(a));
    this.overflowed ||= this.candidates.length > MAX_CANDIDATES;
    this.candidates = this.candidates.filter((candidate, i) => i < MAX_CANDIDATES || chosen.includes(candidate));
    this.perfect = chosen.filter(({ negatives }) => negatives === 0);
  }

  /** Whether a clause of at least this size, that covers at most these positives, could be in a better program. */
  admits(bits: Bits, positives: number, size: number): boolean {
    const { positiveWords } = this.sample;
    if (size >= this.ceiling || positives < this.problem.limits.minPositives) return false;
    if (this.problem.noisy ? positives <= size : !within(this.requiredAt(size), bits, 0, positiveWords)) return false;
    return !this.perfect.some((known) => fullSize(known) <= size && within(bits, known.bits, 0, positiveWords));
  }

  /**
   * The positives that such a clause must cover itself, since no second clause for them would fit under the ceiling.
   * A second clause that is not known yet can be taken to be no smaller, for if it is, it is found first.
   */
  private requiredAt(size: number): Bits {
    if (!this.requiredBySize[size]) {
      const required = (this.requiredBySize[size] = this.sample.none());
      const room = this.problem.limits.clauses > 1 ? this.ceiling - size : 0;
      for (const [example, known] of this.smallest.entries()) {
        if (Math.max(SMALLEST_CLAUSE, Math.min(known, size)) >= room) include(required, example);
      }
    }
    return this.requiredBySize[size];
  }

  private dominates(a: Candidate, b: Candidate): boolean {
    const { positiveWords, words } = this.sample;
    if (a.size > b.size || a.positives < b.positives || a.negatives > b.negatives) return false;
    if (!within(b.bits, a.bits, 0, positiveWords) || !within(a.bits, b.bits, positiveWords, words)) return false;
    return a.size + definitionsSize(a.inventions.filter((invention) => !b.inventions.includes(invention))) <= b.size;
  }
}

function fullSize({ size, inventions }: Candidate): number {
  return inventions.length === 0 ? size : size + definitionsSize(inventions);
}
