// One form for formulas that differ only in order and bracketing.
import { FUNCTIONS, isNest, nest, scaled, type Factor, type Formula, type Term } from '../formula.js';
import { isPlain } from './length.js';

type Speller = (value: number, isPower: boolean) => string | number;

const exactly: Speller = (value) => value;

/** Equal for simplified formulas whose numbers are spelled alike. */
export function keyOf(formula: Formula, spell = exactly): string {
  return formula
    .map(({ coefficient, factors }) => `${spell(coefficient, false)}${productKey(factors, spell)}`)
    .join('+');
}

/** Equal for those that differ only in their fitted numbers. */
export function shapeOf(formula: Formula): string {
  return keyOf(formula, (value, isPower) => (isPlain(value, isPower) ? value : 'c'));
}

function productKey(factors: readonly Factor[], spell = exactly): string {
  return factors.map((factor) => `*${baseKey(factor, spell)}^${spell(factor.power, true)}`).join('');
}

export function baseKey(factor: Factor, spell = exactly): string {
  if (isNest(factor)) return `~${factor.apply ?? ''}(${keyOf(factor.inner, spell)})`;
  return factor.label === undefined ? `x${factor.input}` : `x${factor.input}=${factor.label}`;
}

/** With like terms and like factors joined, needless brackets and zeros gone, and all in a fixed order. */
export function simplified(formula: Formula): Formula {
  const terms = new Map<string, Term>();
  for (const { coefficient, factors } of formula.map(simplifiedTerm).flatMap(opened)) {
    const key = productKey(factors);
    terms.set(key, { coefficient: coefficient + (terms.get(key)?.coefficient ?? 0), factors });
  }
  return inOrder(terms).filter(({ coefficient }) => coefficient !== 0);
}

export function opened(term: Term): Formula {
  const [first] = term.factors;
  const isBare = term.factors.length === 1 && isNest(first) && !first.apply && first.power === 1;
  return isBare && Math.abs(term.coefficient) === 1 ? scaled(first.inner, term.coefficient) : [term];
}

function simplifiedTerm(term: Term): Term {
  let { coefficient } = term;
  const bases = new Map<string, Factor>();
  const exponent: Term[] = [];
  const take = (factor: Factor): void => {
    const key = baseKey(factor);
    bases.set(key, { ...factor, power: factor.power + (bases.get(key)?.power ?? 0) });
  };
  const waiting = [...term.factors];
  for (const factor of waiting) {
    if (!isNest(factor)) {
      take(factor);
      continue;
    }
    const { apply, power } = factor;
    const inner = simplified(factor.inner);
    const [only = { coefficient: 0, factors: [] }] = inner;
    if (apply === 'exp') exponent.push(...scaled(inner, power));
    else if (inner.length > 1) take(nest(inner, apply, power));
    else if (only.factors.length === 0)
      coefficient *= (apply ? FUNCTIONS[apply].of(only.coefficient) : only.coefficient) ** power;
    else if (apply || (only.coefficient < 0 && !Number.isInteger(power))) take(nest(inner, apply, power));
    else {
      coefficient *= only.coefficient ** power;
      waiting.push(...only.factors.map((each) => ({ ...each, power: each.power * power })));
    }
  }
  const varying = exponent.filter(({ factors }) => factors.length > 0);
  for (const each of exponent) if (each.factors.length === 0) coefficient *= Math.exp(each.coefficient);
  const joined = varying.length > 1 ? simplified(varying) : varying;
  if (joined.length > 0) take(nest(joined, 'exp'));
  return { coefficient, factors: inOrder(bases).filter(({ power }) => power !== 0) };
}

function inOrder<T>(byKey: ReadonlyMap<string, T>): T[] {
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}
