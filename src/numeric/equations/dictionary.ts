// The building blocks of formulas, listed by length: products of powers, and simple functions of those.
import { cheapestFew, indices, memo, pairsOf } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { varies } from '../data.js';
import {
  isNest,
  multiply,
  nest,
  term,
  variablesIn,
  type Factor,
  type FunctionName,
  type Variable,
} from '../formula.js';
import { extent, median } from '../statistics.js';
import { dot, logarithmsOf, productOf, vector } from '../vectors.js';
import { factorBits, hasFittedNumber, loose } from './length.js';
import type { Sample } from './sample.js';

export interface Entry {
  readonly factors: readonly Factor[];
  readonly bits: number;
  /** On the sample's rows. */
  readonly values: Float64Array;
}

/** Both lists have the shortest entries first. */
export interface Dictionary {
  /** What a sum may add. */
  readonly terms: readonly Entry[];
  /** For each input, the terms that depend on it alone. */
  readonly termsIn: ReadonlyMap<number, readonly Entry[]>;
  /** What a product may be multiplied by, to any power. The values are logarithms. */
  readonly factors: readonly Entry[];
  /** The variables that are never 0, likewise. */
  readonly variables: readonly Entry[];
}

/** A text input with more labels gives no variables. */
export const MOST_LABELS = 8;
const POWERS = [1, -1, 2, -2, 0.5, 3, -0.5, -3, 4, 1.5, 5];
/** Of the dictionary's size: how many products of powers it starts from, and how many become arguments of functions. */
const MONOMIAL_SHARE = 1 / 4;
const ARGUMENT_SHARE = 1 / 16;
/** Where a fitted scale starts, as the argument's median size. */
const SCALES = { ofVariable: [0.1, 0.3, 1, 3, 10], ofProduct: [0.1, 0.3, 1, 3] };
/** Steps and peaks start at these shares of a variable's range, and so many times as narrow as it. */
const PLACES = { at: [0.1, 0.3, 0.5, 0.7, 0.9], narrow: [4, 12] };
/** A wave is tried at each multiple of this many radians over the argument's range, since a fit finds only near ones. */
const WAVE_STEP = 2;
const WAVES = { ofVariable: 40, ofProduct: 5 };
/** A fitted scale is priced low here, or a large dictionary would hold hardly any. */
const SCALE_DISCOUNT = 6;
/** So is a function of a difference, which laws have as often as one of a product. */
const DIFFERENCE_DISCOUNT = 6;
/** Most terms of laws are products of powers and plain waves, so the others come later. */
const RARITY_BITS = 4;
/** The share of the rows over which a term must be spread. */
const LEAST_BREADTH = 0.03;

type Listed = Omit<Entry, 'values'>;

export function dictionaryOf(variables: readonly Variable[], sample: Sample, size: number): Dictionary {
  const numeric = variables.filter(({ label }) => label === undefined);
  const singles = usable(
    variables.map((each) => listed({ ...each, power: 1 })),
    sample,
  );
  const monomials = usable(monomialsOf([...variables, ...differencesOf(numeric)], size * MONOMIAL_SHARE), sample);
  const arguments_ = monomials
    .filter(({ factors }) => factors.every((each) => !('label' in each)))
    .slice(0, size * ARGUMENT_SHARE);
  const shapes = usable(byBits(arguments_.flatMap(shapesOf)).slice(0, size), sample);

  const one = { factors: [], bits: 0, values: vector(sample.count).fill(1) };
  const raised = shapes.flatMap((shape) => powersOf(shape));
  const parts = byBits(
    [...shapes, ...raised].map((each) => (isCommon(each) ? each : { ...each, bits: each.bits + RARITY_BITS })),
  );
  const waves = parts
    .filter(({ factors: [only] }) => 'apply' in only && (only.apply === 'sin' || only.apply === 'cos'))
    .slice(0, 6 * numeric.length);
  const terms = byBits([
    one,
    ...monomials,
    ...productsOf([one, ...monomials], parts, size),
    ...productsOf(waves, waves, size / 16),
  ]);
  const logarithms = (list: readonly Entry[]): Entry[] =>
    list.map((entry) => ({ ...entry, values: logarithmsOf(entry.values) })).filter(({ values }) => isTame(values));
  return {
    terms: terms.filter(isBroad).slice(0, size),
    termsIn: byOnlyInput([...monomials, ...parts].filter(isBroad)),
    factors: logarithms(shapes),
    variables: logarithms(singles),
  };
}

/** The functions of one input that have a constant to fit, however long they are. */
export function curvesOf(input: Entry, sample: Sample): Entry[] {
  const shapes = usable(shapesOf(input), sample).filter(({ factors }) => hasFittedNumber([term(1, ...factors)]));
  // As it is, a bracket is a line, or an exponential.
  const isBracket = ({ factors: [only] }: Entry): boolean => isNest(only) && !only.apply;
  const inverses = shapes
    .filter(isBracket)
    .flatMap(powersOf)
    .filter(({ factors: [{ power }] }) => power === -1);
  return [...shapes.filter((each) => !isBracket(each)), ...inverses].filter(isBroad);
}

function usable(list: readonly Listed[], sample: Sample): Entry[] {
  const entries = list.map((each) => ({ ...each, values: sample.valuesOf([term(1, ...each.factors)]) }));
  return entries.filter(({ values }) => isTame(values));
}

const listed = (factor: Factor, discount = 0): Listed => ({ factors: [factor], bits: factorBits(factor) - discount });
export const byBits = <T extends Listed>(list: readonly T[]): T[] => list.toSorted((a, b) => a.bits - b.bits);

function byOnlyInput(entries: readonly Entry[]): Map<number, Entry[]> {
  const groups = new Map<number, Entry[]>();
  for (const entry of byBits(entries)) {
    const [first, ...rest] = variablesIn([term(1, ...entry.factors)]);
    if (rest.every(({ input }) => input === first.input)) memo(groups, first.input, () => []).push(entry);
  }
  return groups;
}

function isCommon({ factors: [only] }: Entry): boolean {
  if (!isNest(only) || only.power < 0 || !['sin', 'cos', 'exp', 'log'].includes(only.apply ?? '')) return false;
  return only.inner[0].factors.length === 1 && only.inner[0].factors[0].power === 1;
}

/** A function that is nothing outside a few rows would fit their noise, and explode beyond them. */
function isBroad({ factors, values }: Entry): boolean {
  if (!factors.some(isNest)) return true;
  const squares = dot(values, values);
  let concentration = 0;
  for (let i = 0; i < values.length; i++) {
    const share = (values[i] * values[i]) / squares;
    concentration += share * share;
  }
  return 1 / concentration >= LEAST_BREADTH * values.length;
}

function isTame(values: Float64Array): boolean {
  const squares = dot(values, values);
  return squares > 1e-250 && squares < 1e250 && varies(values);
}

function differencesOf(variables: readonly Variable[]): Factor[] {
  const singles = variables.map((each): Factor => ({ ...each, power: 1 }));
  return pairsOf(singles).flatMap(([a, b]) => [-1, 1].map((sign) => nest([term(1, a), term(sign, b)])));
}

/** The shortest products of powers of the bases. */
function monomialsOf(bases: readonly (Variable | Factor)[], most: number): Listed[] {
  let products: Listed[] = [{ factors: [], bits: 0 }];
  for (const base of bases) {
    const powers = 'label' in base ? [1] : 'inner' in base ? [1, -1, 2, -2] : POWERS;
    const options = powers.map((power) => listed({ ...base, power }));
    const bound = products.length > most ? products.at(-1)!.bits : Infinity;
    const longer = options.flatMap((option) =>
      products.filter(({ bits }) => bits + option.bits < bound).map((each) => joined(each, option)),
    );
    products = byBits([...products, ...longer]).slice(0, most + 1);
  }
  return products.slice(1);
}

const joined = (a: Listed, b: Listed): Listed => ({ factors: [...a.factors, ...b.factors], bits: a.bits + b.bits });

/** The simple functions of one argument, with plain scales and with scales that suit its values. */
function shapesOf({ factors, values }: Entry): Listed[] {
  const [low, high] = extent(values);
  const [usual, largest] = [median(values.map(Math.abs)) || high - low, Math.max(-low, high)];
  const isVariable = factors.length === 1 && 'input' in factors[0] && factors[0].power === 1;
  const [first] = factors;
  const isDifference = factors.length === 1 && isNest(first) && first.power === 1 && first.inner[1].coefficient < 0;
  const discount = isDifference ? DIFFERENCE_DISCOUNT : 0;
  const of = (apply: FunctionName | undefined, scale: number): Factor => nest([term(scale, ...factors)], apply);
  const onePlus = (scale: number, ...rest: Factor[]): Factor => nest([term(1), term(scale, ...rest)]);
  const saturations = (scale: number): Factor[] => [
    onePlus(-1, of('exp', -scale)),
    onePlus(-1, of('exp', scale)),
    onePlus(1, of('exp', scale)),
    of('tanh', scale),
    of('atan', scale),
  ];
  const waves = (scale: number): Factor[] => (scale * (high - low) < 100 ? [of('sin', scale), of('cos', scale)] : []);

  const plain = [
    ...[1, -1].flatMap((sign) => [onePlus(sign, ...factors), of('exp', sign), onePlus(sign, of('cos', 1))]),
    ...(['log', 'tan', 'asin'] as const).map((apply) => of(apply, 1)),
    ...(low < 0 ? [of('abs', 1)] : []),
    ...saturations(1),
    ...[1, 2, 0.5, Math.PI, 2 * Math.PI].flatMap(waves),
  ];
  const scales = (isVariable ? SCALES.ofVariable : SCALES.ofProduct).map((scale) => loose(scale / usual));
  const fitted = [
    ...scales.flatMap((scale) => [
      onePlus(scale, ...factors),
      of('exp', -scale),
      of('exp', scale),
      ...saturations(scale).slice(0, 2),
    ]),
    ...[0.5, 0.9, 1.5, 3].map((scale) => onePlus(loose((high > 0 ? -scale : scale) / largest), ...factors)),
    ...indices(isVariable ? WAVES.ofVariable : WAVES.ofProduct).flatMap((i) =>
      waves(loose(((i + 0.5) * WAVE_STEP) / (high - low))),
    ),
  ];
  const steps = isVariable
    ? PLACES.at.flatMap((at) => PLACES.narrow.map((steep) => [low + at * (high - low), steep / (high - low)]))
    : [];
  const placed = steps.flatMap(([centre, steep]) => [
    onePlus(loose(Math.exp(-steep * centre)), of('exp', loose(steep))),
    nest([term(loose(-steep * steep), nest([term(loose(-centre)), term(1, ...factors)], undefined, 2))], 'exp'),
  ]);
  return [
    ...plain.map((each) => listed(each, discount)),
    ...fitted.map((each) => listed(each, discount + SCALE_DISCOUNT)),
    ...placed.map((each) => listed(each, 3 * SCALE_DISCOUNT)),
  ];
}

/** A bracket's inverse and roots, and a wave's square and inverse. */
function powersOf({ factors: [factor], bits, values }: Entry): Entry[] {
  const apply = 'apply' in factor ? factor.apply : undefined;
  const powers = !apply ? [-1, 0.5, -0.5] : apply === 'sin' || apply === 'cos' ? [2, -1] : [];
  return powers.flatMap((power) => {
    const raised = { ...factor, power };
    const own = vector(values.length).fill(1);
    multiply(own, values, power);
    return isTame(own)
      ? [{ factors: [raised], bits: bits + factorBits(raised) - factorBits(factor), values: own }]
      : [];
  });
}

/** About so many of the shortest products of an entry from each list. */
function productsOf(first: readonly Entry[], second: readonly Entry[], most: number): Entry[] {
  // In lists sorted by length, a pair is among the shortest only if the product of its ranks is small.
  const pairs = first.flatMap((a, i) =>
    second.slice(first === second ? i + 1 : 0, Math.ceil(most / (i + 1))).map((b) => [a, b]),
  );
  return cheapestFew(pairs, most, (pair) => sumBy(pair, ({ bits }) => bits)).flatMap(([a, b]) => {
    const values = productOf(a.values, b.values);
    return isTame(values) ? [{ ...joined(a, b), values }] : [];
  });
}
