// A formula's neighbours. Each is only a start, whose numbers are then fitted.
import { indices } from '../../logic/collections.js';
import {
  isNest,
  nest,
  scaled,
  term,
  withNumbers,
  type Factor,
  type Formula,
  type FunctionName,
  type Nest,
  type Term,
  type Variable,
} from '../formula.js';
import { extent, median } from '../statistics.js';
import { isPlain, loose, nearestPlain } from './length.js';
import { tied } from './rewrite.js';
import type { Sample } from './sample.js';
import { factorsOf, sumsIn, termsOf, type Site, type SumSite } from './sites.js';
import { shorterWaves } from './waves.js';

/** A fitted number within this share of a plain one is tried as that. */
const SNAP = 0.2;
const MOST_ADDED = 5;
const KIN: Partial<Record<FunctionName, FunctionName[]>> = {
  sin: ['cos', 'tan', 'tanh'],
  cos: ['sin'],
  tan: ['sin', 'asin'],
  asin: ['tan'],
  atan: ['tanh', 'sin'],
  tanh: ['atan', 'sin'],
};

/** Shorter formulas: without a part, with a plain number for a fitted one, with two constants tied, or by an identity. */
export function reductions(formula: Formula): Formula[] {
  const sums = sumsIn(formula);
  const terms = sums.flatMap(termsOf);
  return [
    ...sums
      .filter(({ part }) => part.length > 1)
      .flatMap(termsOf)
      .map(({ replace }) => replace([])),
    ...terms.flatMap(factorsOf).map(({ replace }) => replace([])),
    ...snapped(formula),
    ...tied(formula),
    ...shorterWaves(formula),
  ];
}

export function snapped(formula: Formula): Formula[] {
  return eachNumber(formula, (value, isPower) => {
    const plain = nearestPlain(value, isPower);
    return !isPlain(value, isPower) && (isPower || Math.abs(value / plain - 1) < SNAP) ? plain : undefined;
  });
}

/** Formulas with one part changed. */
export function variations(formula: Formula, variables: readonly Variable[], sample: Sample): Formula[] {
  const terms = sumsIn(formula).flatMap(termsOf);
  return [
    ...eachNumber(formula, (value, isPower) => (isPlain(value, isPower) ? loose(value) : undefined)),
    ...terms
      .flatMap(factorsOf)
      .flatMap(({ part, replace }) => changed(part, variables, sample).map((each) => replace([each]))),
    ...terms.flatMap((site) => bent(site, sample)),
    ...sumsIn(formula)
      .slice(1)
      .flatMap((site) => widened(site, variables, sample)),
  ];
}

function eachNumber(formula: Formula, change: (value: number, isPower: boolean) => number | undefined): Formula[] {
  const changes: (number | undefined)[] = [];
  withNumbers(formula, (value, isPower) => (changes.push(change(value, isPower)), value));
  return indices(changes.length).flatMap((index) => {
    let at = 0;
    return changes[index] === undefined
      ? []
      : [withNumbers(formula, (value) => (at++ === index ? changes[index]! : value))];
  });
}

function changed(factor: Factor, variables: readonly Variable[], sample: Sample): Factor[] {
  const { power } = factor;
  const powers = [power * 2, power / 2, power + 1, power - 1].filter((each) => each !== 0 && isPlain(each, true));
  const repowered = [...new Set(powers)].map((each) => ({ ...factor, power: each }));
  if (isNest(factor)) {
    const kin = factor.apply ? [undefined, ...(KIN[factor.apply] ?? [])] : [];
    return [...repowered, ...flattened(factor), ...kin.map((apply) => ({ ...factor, apply }))];
  }
  if (factor.label !== undefined) return [];
  const own = term(1, { ...factor, power: 1 });
  const usual = median(sample.valuesOf([own]).map(Math.abs));
  const others = variables.filter(({ input, label }) => input !== factor.input && label === undefined);
  return [
    ...repowered,
    nest([own, term(loose(usual / 100))], undefined, power),
    ...(['sin', 'abs'] as const).map((apply) => nest([own], apply, power)),
    // In an exponent this turns steady growth into growth by steps.
    nest([term(1), own], 'log', power),
    ...others.flatMap((other) =>
      [1, -1].map((sign) => nest([own, term(sign, { ...other, power: 1 })], undefined, power)),
    ),
  ];
}

/** Over a short range an exponential passes for a line or a hyperbola, and a cosine for a parabola or a circle. */
function flattened({ inner, apply, power }: Nest & Factor): Factor[] {
  if (apply === 'exp') return [1, -1].map((sign) => nest([term(1), ...scaled(inner, sign)], undefined, sign));
  if (apply !== 'cos') return [];
  return [1, 0.5].map((root) => {
    const square = term(loose(-Math.abs(power) / 2 / root), nest(inner, undefined, 2));
    return nest([term(1), square], undefined, Math.sign(power) * root);
  });
}

/** A sum in brackets with a little of every input and a constant added, and all its coefficients set free. */
function widened({ part, replace }: SumSite, variables: readonly Variable[], sample: Sample): Formula[] {
  if (variables.length > MOST_ADDED) return [];
  const sizeOf = (sum: Formula): number => Math.max(...extent(sample.valuesOf(sum)).map(Math.abs));
  const added = [[], ...variables.map((each) => [{ ...each, power: 1 }])].map((factors) =>
    term(sizeOf(part) / sizeOf([term(1000, ...factors)]), ...factors),
  );
  return [replace([...scaled(part, loose(1)), ...added])];
}

/** The term inside a function that leaves small values as they are. */
function bent({ part, replace }: Site<Term>, sample: Sample): Formula[] {
  const [low, high] = extent(sample.valuesOf([part]));
  const scale = loose(0.7 / Math.max(-low, high));
  if (part.factors.length === 0 || !Number.isFinite(scale)) return [];
  const inner = scaled([part], scale);
  return [
    ...(['sin', 'asin', 'atan', 'tanh'] as const).map((apply) => nest(inner, apply)),
    nest([term(1), ...inner], 'log'),
    nest([term(1), term(-1, nest(scaled(inner, -1), 'exp'))]),
  ].map((factor) => replace([term(1 / scale, factor)]));
}
