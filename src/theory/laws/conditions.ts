// The search for a body: a conjunction of a table's tests that holds where something happened and not where it did not.
import { type Bits, intersection, shared, Sparse, within } from '../../logic/bit-set.js';
import { NEGATION_BITS, sequenceBits } from '../../logic/bits.js';
import type { Budget } from '../../logic/budget.js';
import { cheapest, cheapestFew, distinctBy, memo } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { FAMILIAR, FOUND_ARGUMENT_BITS, OPEN_ARGUMENT_BITS } from '../priors.js';
import { bitsOf, MEMBERSHIP, type Probe, type Test } from './reference.js';

const BEAM = 6;
const MOST_TESTS = 10;
/** Of each kind, for a body that need not hold in every positive. */
const MOST_WEIGHED = 120;
/** The beam weighs how well a body sorts the cases by this much against its length, or few cases would guide nothing. */
const GUIDANCE = 4;
/** A body this short that fits every case is not worth a wider search. */
const SHORT_BITS = 24;

/** A body is close to exact if it has at most this share of misses to hits. It is taken to save so many bits on each hit. */
const CLOSE = { share: 0.12, bits: 2 };

export interface Condition {
  readonly tests: readonly Test[];
  readonly holds: Bits;
  readonly hits: number;
  readonly misses: number;
  readonly bits: number;
  /** What the body has stated, and so need not pay for again. */
  readonly paid: ReadonlySet<Probe>;
}

export interface Question {
  readonly tests: readonly Test[];
  readonly positives: Bits;
  readonly negatives: Bits;
  /** What the rest of the law states anyway, where that holds, and its length. */
  readonly given: { readonly probes: readonly Probe[]; readonly holds: Bits; readonly bits: number };
  readonly familiar: ReadonlySet<Probe>;
  readonly budget?: Budget;
  /** Whether the laws that would follow the first are weighed only roughly. */
  readonly isHasty?: boolean;
  /** What it costs to leave the rest to chance. An exact body that saves less than it adds beyond this is not sought. */
  readonly chanceBits: number;
}

export interface Answer {
  /** Bodies that hold in no negative: the one with the most positives, and the one with the fewest bits for each. */
  readonly exact: readonly Condition[];
  /** Of those that are seldom wrong, the one that saves most. */
  readonly close?: Condition;
  /** The body that gives the shortest account of the cases if it may be wrong at some rate. */
  readonly loose: Condition;
}

export function countOf(bits: Bits, among: Bits = bits): number {
  return shared(bits, among, 0, bits.length);
}

/** So many that differ in their cases. */
export function shortestTests(tests: readonly Test[], count: number): Test[] {
  const ordered = cheapestFew(tests, tests.length, ({ probe }) => bitsOf(probe.needs));
  return distinctBy(ordered, (test) => hashOf(test.holds)).slice(0, count);
}

/** Rival covers ask a table much the same. */
const ANSWERS = new WeakMap<readonly Test[], Map<number, Answer>>();

export function findConditions(question: Question): Answer {
  const { tests, positives, negatives, given, familiar, chanceBits } = question;
  const prices = [bitsOf(given.probes), bitsOf([...familiar]), given.bits, chanceBits].map((bits) =>
    Math.round(100 * bits),
  );
  const key = hashOf([...positives, ...negatives, ...given.holds, ...prices], tests.length);
  const known = memo(ANSWERS, tests, () => new Map<number, Answer>());
  return memo(known, key, () => searched(question));
}

function searched(question: Question): Answer {
  const { positives, negatives, given } = question;
  const search = new Search(question);
  if (countOf(given.holds, negatives) === 0) return search.answer();
  const tests = search.distinctTests();
  const wanted = intersection(positives, given.holds);
  search.run(tests.filter(({ holds }) => within(wanted, holds, 0, holds.length)));
  const [whole] = search.answer().exact;
  if (!whole || whole.bits > SHORT_BITS) search.run(search.likeliest(tests));
  return search.answer();
}

class Search {
  private readonly root: Condition;
  private widest?: Condition;
  private cheapest?: Condition;
  private close?: Condition;
  private loose: Condition;
  private looseBits: number;

  constructor(private readonly question: Question) {
    this.loose = this.root = conditionOf(question, []);
    this.looseBits = this.doubt(this.root);
    if (this.root.misses === 0) this.widest = this.cheapest = this.root;
  }

  answer(): Answer {
    const exact = [this.widest, this.cheapest?.hits === this.widest?.hits ? undefined : this.cheapest];
    return {
      exact: exact.flatMap((condition) => (condition ? [this.trimmed(condition)] : [])),
      close: this.close && this.loosened(this.close),
      loose: this.loose,
    };
  }

  /** The cheapest test for each way of splitting the cases that matter. */
  distinctTests(): Test[] {
    const { tests, positives, negatives, given } = this.question;
    const open = given.holds.map((word, i) => word & (positives[i] | negatives[i]));
    this.question.budget?.spend(2 * tests.length);
    const shortest = new Map<number, { test: Test; bits: number }>();
    const wrong = intersection(open, negatives);
    for (const test of tests) {
      const { holds } = test;
      let hits = 0;
      let spared = 0;
      let key = 0;
      for (let i = 0; i < open.length; i++) {
        hits |= holds[i] & positives[i];
        spared |= wrong[i] & ~holds[i];
        key = Math.imul(key ^ (key >>> 15) ^ (open[i] & holds[i]), 0x2c1b3c6d);
      }
      if (hits === 0 || spared === 0) continue;
      // A small integer is the quickest key. Two splits that share one lose the dearer test, once in a billion pairs.
      const rival = shortest.get((key = ((key ^ (key >>> 15)) << 1) >> 1));
      const bits = priceOf(test, this.root.paid, this.question, rival?.bits);
      if (!rival || bits < rival.bits) shortest.set(key, { test, bits });
    }
    return [...shortest.values()].map(({ test }) => test);
  }

  /** The shortest tests, and those that sort the cases best on their own. */
  likeliest(tests: readonly Test[]): Test[] {
    const { positives, negatives } = this.question;
    const [hit, missed] = [positives, negatives].map((bits) => new Sparse(bits, this.root.holds));
    const rated = tests.map((test) => ({
      test,
      bits: priceOf(test, this.root.paid, this.question),
      doubt: this.doubt({ hits: hit.countIn(test.holds), misses: missed.countIn(test.holds) }),
    }));
    const best = (weight: number): Test[] =>
      rated
        .sort((a, b) => a.bits - b.bits + weight * (a.doubt - b.doubt))
        .slice(0, MOST_WEIGHED)
        .map(({ test }) => test);
    return [...new Set([...best(0), ...best(GUIDANCE)])];
  }

  run(tests: readonly Test[]): void {
    let beam = [this.root];
    for (let length = 0; length < MOST_TESTS && beam.length > 0; length++) {
      const options = beam.flatMap((parent) => this.refinements(parent, tests)).sort((a, b) => a.guide - b.guide);
      const next = new Map<number, Condition>();
      for (const { parent, test } of options) {
        if (next.size >= BEAM) break;
        const key = hashOf(intersection(parent.holds, test.holds));
        if (!next.has(key)) next.set(key, conditionOf(this.question, [...parent.tests, test]));
      }
      beam = [...next.values()];
    }
  }

  /** Notes each one-test extension that is the best so far, and returns those that are worth extending in turn. */
  private refinements(parent: Condition, tests: readonly Test[]): { parent: Condition; test: Test; guide: number }[] {
    const [positives, negatives] = [this.question.positives, this.question.negatives].map(
      (bits) => new Sparse(bits, parent.holds),
    );
    this.question.budget?.spend(tests.length);
    const options = [];
    // Two such denials in one body say what two plain laws would, and are hard to read.
    const hasExclusion = parent.tests.some(({ probe }) => probe.predicate === MEMBERSHIP);
    for (const test of tests) {
      if (hasExclusion && test.probe.predicate === MEMBERSHIP) continue;
      const hits = positives.countIn(test.holds);
      if (hits === 0) continue;
      const misses = negatives.countIn(test.holds);
      if (hits * parent.misses <= misses * parent.hits) continue;
      const child = { hits, misses, bits: parent.bits + priceOf(test, parent.paid, this.question) };
      const isWider = !this.widest || (hits - this.widest.hits || this.widest.bits - child.bits) > 0;
      const isCheaper = !this.cheapest || this.bitsEach(child) < this.bitsEach(this.cheapest);
      const promising = (isWider || isCheaper) && child.bits <= this.mostBitsFor(hits);
      if (misses === 0 && isWider) this.widest = conditionOf(this.question, [...parent.tests, test]);
      if (misses === 0 && isCheaper) this.cheapest = conditionOf(this.question, [...parent.tests, test]);
      if (misses > 0 && savingBy(child) > (this.close ? savingBy(this.close) : 0))
        this.close = conditionOf(this.question, [...parent.tests, test]);
      const doubt = this.doubt(child);
      const best = this.looseBits;
      if (child.bits + doubt < best)
        [this.loose, this.looseBits] = [conditionOf(this.question, [...parent.tests, test]), child.bits + doubt];
      if (misses > 0 && (promising || child.bits < best))
        options.push({ parent, test, guide: child.bits + GUIDANCE * doubt });
    }
    return options;
  }

  /** What a body may cost that picks out so many positives from among those that chance would account for. */
  private mostBitsFor(hits: number): number {
    const { root, question } = this;
    return (
      this.doubt(root) - sequenceBits(root.hits - hits, root.misses) + 2 * question.chanceBits + question.given.bits
    );
  }

  private bitsEach({ bits, hits }: Pick<Condition, 'bits' | 'hits'>): number {
    return (this.question.given.bits + bits) / hits;
  }

  /** The bits that tell which cases are positive, inside the body and outside it. */
  private doubt({ hits, misses }: Pick<Condition, 'hits' | 'misses'>): number {
    return sequenceBits(hits, misses) + sequenceBits(this.root.hits - hits, this.root.misses - misses);
  }

  private trimmed(condition: Condition): Condition {
    const best = this.withOneTestLess(condition)
      .filter(({ misses }) => misses === 0)
      .sort((a, b) => a.bits - b.bits)[0];
    return best ? this.trimmed(best) : condition;
  }

  private loosened(condition: Condition): Condition {
    const best = cheapest([condition, ...this.withOneTestLess(condition)], (each) => -savingBy(each));
    return best === condition ? best : this.loosened(best);
  }

  private withOneTestLess({ tests }: Condition): Condition[] {
    return tests.map((_, i) => conditionOf(this.question, tests.toSpliced(i, 1)));
  }
}

export function conditionOf(question: Question, tests: readonly Test[]): Condition {
  const { given, positives, negatives } = question;
  const paid = new Set(given.probes);
  let [bits, holds] = [0, given.holds];
  for (const test of tests) {
    bits += priceOf(test, paid, question);
    holds = intersection(holds, test.holds);
    if (!test.negated && test.failingAt === undefined) for (const probe of test.probe.needs) paid.add(probe);
  }
  return { tests, holds, hits: countOf(holds, positives), misses: countOf(holds, negatives), bits, paid };
}

/** It stops adding at `most`. */
function priceOf(
  { probe, negated, failingAt }: Test,
  paid: ReadonlySet<Probe>,
  question: Question,
  most = Infinity,
): number {
  let bits = NEGATION_BITS * (Number(negated) + Number(failingAt !== undefined));
  for (const needed of probe.needs) {
    if (needed !== probe && paid.has(needed) && (needed.single || !isRestated(needed, probe, paid))) continue;
    bits += question.familiar.has(needed) ? FAMILIAR * needed.bits : needed.bits;
    if (bits >= most) return bits;
  }
  for (const arg of probe.args) bits += !arg ? OPEN_ARGUMENT_BITS : arg.way.kind === 'probe' ? FOUND_ARGUMENT_BITS : 0;
  return bits;
}

function savingBy({ hits, misses, bits }: Pick<Condition, 'hits' | 'misses' | 'bits'>): number {
  return misses > CLOSE.share * hits ? -Infinity : CLOSE.bits * hits - sequenceBits(hits, misses) - bits;
}

/** Whether a paid probe with several matches must be stated again, for an argument that has no variable yet. */
function isRestated(needed: Probe, { args }: Probe, paid: ReadonlySet<Probe>): boolean {
  return args.some((arg) => arg?.needs.includes(needed) && !(arg.single && arg.needs.every((each) => paid.has(each))));
}
