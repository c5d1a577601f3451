// The formulas in hand for one target of a system, and the rows to which they are fitted.
import { Budget } from '../../logic/budget.js';
import { cheapest, cheapestFew, distinctBy, indices } from '../../logic/collections.js';
import { rowsOfData, varies, type Data, type Table } from '../data.js';
import { rounded, valuesOf, variablesIn, type Formula } from '../formula.js';
import { deviation, median } from '../statistics.js';
import { dot } from '../vectors.js';
import { fitConstants } from './constants.js';
import { findEquation } from './find.js';
import { formulaBits, isPlain } from './length.js';
import { polynomialFor } from './polynomial.js';
import { AS_MEASURED, lengthOf, Sample } from './sample.js';
import { shapeOf } from './simplify.js';
import { verdictOn } from './verdict.js';

/** A row that is off by so many usual errors follows another law. */
const OUTLYING = { errors: 40, share: 0.2 };
/** Constants stay as they are unless a new fit saves so many bits, so that a law stays the same law. */
const REFIT_BITS = 8;
/** A longer formula may be right on the rows, and still be a patchwork. */
const SHORT_BITS = 90;

/** An approximation that is within this share of the target gets no further terms. */
const CLOSE_ENOUGH = 0.01;

export interface Rival {
  readonly formula: Formula;
  /** Whether it leaves nothing but noise or rounding. */
  readonly isRight: boolean;
  /** Whether it is also too short to be a coincidence, or follows from formulas that are. */
  readonly isLaw: boolean;
}

export class Rivals {
  all: Rival[] = [];
  private rows: number[];
  private sample: Sample;

  /** The target is NaN in the rows that do not count. */
  constructor(
    private readonly columns: Table,
    private readonly target: Float64Array,
    /** The columns that formulas may read. */
    private readonly readable: readonly number[],
    known: readonly Rival[],
    /** Whether to ask again if the known ones are right. */
    rechecks: boolean,
  ) {
    this.rows = indices(target.length).filter((row) => !Number.isNaN(target[row]));
    this.sample = new Sample(this.dataOf(readable), AS_MEASURED);
    this.all = [...known];
    this.trim();
    this.all = known.map((rival) => {
      const formula = this.refitted(rival.formula);
      return rechecks ? this.judged(formula, rival.isLaw) : { ...rival, formula };
    });
  }

  counts(row: number): boolean {
    return this.rows.includes(row);
  }

  /** With these columns in place of the observed ones. */
  lengthOf({ formula }: Pick<Rival, 'formula'>, columns = this.columns): number {
    const values = valuesOf(formula, columns, this.target.length);
    const loss = this.sample.lossOf(Float64Array.from(this.rows, (row) => values[row]));
    return lengthOf(this.sample.judge(formula, loss));
  }

  /** The usual error, as a share of the usual size of the target: by medians, or by squares if that is less. */
  roughnessOf(formula: Formula, columns = this.columns): number {
    const [errors, sizes] = [this.errorsOf(formula, columns), this.sample.data.target.values.map(Math.abs)];
    return Math.min(median(errors) / median(sizes), Math.sqrt(dot(errors, errors) / dot(sizes, sizes)));
  }

  search(inputs: readonly number[], rounds: number): void {
    this.offer(findEquation({ data: this.dataOf(inputs), rounds }));
    if (this.trim()) this.offer(findEquation({ data: this.dataOf(inputs), rounds }));
  }

  approximate(inputs: readonly number[]): void {
    const usable = inputs.filter((input) => varies(this.sample.data.inputs[input].values));
    this.offer(polynomialFor(new Sample(this.sample.data, { ...AS_MEASURED, resolution: CLOSE_ENOUGH }), usable));
  }

  offer(start: Formula, isDerived = false): void {
    if (!Number.isFinite(this.sample.judge(start).errorBits)) return;
    const formula = this.rounded(isDerived ? fitConstants(start, this.sample, new Budget()).formula : start);
    const ranked = cheapestFew([this.judged(formula, isDerived), ...this.all], Infinity, (each) => this.lengthOf(each));
    this.all = distinctBy(ranked, (each) => shapeOf(each.formula));
  }

  private judged(formula: Formula, isDerived: boolean): Rival {
    const isRight = verdictOn(formula, this.sample.data) !== 'approximation';
    return { formula, isRight, isLaw: isRight && (isDerived || formulaBits(formula) <= SHORT_BITS) };
  }

  private refitted(formula: Formula): Formula {
    const fitted = fitConstants(formula, this.sample, new Budget());
    const pays = fitted.errorBits + REFIT_BITS < this.sample.judge(formula).errorBits;
    return pays ? this.rounded(fitted.formula) : formula;
  }

  /** Digits that save less than a new fit must are noise. */
  private rounded(formula: Formula): Formula {
    const { data, count } = this.sample;
    const loss = this.sample.lossOf(this.sample.valuesOf(formula));
    const allowed = Math.sqrt((loss / count) * (2 ** (REFIT_BITS / count) - 1));
    return rounded(formula, data, isPlain, allowed / deviation(data.target.values));
  }

  /** Leaves out the few rows that the closest formula misses by far. False if there are none. */
  private trim(): boolean {
    if (this.all.length === 0) return false;
    const all = this.all.map(({ formula }) => this.errorsOf(formula, this.columns));
    const errors = cheapest(all, median);
    const most =
      OUTLYING.errors * (median(errors) + AS_MEASURED.resolution * median(this.sample.weighted.map(Math.abs)));
    const kept = this.rows.filter((_, i) => errors[i] <= most);
    if (kept.length === this.rows.length || kept.length < (1 - OUTLYING.share) * this.rows.length) return false;
    this.rows = kept;
    this.sample = new Sample(this.dataOf(this.readable), AS_MEASURED);
    return true;
  }

  private errorsOf(formula: Formula, columns: Table): Float64Array {
    const values = valuesOf(formula, columns, this.target.length);
    return Float64Array.from(this.rows, (row) =>
      Number.isNaN(values[row]) ? Infinity : Math.abs(values[row] - this.target[row]),
    );
  }

  /** The other columns are blank, so that all formulas number their inputs alike. */
  private dataOf(inputs: readonly number[]): Data {
    const blank = { name: '', values: new Float64Array(this.target.length) };
    const isUsable = (input: number): boolean => inputs.includes(input) && this.readable.includes(input);
    const columns = this.columns.map((column, input) => (isUsable(input) ? column : blank));
    return rowsOfData({ inputs: columns, target: { name: '', values: this.target } }, this.rows);
  }
}

export function inputsOf({ formula }: Pick<Rival, 'formula'>): number[] {
  return [...new Set(variablesIn(formula).map(({ input }) => input))];
}
