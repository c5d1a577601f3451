import type { Budget } from '../../logic/budget.js';
import { cheapest } from '../../logic/collections.js';
import { term, type Formula } from '../formula.js';
import { regress } from '../least-squares.js';
import { productOf } from '../vectors.js';
import { fitConstants } from './constants.js';
import { reductions, snapped } from './edits.js';
import { formulaBits, isPlain, loose } from './length.js';
import { shortest } from './rewrite.js';
import { lengthOf, type Candidate, type Sample } from './sample.js';
import { keyOf, shapeOf, simplified } from './simplify.js';

/** A formula longer than this would be no insight: some eight terms with a constant each. */
const MOST_BITS = 220;
/** A candidate within so many bits of the front is tidied, which may save as many. */
const PROMISING_BITS = 25;
const LEADERS = 12;

/** The work of handling a formula apart from its rows, and of rewriting each of its bits. */
const OFFER_WORK = 40_000;
const REWRITING_WORK = 5000;

/** Starts whose numbers have the same signs and about the same sizes would end alike. */
const startOf = (formula: Formula): string =>
  keyOf(formula, (value, isPower) =>
    isPlain(value, isPower) ? value : `${Math.sign(value)}e${Math.round(4 * Math.log2(Math.abs(value)))}`,
  );

/** It always holds a constant. */
export function poolOf(formulas: readonly Formula[], sample: Sample, budget: Budget): Pool {
  const pool = new Pool(sample, budget);
  for (const formula of [[term(1)], ...formulas]) pool.offer(formula);
  return pool;
}

/** The fitted formulas so far, the best of each shape. */
export class Pool {
  private readonly byShape = new Map<string, Candidate>();
  private readonly started = new Set<string>();
  private readonly taken = new Set<string>();
  /** Those that nothing shorter fits as well, shortest first. */
  front: Candidate[] = [];

  constructor(
    readonly sample: Sample,
    private readonly budget: Budget,
  ) {}

  get best(): Candidate {
    return cheapest(this.front, lengthOf);
  }

  /** Fits a formula's numbers, and keeps it. Unless `patient`, a fit is dropped as soon as it looks hopeless. */
  offer(start: Formula, patient = false): void {
    const formula = this.reweighted(simplified(start));
    const [key, bits] = [formula && startOf(formula), formula && this.sample.bitsOf(formula)];
    if (!formula || !key || !bits || bits > MOST_BITS || this.started.has(key)) return;
    this.started.add(key);
    const bar = this.barFor(bits) + PROMISING_BITS;
    const candidate = fitConstants(formula, this.sample, this.budget, patient ? Infinity : bar);
    if (Number.isFinite(candidate.errorBits)) this.keep(lengthOf(candidate) < bar ? this.tidied(candidate) : candidate);
  }

  /** The best candidate that was not taken before: of at most this length, if there is one. */
  take(mostBits: number): Candidate | undefined {
    const fresh = [...this.byShape].filter(([shape]) => !this.taken.has(shape));
    if (fresh.length === 0) return undefined;
    const short = fresh.filter(([, { ownBits }]) => ownBits <= mostBits);
    const [shape, candidate] = cheapest(short.length > 0 ? short : fresh, ([, each]) => lengthOf(each));
    this.taken.add(shape);
    return candidate;
  }

  /** Whether the best leaves no error that means anything. */
  get isExact(): boolean {
    return this.best.errorBits < this.sample.errorBits(this.sample.leastLoss);
  }

  /** The best few, and the front. */
  leaders(): Formula[] {
    const best = [...this.byShape.values()].sort((a, b) => lengthOf(a) - lengthOf(b)).slice(0, LEADERS);
    return [...new Set([...best, ...this.front])].map(({ formula }) => formula);
  }

  /** Drops the parts of the best formula that do not pay. */
  prune(): void {
    for (let last; last !== this.best;) for (const each of reductions((last = this.best).formula)) this.offer(each);
  }

  /** The length that a formula of so many bits must beat to be of interest. */
  private barFor(bits: number): number {
    const rival = this.front.findLast(({ ownBits }) => ownBits <= bits);
    return rival ? lengthOf(rival) : Infinity;
  }

  private keep(candidate: Candidate): void {
    const shape = shapeOf(candidate.formula);
    if (candidate.errorBits >= (this.byShape.get(shape)?.errorBits ?? Infinity)) return;
    this.byShape.set(shape, candidate);
    const beats = (a: Candidate, b: Candidate): boolean => a.ownBits <= b.ownBits && lengthOf(a) <= lengthOf(b);
    if (this.front.some((other) => beats(other, candidate))) return;
    this.front = [...this.front.filter((other) => !beats(candidate, other)), candidate].sort(
      (a, b) => a.ownBits - b.ownBits,
    );
  }

  /** In its shortest form, with plain numbers wherever they fit as well. */
  private tidied(candidate: Candidate): Candidate {
    this.budget.spend(REWRITING_WORK * candidate.ownBits);
    let best = cheapest([candidate, this.sample.judge(shortest(simplified(candidate.formula)))], lengthOf);
    for (let last; last !== best;) {
      last = best;
      for (const each of snapped(last.formula)) {
        const plainer = fitConstants(simplified(each), this.sample, this.budget, lengthOf(best));
        if (lengthOf(plainer) < lengthOf(best)) best = plainer;
        if (best !== last) break;
      }
    }
    return best;
  }

  /** With the outer coefficients solved for, since an edit may have changed a term's size by orders. */
  private reweighted(formula: Formula): Formula | undefined {
    const { sample } = this;
    this.budget.spend(sample.count * formulaBits(formula) + OFFER_WORK);
    const columns = formula.map((each) => productOf(sample.valuesOf([each]), sample.weights));
    if (formula.length === 0 || !columns.every((column) => column.every(Number.isFinite))) return undefined;
    const fit = regress(columns, sample.weighted);
    const kept = formula.flatMap(({ coefficient, factors }, i) => {
      const factor = fit.coefficient(i);
      return factor === 0 || !Number.isFinite(factor) ? [] : [term(loose(coefficient * factor), ...factors)];
    });
    // A target whose mean is 0 has a best constant too.
    return kept.length > 0 ? kept : [term(0)];
  }
}
