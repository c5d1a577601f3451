// Whole formulas from sparse regression: sums of terms, and products of powers, which are sums of logarithms.
import type { Budget } from '../../logic/budget.js';
import { cheapestFew, distinctBy } from '../../logic/collections.js';
import { isNest, nest, term, type Factor, type Formula, type FunctionName } from '../formula.js';
import { orthonormal, regress, remainder } from '../least-squares.js';
import { dot, productOf } from '../vectors.js';
import { byBits, type Dictionary, type Entry } from './dictionary.js';
import { loose, nearestPlain } from './length.js';
import { ratios } from './ratios.js';
import type { Sample } from './sample.js';
import { keyOf } from './simplify.js';
import { bestSubsets, SubsetSearch, type Problem } from './subsets.js';

const MOST_TERMS = 8;
const MOST_FACTORS = 3;
/** Terms of a sum in an exponent. */
const MOST_EXPONENTS = 5;
/** With so few variables, so many factors are weighed as the only one, and so many of different shapes are fitted. */
const SHAPED = { variables: 4, weighed: 4000, ranked: 200, tried: 12 };

/** A factor that is known is tried with so many products of powers, and adds this length, since terms share it. */
const COFACTORS = 250;
const SHARED_BITS = 3;

/** The target may be a function of a sum. `of` leads from the target to the sum, and `slope` is its derivative. */
interface Link {
  readonly of: (y: number) => number;
  readonly slope: (y: number) => number;
  readonly apply?: FunctionName;
  readonly power?: number;
}

const root = (power: number): Link => ({
  of: (y) => y ** (1 / power),
  slope: (y) => y ** (1 / power - 1) / power,
  power,
});
const LINKS: readonly Link[] = [
  root(0.5),
  root(-1),
  root(-0.5),
  { of: Math.log, slope: (y) => 1 / y, apply: 'exp' },
  { of: Math.exp, slope: Math.exp, apply: 'log' },
  { of: Math.sin, slope: Math.cos, apply: 'asin' },
  { of: Math.cos, slope: Math.sin, apply: 'acos' },
  { of: Math.tan, slope: (y) => 1 / Math.cos(y) ** 2, apply: 'atan' },
];
/** The shares of the dictionary that each link tries: of all terms, and of those that are products of powers alone. */
const LINK_SHARES = { mixed: 1 / 12, plain: 1 / 20 };

/** In batches, the commonest forms first, so that a search can do without the rest. */
export function* proposals(dictionary: Dictionary, sample: Sample, budget: Budget): Generator<Formula[]> {
  const { terms } = dictionary;
  const mixed = terms.slice(0, Math.ceil(terms.length * LINK_SHARES.mixed));
  const plain = terms.filter(isMonomial).slice(0, Math.ceil(terms.length * LINK_SHARES.plain));
  const exponentials = plain.slice(1).map((each) => ({ ...each, factors: [nest([term(1, ...each.factors)], 'exp')] }));
  const links = LINKS.filter((link) => suits(link, sample.data.target.values));
  yield [...products(dictionary, sample, budget), ...sums(plain, root(1), MOST_TERMS, sample, budget)];
  yield sums(terms, root(1), MOST_TERMS, sample, budget);
  yield products({ ...dictionary, factors: exponentials }, sample, budget, MOST_EXPONENTS);
  yield links.flatMap((link) => sums(mixed, link, link.apply ? 2 : 4, sample, budget));
  yield links.flatMap((link) => (link.apply ? [] : sums(plain, link, 5, sample, budget)));
  yield ratios(dictionary, sample, budget);
}

/** Only plain sums of so many terms at most, and one product of powers. */
export function shortProposals(dictionary: Dictionary, mostTerms: number, sample: Sample, budget: Budget): Formula[] {
  return [
    ...products({ ...dictionary, factors: [] }, sample, budget),
    ...sums(dictionary.terms, root(1), mostTerms, sample, budget),
  ];
}

/** Sums in which terms may also hold these factors, whose constants an earlier formula has settled. */
export function sumsWith(parts: readonly Factor[], { terms }: Dictionary, sample: Sample, budget: Budget): Formula[] {
  const plain = terms.filter(isMonomial).slice(0, COFACTORS);
  const joined = parts.flatMap((part) => {
    const values = sample.valuesOf([term(1, part)]);
    return plain.map((each) => ({
      factors: [...each.factors, part],
      bits: each.bits + SHARED_BITS,
      values: productOf(each.values, values),
    }));
  });
  return sums(byBits([...terms.slice(0, COFACTORS), ...joined]), root(1), MOST_TERMS, sample, budget);
}

const isMonomial = ({ factors }: Entry): boolean => !factors.some(isNest);

function suits({ apply, power }: Link, values: Float64Array): boolean {
  if (power === -1) return values.every((y) => y !== 0);
  if (apply === 'log') return values.every((y) => Math.abs(y) < 20);
  if (apply === 'asin' || apply === 'atan') return values.every((y) => Math.abs(y) < 1.7);
  return values.every((y) => y > 0 && (apply !== 'acos' || y < 3.3));
}

function sums(entries: readonly Entry[], link: Link, mostTerms: number, sample: Sample, budget: Budget): Formula[] {
  const { values } = sample.data.target;
  const weights = sample.weights.map(
    (weight, row) => weight / Math.max(Math.abs(link.slope(values[row])), link.apply?.startsWith('a') ? 0.1 : 0),
  );
  const target = weights.map((weight, row) => weight * link.of(values[row]));
  return bestSubsets({ entries, weights, target, given: [] }, mostTerms, sample, budget).map(
    ({ chosen, coefficients }) => {
      const sum = chosen.map(({ factors }, i) => term(loose(coefficients[i]), ...factors));
      return [term(1, nest(sum, link.apply, link.power))];
    },
  );
}

/** Each comes with its powers rounded and, where they are far from plain, also as they were fitted. */
function products({ variables, factors }: Dictionary, sample: Sample, budget: Budget, most = MOST_FACTORS): Formula[] {
  const { values } = sample.data.target;
  const weights = sample.weighted.map(Math.abs);
  const target = weights.map((weight, row) => (weight === 0 ? 0 : weight * Math.log(Math.abs(values[row]))));
  const given = [weights, ...variables.map((entry) => productOf(entry.values, weights))];
  const problem = { entries: factors, weights, target, given };
  const alone = {
    chosen: [],
    coefficients: new SubsetSearch({ ...problem, entries: [] }, sample, budget).coefficientsOf([]),
  };
  const shaped = variables.length <= SHAPED.variables ? withOneShape(problem, budget) : [];
  return [alone, ...shaped, ...bestSubsets(problem, most, sample, budget)].flatMap(
    ({ chosen, coefficients: [, ...powers] }) => {
      const bases = [...variables, ...chosen].map(({ factors: [only] }) => only);
      return [0.5, 0.07].map((reach) => [term(1, ...bases.map((base, i) => raised(base, powers[i], reach)))]);
    },
  );
}

/**
 * The best factor of each shape, above or below the line. Its scale is only a start, so with a free power one that
 * nearly cancels a variable would get a wild one.
 */
function withOneShape(
  { entries, weights, target, given }: Problem,
  budget: Budget,
): { chosen: Entry[]; coefficients: number[] }[] {
  const basis = orthonormal(given);
  const left = remainder(target, basis);
  const options = entries.slice(0, SHAPED.weighed).flatMap((entry) => {
    budget.spend(2 * basis.length * weights.length);
    const own = remainder(productOf(entry.values, weights), basis);
    return [1, -1].map((power) => ({ entry, power, cost: dot(own, own) - 2 * power * dot(own, left) }));
  });
  const signedShapeOf = ({ entry, power }: (typeof options)[number]): string =>
    keyOf([term(power, ...entry.factors)], Math.sign);
  return distinctBy(
    cheapestFew(options, SHAPED.ranked, ({ cost }) => cost),
    signedShapeOf,
  )
    .slice(0, SHAPED.tried)
    .map(({ entry, power }) => {
      const fit = regress(
        given,
        target.map((value, row) => value - power * weights[row] * entry.values[row]),
      );
      return { chosen: [entry], coefficients: [...given.map((_, i) => fit.coefficient(i)), power] };
    });
}

/** To the nearest half, if that is within reach. An exponential takes any power into its scale. */
export function raised(base: Factor, power: number, reach: number): Factor {
  if (isNest(base) && base.apply === 'exp') return { ...base, power };
  const half = Math.round(2 * power) / 2;
  const plain = half === 0 && !isNest(base) ? 0 : nearestPlain(half || Math.sign(power) / 2, true);
  return { ...base, power: Math.abs(plain - power) <= reach || reach >= 0.5 ? plain : power };
}
