// Closed formulas, as equations and the leaves of trees hold them.
import type { Data, Table } from './data.js';
import { deviation, significant, squaredError } from './statistics.js';
import { vector } from './vectors.js';

/** A sum. */
export type Formula = readonly Term[];

/** A product. */
export interface Term {
  readonly coefficient: number;
  readonly factors: readonly Factor[];
}

export type Factor = (Variable | Nest) & { readonly power: number };

/** An input's value or, with a label, 1 where the input has that label and 0 elsewhere. */
export interface Variable {
  readonly input: number;
  readonly label?: number;
}

/** A sum in brackets, or a function of one. */
export interface Nest {
  readonly inner: Formula;
  readonly apply?: FunctionName;
}

export type FunctionName = keyof typeof FUNCTIONS;

/** Each with its derivative, given the argument and the value. */
export const FUNCTIONS = {
  sin: { of: Math.sin, slope: Math.cos },
  cos: { of: Math.cos, slope: (x) => -Math.sin(x) },
  tan: { of: Math.tan, slope: (_, y) => 1 + y * y },
  exp: { of: Math.exp, slope: (_, y) => y },
  log: { of: Math.log, slope: (x) => 1 / x },
  asin: { of: Math.asin, slope: (x) => 1 / Math.sqrt(1 - x * x) },
  acos: { of: Math.acos, slope: (x) => -1 / Math.sqrt(1 - x * x) },
  atan: { of: Math.atan, slope: (x) => 1 / (1 + x * x) },
  tanh: { of: Math.tanh, slope: (_, y) => 1 - y * y },
  abs: { of: Math.abs, slope: Math.sign },
  ramp: { of: (x) => Math.max(0, Math.min(1, x)), slope: (x) => (x > 0 && x < 1 ? 1 : 0) },
} satisfies Record<string, { of: (x: number) => number; slope: (x: number, y: number) => number }>;

export function term(coefficient: number, ...factors: Factor[]): Term {
  return { coefficient, factors };
}

export function nest(inner: Formula, apply?: FunctionName, power = 1): Factor {
  return { inner, apply, power };
}

export function isNest(factor: Factor): factor is Nest & Factor {
  return 'inner' in factor;
}

export function scaled(formula: Formula, by: number): Formula {
  return formula.map(({ coefficient, factors }) => ({ coefficient: coefficient * by, factors }));
}

export function variablesIn(formula: Formula): Variable[] {
  return formula.flatMap(({ factors }) => factors.flatMap((each) => (isNest(each) ? variablesIn(each.inner) : [each])));
}

/** The numeric inputs, and each label of the text ones. Two labels need one variable. */
export function variablesOf(inputs: Table, mostLabels: number): Variable[] {
  return inputs.flatMap(({ labels }, input): Variable[] => {
    if (!labels) return [{ input }];
    const all = labels.map((_, label) => ({ input, label }));
    return labels.length > mostLabels ? [] : labels.length === 2 ? all.slice(1) : all;
  });
}

/** The same formula with each coefficient and power replaced, always in one order: a term's coefficient comes first. */
export function withNumbers(formula: Formula, replace: (value: number, isPower: boolean) => number): Formula {
  return formula.map(({ coefficient, factors }) => ({
    coefficient: replace(coefficient, false),
    factors: factors.map((factor) => {
      const power = replace(factor.power, true);
      return isNest(factor) ? nest(withNumbers(factor.inner, replace), factor.apply, power) : { ...factor, power };
    }),
  }));
}

/** The same formula of a table whose columns are in other places. */
export function renumbered(formula: Formula, placeOf: (input: number) => number): Formula {
  return formula.map(({ coefficient, factors }) => ({
    coefficient,
    factors: factors.map((each) =>
      isNest(each) ? { ...each, inner: renumbered(each.inner, placeOf) } : { ...each, input: placeOf(each.input) },
    ),
  }));
}

/** The formula's value in each of so many rows. It is NaN or infinite where the formula is undefined. */
export function valuesOf(formula: Formula, inputs: Table, count: number): Float64Array {
  const total = vector(count);
  for (const { coefficient, factors } of formula) {
    const product = vector(count).fill(coefficient);
    for (const factor of factors) {
      const base = isNest(factor) ? applied(factor, valuesOf(factor.inner, inputs, count)) : read(factor, inputs);
      multiply(product, base, factor.power);
    }
    for (let i = 0; i < count; i++) total[i] += product[i];
  }
  return total;
}

export function read({ input, label }: Variable, inputs: Table): Float64Array {
  const { values } = inputs[input];
  return label === undefined ? values : values.map((value) => Number(value === label));
}

export function applied({ apply }: Nest, argument: Float64Array): Float64Array {
  if (!apply) return argument;
  const result = vector(argument.length);
  const { of } = FUNCTIONS[apply];
  for (let i = 0; i < result.length; i++) result[i] = of(argument[i]);
  return result;
}

/** Multiplies in place by a power of the base. The common powers avoid `**`, which is twenty times slower. */
export function multiply(product: Float64Array, base: Float64Array, power: number): void {
  const count = product.length;
  const size = Math.abs(power);
  if (!Number.isInteger(2 * size) || size > 8) {
    for (let i = 0; i < count; i++) product[i] *= base[i] ** power;
    return;
  }
  for (let left = size; left >= 1; left--) {
    if (power > 0) for (let i = 0; i < count; i++) product[i] *= base[i];
    else for (let i = 0; i < count; i++) product[i] /= base[i];
  }
  if (Number.isInteger(size)) return;
  for (let i = 0; i < count; i++) product[i] *= power > 0 ? Math.sqrt(base[i]) : 1 / Math.sqrt(base[i]);
}

/** Rounding may add this share to the squared error and, where the fit is exact, this share of the deviation. */
const ROUNDING = { loss: 0.002, deviation: 1e-8 };

/** With as few digits as the fit allows, so that what is printed is the model. */
export function rounded(
  formula: Formula,
  { inputs, target: { values } }: Data,
  keeps: (value: number, isPower: boolean) => boolean = () => false,
  least = ROUNDING.deviation,
): Formula {
  const lossOf = (each: Formula): number => squaredError(valuesOf(each, inputs, values.length), values);
  const allowed = lossOf(formula) * (1 + ROUNDING.loss) + values.length * (least * deviation(values)) ** 2;
  const withoutConstant = formula.filter(({ factors }) => factors.length > 0);
  const needed = withoutConstant.length > 0 && lossOf(withoutConstant) <= allowed ? withoutConstant : formula;
  for (let digits = 3; ; digits++) {
    const short = withNumbers(needed, (value, isPower) => (keeps(value, isPower) ? value : significant(value, digits)));
    if (digits === 14 || lossOf(short) <= allowed) return short;
  }
}
