// A formula's neighbours. Each is only a start, whose numbers are then fitted.
import type { Budget } from '../../logic/budget.js';
import { indices } from '../data.js';
import { isNest, nest, scaled, term, withNumbers } from '../formula.js';
import type { Factor, Formula, FunctionName, Term, Variable } from '../formula.js';
import { extent, median } from '../statistics.js';
import type { Dictionary, Entry } from './dictionary.js';
import { gradientOf, traceOf } from './gradient.js';
import { isPlain, loose, nearestPlain } from './length.js';
import { raised } from './proposals.js';
import { tied } from './rewrite.js';
import type { Sample } from './sample.js';
import { factorsOf, sumsIn, termsOf, type Site } from './sites.js';
import { SubsetSearch } from './subsets.js';

/** Entries that are weighed for each place, and how many of them are tried there. */
const WEIGHED = 700;
const TRIED = 2;
/** A fitted number within this share of a plain one is tried as that. */
const SNAP = 0.2;
const KIN: Partial<Record<FunctionName, FunctionName[]>> = {
  sin: ['cos', 'tan', 'tanh'],
  cos: ['sin'],
  tan: ['sin', 'asin'],
  asin: ['tan'],
  atan: ['tanh', 'sin'],
  tanh: ['atan', 'sin'],
};

/** Shorter formulas: without a part, with a plain number for a fitted one, or with two constants tied. */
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
    return [...repowered, ...kin.map((apply) => ({ ...factor, apply }))];
  }
  if (factor.label !== undefined) return [];
  const own = term(1, { ...factor, power: 1 });
  const usual = median(sample.valuesOf([own]).map(Math.abs));
  const others = variables.filter(({ input, label }) => input !== factor.input && label === undefined);
  return [
    ...repowered,
    nest([own, term(loose(usual / 100))], undefined, power),
    ...(['sin', 'abs'] as const).map((apply) => nest([own], apply, power)),
    ...others.flatMap((other) =>
      [1, -1].map((sign) => nest([own, term(sign, { ...other, power: 1 })], undefined, power)),
    ),
  ];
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

/** Longer formulas. At each place, the entries are tried that the gradient says would lower the loss most. */
export function insertions(formula: Formula, dictionary: Dictionary, sample: Sample, budget: Budget): Formula[] {
  const trace = traceOf(formula, sample.data.inputs, sample.count);
  const gradient = gradientOf(trace, sample.weights);
  const target = sample.weighted.map((value, row) => value - sample.weights[row] * trace.values[row]);
  const bestAt = (weights: Float64Array, all: readonly Entry[], also: Float64Array[]): Term[] => {
    const entries = all.slice(0, WEIGHED);
    const search = new SubsetSearch(
      { entries, weights, target, given: [...gradient.numbers, ...also] },
      sample,
      budget,
    );
    const [best = []] = search.search(TRIED, 1);
    return best.map(({ chosen }) => term(loose(search.coefficientsOf(chosen).at(-1)!), ...entries[chosen[0]].factors));
  };
  const bases = [...dictionary.variables, ...dictionary.factors];

  return sumsIn(formula).flatMap((sum, s) => {
    const { added, grown } = gradient.sums[s];
    // A full step may leave the formula's domain, so a small one is tried too.
    const longer = bestAt(added, dictionary.terms, []).flatMap((each) =>
      [1, 0.1].map((share) => sum.replace([...sum.part, ...scaled([each], share)])),
    );
    const wider = termsOf(sum).flatMap(({ part, replace }, t) => {
      const corrections = bestAt(grown[t], dictionary.terms, [grown[t]]).flatMap((each) => [
        nest([term(1), each]),
        nest([term(1), ...scaled([each], -1)], undefined, -1),
        nest([term(1), ...scaled([each], -2)], undefined, -0.5),
        nest([each], 'exp'),
      ]);
      const powers = bestAt(grown[t], bases, [grown[t]]).map(({ coefficient, factors: [base] }) =>
        raised(base, coefficient, 0.5),
      );
      return [...corrections, ...powers].map((factor) => {
        const size = median(sample.valuesOf([term(1, factor)]).map(Math.abs));
        return replace([term(loose(part.coefficient / size), ...part.factors, factor)]);
      });
    });
    return [...longer, ...wider];
  });
}
