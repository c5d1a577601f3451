// Formulas in infix form, for people and for Prolog.
import {
  isNest,
  type Factor,
  type Formula,
  type FunctionName,
  type Term,
  type Variable,
} from '../../numeric/formula.js';

export interface Notation {
  readonly variable: (variable: Variable) => string;
  /** Prolog has no `ramp`, and needs a point before an exponent. */
  readonly isProlog?: boolean;
}

export function formulaText(formula: Formula, notation: Notation): string {
  // A sum reads best with a positive term first and its constant last, unless only the constant is positive.
  const byKind = formula.toSorted((a, b) => Number(isConstant(a)) - Number(isConstant(b)));
  const lead = byKind.find(({ coefficient }) => coefficient > 0) ?? byKind[0];
  if (!lead) return '0';
  const rest = byKind.filter((each) => each !== lead);
  const signed = rest.map((each) => ` ${each.coefficient < 0 ? '-' : '+'} ${sizeText(each, notation)}`);
  return `${lead.coefficient < 0 ? '-' : ''}${sizeText(lead, notation)}${signed.join('')}`;
}

export function numberText(value: number, isProlog = false): string {
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e7 || Math.abs(value) < 1e-4);
  const text = (isExtreme ? value.toExponential() : String(value)).replace('e+', 'e');
  return isProlog ? text.replace(/^(-?\d)e/, '$1.0e') : text;
}

const isConstant = ({ factors }: Term): boolean => factors.length === 0;

const NAMED = new Map([
  [Math.PI, 'pi'],
  [2 * Math.PI, '2*pi'],
]);

/** A term without its sign. */
function sizeText({ coefficient, factors }: Term, notation: Notation): string {
  const size = Math.abs(coefficient);
  const above = factors.filter(({ power }) => power > 0).map((each) => powerText(each, notation));
  const below = factors.filter(({ power }) => power < 0).map((each) => powerText(each, notation));
  if (size !== 1 || above.length === 0) above.unshift(NAMED.get(size) ?? numberText(size, notation.isProlog));
  if (below.length === 0) return above.join('*');
  return `${above.join('*')}/${below.length > 1 ? `(${below.join('*')})` : below[0]}`;
}

/** A factor without the sign of its power. */
function powerText(factor: Factor, notation: Notation): string {
  const power = Math.abs(factor.power);
  const raised = power === 1 && !notation.isProlog ? raisedText(factor, notation) : undefined;
  if (raised) return raised;
  const bare = isNest(factor)
    ? callText(factor.apply, formulaText(factor.inner, notation), notation)
    : notation.variable(factor);
  if (power === 0.5) return `sqrt(${bare})`;
  const base = isNest(factor) && !factor.apply ? `(${bare})` : bare;
  return power === 1 ? base : `${base}^${power === 1 / 3 ? '(1/3)' : numberText(power, notation.isProlog)}`;
}

/** `exp(n*log(x))` as `x^n`. */
function raisedText(factor: Factor, notation: Notation): string | undefined {
  if (!isNest(factor) || factor.apply !== 'exp' || factor.inner.length > 1) return undefined;
  const [{ coefficient, factors }] = factor.inner;
  const logarithm = factors.filter(isNest).find(({ apply, power }) => apply === 'log' && power === 1);
  if (!logarithm) return undefined;
  const sides = [logarithm.inner, [{ coefficient, factors: factors.filter((each) => each !== logarithm) }]];
  return sides
    .map((side) => formulaText(side, notation))
    .map((text) => (/^\w+$/.test(text) ? text : `(${text})`))
    .join('^');
}

function callText(apply: FunctionName | undefined, argument: string, { isProlog }: Notation): string {
  if (apply === 'ramp' && isProlog) return `max(0, min(1, ${argument}))`;
  return apply ? `${apply}(${argument})` : argument;
}
