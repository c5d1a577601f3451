// Reverse-mode differentiation of a formula, for all rows at once.
import type { Table } from '../data.js';
import { applied, FUNCTIONS, isNest, multiply, read, type Formula, type Term } from '../formula.js';
import { vector } from '../vectors.js';
import { isPlain } from './length.js';

/** A formula's values, with those of its parts. */
export interface Trace {
  readonly formula: Formula;
  readonly values: Float64Array;
  readonly terms: readonly { values: Float64Array; bases: { values: Float64Array; inner?: Trace }[] }[];
}

/** How the weighted result moves with each part of the formula. */
export interface Gradient {
  /** With each fitted number, in the order of `withNumbers`. */
  readonly numbers: Float64Array[];
  /** With something added to each sum, and with each term growing by a share of itself, in the order of `sumsIn`. */
  readonly sums: { added: Float64Array; grown: Float64Array[] }[];
}

export function traceOf(formula: Formula, inputs: Table, count: number): Trace {
  const values = vector(count);
  const terms = formula.map(({ coefficient, factors }) => {
    const product = vector(count).fill(coefficient);
    const bases = factors.map((factor) => {
      const inner = isNest(factor) ? traceOf(factor.inner, inputs, count) : undefined;
      const base = isNest(factor) ? applied(factor, inner!.values) : read(factor, inputs);
      multiply(product, base, factor.power);
      return { values: base, inner };
    });
    for (let i = 0; i < count; i++) values[i] += product[i];
    return { values: product, bases };
  });
  return { formula, values, terms };
}

export function gradientOf(trace: Trace, added: Float64Array, into: Gradient = { numbers: [], sums: [] }): Gradient {
  const grown = trace.terms.map(({ values }) => times(added, values, 1));
  into.sums.push({ added, grown });
  for (const [t, each] of trace.formula.entries()) descend(each, trace.terms[t].bases, grown[t], into);
  return into;
}

function descend(
  { coefficient, factors }: Term,
  bases: Trace['terms'][0]['bases'],
  grown: Float64Array,
  into: Gradient,
): void {
  if (!isPlain(coefficient, false)) into.numbers.push(divided(grown, coefficient));
  for (const [f, factor] of factors.entries()) {
    const { values, inner } = bases[f];
    if (!isPlain(factor.power, true)) into.numbers.push(times(grown, values.map(Math.log), 1));
    if (!inner || !isNest(factor)) continue;
    const rate = vector(values.length);
    const slope = factor.apply && FUNCTIONS[factor.apply].slope;
    for (let i = 0; i < rate.length; i++) rate[i] = (slope ? slope(inner.values[i], values[i]) : 1) / values[i];
    gradientOf(inner, times(grown, rate, factor.power), into);
  }
}

function divided(values: Float64Array, by: number): Float64Array {
  const result = vector(values.length);
  for (let i = 0; i < values.length; i++) result[i] = values[i] / by;
  return result;
}

/** A row where a base is exactly 0 has no derivative by this route, and is left out. */
function times(a: Float64Array, b: Float64Array, scale: number): Float64Array {
  const result = vector(a.length);
  for (let i = 0; i < a.length; i++) {
    const product = scale * a[i] * b[i];
    if (product - product === 0) result[i] = product;
  }
  return result;
}
