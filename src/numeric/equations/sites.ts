// The places in a formula where it can be changed.
import { isNest, type Factor, type Formula, type Term } from '../formula.js';

/** A part, and the whole formula with another in its place. */
export interface Site<T, Replacement = readonly T[]> {
  readonly part: T;
  readonly replace: (parts: Replacement) => Formula;
}

export type SumSite = Site<Formula, Formula>;

/** The formula itself and the sum in each nest, each before those within it. */
export function sumsIn(formula: Formula, replace = (sum: Formula): Formula => sum): SumSite[] {
  const own = { part: formula, replace };
  const within = termsOf(own)
    .flatMap(factorsOf)
    .flatMap(({ part, replace: put }) =>
      isNest(part) ? sumsIn(part.inner, (inner) => put([{ ...part, inner }])) : [],
    );
  return [own, ...within];
}

export function termsOf({ part: sum, replace }: SumSite): Site<Term>[] {
  return sum.map((part, index) => ({ part, replace: (terms) => replace(sum.toSpliced(index, 1, ...terms)) }));
}

export function factorsOf({ part: term, replace }: Site<Term>): Site<Factor>[] {
  return term.factors.map((part, index) => ({
    part,
    replace: (factors) => replace([{ ...term, factors: term.factors.toSpliced(index, 1, ...factors) }]),
  }));
}
