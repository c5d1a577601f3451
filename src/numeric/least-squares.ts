// Regression from sums of products. Terms enter and leave one at a time, which no matrix library offers.
import { copyOf, dot, vector } from './vectors.js';

/** A term with less than this share of its square left is a combination of those that have entered. */
const COLLINEAR = 1e-10;

/** The number of distinct products among so many values. */
export function productCount(size: number): number {
  return (size * (size + 1)) / 2;
}

/** Adds the products of the values with each other to the sums from `at` on, as a lower triangle by rows. */
export function addProducts(values: Float64Array, sums: Float64Array, at = 0): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    for (let j = 0; j <= i; j++) sums[at++] += value * values[j];
  }
}

/** The sums of products of whole columns. */
export function productsOf(columns: readonly Float64Array[]): Float64Array {
  const sums = new Float64Array(productCount(columns.length));
  const values = new Float64Array(columns.length);
  for (let row = 0; row < columns[0].length; row++) {
    for (let i = 0; i < values.length; i++) values[i] = columns[i][row];
    addProducts(values, sums);
  }
  return sums;
}

/** A least-squares fit of the last value to the others, by the sweep operator. At first no term has entered. */
export class Regression {
  readonly entered: boolean[];
  private readonly cells: number[] = [];
  private readonly size: number;

  constructor(
    private readonly sums: Float64Array,
    readonly terms: number,
  ) {
    this.size = terms + 1;
    this.entered = Array<boolean>(terms).fill(false);
    for (let i = 0; i <= terms; i++) {
      for (let j = 0; j <= terms; j++) this.cells.push(sums[i > j ? productCount(i) + j : productCount(j) + i]);
    }
  }

  /** The sum of squared errors. */
  get loss(): number {
    return Math.max(0, this.cell(this.terms, this.terms));
  }

  get count(): number {
    return this.entered.filter(Boolean).length;
  }

  coefficient(term: number): number {
    return this.entered[term] ? this.cell(term, this.terms) : 0;
  }

  /** The variance of a term's coefficient, for noise of variance 1. */
  uncertainty(term: number): number {
    return this.entered[term] ? this.cell(term, term) : Infinity;
  }

  /** By how much the loss would fall if the term entered, or rise if it left. */
  worth(term: number): number {
    return this.canToggle(term) ? this.cell(term, this.terms) ** 2 / this.cell(term, term) : 0;
  }

  enterAll(): this {
    for (let term = 0; term < this.terms; term++) if (!this.entered[term]) this.toggle(term);
    return this;
  }

  /** Lets a term enter, unless it adds nothing, or leave. */
  toggle(term: number): this {
    if (!this.canToggle(term)) return this;
    const { cells, size } = this;
    const pivot = this.cell(term, term);
    const own = term * size;
    for (let j = 0; j < size; j++) cells[own + j] /= pivot;
    for (let i = 0, row = 0; i < size; i++, row += size) {
      if (i === term) continue;
      const factor = cells[row + term];
      for (let j = 0; j < size; j++) cells[row + j] -= factor * cells[own + j];
      cells[row + term] = -factor / pivot;
    }
    cells[own + term] = 1 / pivot;
    this.entered[term] = !this.entered[term];
    return this;
  }

  private canToggle(term: number): boolean {
    return this.entered[term] || this.cell(term, term) > COLLINEAR * this.sums[productCount(term) + term];
  }

  private cell(i: number, j: number): number {
    return this.cells[i * this.size + j];
  }
}

/** The loss once all terms have entered. Without their coefficients it takes a sixth of the work. */
export function leastLoss(sums: Float64Array, terms: number): number {
  // A Cholesky factorisation, in which the diagonal holds inverses, and 0 for a term that adds nothing.
  const cells = vector(sums.length);
  let left = 0;
  for (let i = 0, own = 0; i <= terms; own += ++i) {
    for (let j = 0, other = 0; j <= i; other += ++j) {
      left = sums[own + j];
      for (let k = 0; k < j; k++) left -= cells[own + k] * cells[other + k];
      if (j < i) cells[own + j] = left * cells[other + j];
      else if (left > COLLINEAR * sums[own + i]) cells[own + i] = 1 / Math.sqrt(left);
    }
  }
  return Math.max(0, left);
}

/** The fit of the target to all the columns. */
export function regress(columns: readonly Float64Array[], target: Float64Array): Regression {
  return new Regression(productsOf([...columns, target]), columns.length).enterAll();
}

/** Unit vectors at right angles that span the columns. */
export function orthonormal(columns: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const column of columns) {
    const rest = remainder(column, basis);
    const square = dot(rest, rest);
    if (square > COLLINEAR * dot(column, column)) basis.push(rest.map((value) => value / Math.sqrt(square)));
  }
  return basis;
}

/** What an orthonormal basis leaves unexplained of the values. */
export function remainder(values: Float64Array, basis: readonly Float64Array[]): Float64Array {
  const rest = copyOf(values);
  for (const unit of basis) {
    const share = dot(rest, unit);
    for (let i = 0; i < rest.length; i++) rest[i] -= share * unit[i];
  }
  return rest;
}
