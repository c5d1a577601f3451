import { include, shared, type Bits } from '../../logic/bit-set.js';
import { indices } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';

/** The examples on which something holds. Equal sets are one object. */
export interface Coverage {
  readonly bits: Bits;
  readonly positives: number;
  readonly negatives: number;
}

/** The examples that one search works on. */
export class Sample {
  readonly positiveWords: number;
  readonly words: number;
  /** The arguments of each example, by its bit. */
  readonly rows: (readonly number[])[] = [];
  readonly all: Coverage;
  private readonly empty: Bits;
  private readonly coverages = new Map<number, Coverage>();

  constructor(positives: readonly (readonly number[])[], negatives: readonly (readonly number[])[]) {
    this.positiveWords = Math.ceil(positives.length / 32);
    this.words = this.positiveWords + Math.ceil(negatives.length / 32);
    this.empty = indices(this.words).fill(0);
    const bits = this.none();
    for (const [start, rows] of [
      [0, positives],
      [this.positiveWords * 32, negatives],
    ] as const) {
      while (this.rows.length < start) this.rows.push([]);
      for (const row of rows) include(bits, this.rows.push(row) - 1);
    }
    this.all = this.coverage(bits);
  }

  /** The words that its coverages take up, with their overhead. */
  get footprint(): number {
    return this.coverages.size * (this.words + 24);
  }

  none(): Bits {
    return this.empty.slice();
  }

  isPositive(example: number): boolean {
    return example < this.positiveWords * 32;
  }

  positivesIn(a: Bits, b = a): number {
    return shared(a, b, 0, this.positiveWords);
  }

  negativesIn(a: Bits, b = a): number {
    return shared(a, b, this.positiveWords, this.words);
  }

  /** The bits are copied, so the caller may go on using them. */
  coverage(bits: Bits): Coverage {
    const hash = hashOf(bits);
    let coverage = this.coverages.get(hash);
    if (!coverage) {
      coverage = { bits: bits.slice(), positives: this.positivesIn(bits), negatives: this.negativesIn(bits) };
      this.coverages.set(hash, coverage);
    }
    return coverage;
  }
}

/**
 * A part of the sample that still needs a clause: the positives that others leave, and the negatives that matter.
 * It scores a set by the information that it gives about those positives.
 */
export class Focus {
  private readonly prior: number;

  constructor(
    readonly sample: Sample,
    readonly bits: Bits,
    readonly positives = sample.positivesIn(bits),
    readonly negatives = sample.negativesIn(bits),
  ) {
    this.prior = Math.log2((this.positives + 1) / (this.positives + this.negatives + 2));
  }

  /** The same examples with the classes swapped, for scoring what is to be negated. */
  inverse(): Focus {
    return new Focus(this.sample, this.bits, this.negatives, this.positives);
  }

  gain(positives: number, negatives: number): number {
    return positives * Math.max(0, log2(positives + 1) - log2(positives + negatives + 2) - this.prior);
  }
}

const logarithms = new Float64Array(16_384);

function log2(count: number): number {
  return count < logarithms.length ? (logarithms[count] ||= Math.log2(count)) : Math.log2(count);
}
