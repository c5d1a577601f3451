// The description length of a formula, and which of its numbers are fitted.
import { cheapest, indices } from '../../logic/collections.js';
import { isNest, withNumbers, type Factor, type Formula, type FunctionName, type Term } from '../formula.js';
import { significant } from '../statistics.js';

/** A fitted number: its size, and about three digits. */
export const FITTED_BITS = 13;
const TERM_BITS = 3;
const VARIABLE_BITS = 3;
const NEST_BITS = 3;
/** For a function or a root within a function's argument, which laws seldom have. */
const NESTING_BITS = 3;

/** A fitted number looks round if zeros follow its first few digits. */
export const ROUND = { digits: 5, zeros: 2 };

/** Numbers that are named and not fitted, by size, with their lengths. */
const COEFFICIENTS = new Map([
  [1, 0],
  [2, 4],
  [0.5, 4],
  [3, 6],
  [4, 6],
  [0.25, 8],
  [Math.PI, 7],
  [2 * Math.PI, 7],
]);
const POWERS = new Map([
  [1, 0],
  [2, 2],
  [0.5, 3],
  [3, 4],
  [4, 6],
  [1.5, 6],
  [5, 7],
  [6, 9],
  [2.5, 9],
  [1 / 3, 9],
]);
/** As often as laws use them. */
const FUNCTION_BITS: Record<FunctionName, number> = {
  exp: 2,
  sin: 2,
  cos: 2,
  log: 3,
  tan: 6,
  asin: 7,
  acos: 8,
  atan: 7,
  tanh: 7,
  abs: 6,
  ramp: 6,
};

export function isPlain(value: number, isPower: boolean): boolean {
  return (isPower ? POWERS : COEFFICIENTS).has(Math.abs(value));
}

export function hasFittedNumber(formula: Formula): boolean {
  const holdsOne = (factor: Factor): boolean =>
    !isPlain(factor.power, true) || (isNest(factor) && hasFittedNumber(factor.inner));
  return formula.some(({ coefficient, factors }) => !isPlain(coefficient, false) || factors.some(holdsOne));
}

/** In the order of `withNumbers`. */
export function fittedNumbers(formula: Formula): number[] {
  const numbers: number[] = [];
  withNumbers(formula, (value, isPower) => {
    if (!isPlain(value, isPower)) numbers.push(value);
    return value;
  });
  return numbers;
}

export function roundNumberNear(value: number): number | undefined {
  return indices(ROUND.digits)
    .map((i) => significant(value, i + 1))
    .find((each, i) => each === significant(value, i + 1 + ROUND.zeros));
}

export function nearestPlain(value: number, isPower: boolean): number {
  const sizes = [...(isPower ? POWERS : COEFFICIENTS).keys()];
  return Math.sign(value) * cheapest(sizes, (size) => Math.abs(size - Math.abs(value)));
}

/** The same number but for a hair, so that it is fitted. */
export function loose(value: number): number {
  return value * (1 + 2 ** -30);
}

export function formulaBits(formula: Formula): number {
  return formula.reduce((bits, each) => bits + termBits(each), 0);
}

function termBits({ coefficient, factors }: Term): number {
  const own = TERM_BITS + (COEFFICIENTS.get(Math.abs(coefficient)) ?? FITTED_BITS);
  return factors.reduce((bits, factor) => bits + factorBits(factor), own);
}

export function factorBits(factor: Factor): number {
  const size = Math.abs(factor.power);
  const power = (POWERS.get(size) ?? FITTED_BITS + 2 + Math.max(0, Math.log2(size))) + (factor.power < 0 ? 0.5 : 0);
  if (!isNest(factor)) return power + VARIABLE_BITS;
  // A nest's first term is no choice.
  const bits = power + NEST_BITS + formulaBits(factor.inner) - TERM_BITS;
  if (!factor.apply) return bits;
  const isOdd = (each: Factor): boolean => !Number.isInteger(each.power) || (isNest(each) && each.apply !== undefined);
  return (
    bits + FUNCTION_BITS[factor.apply] + (factor.inner.some(({ factors }) => factors.some(isOdd)) ? NESTING_BITS : 0)
  );
}
