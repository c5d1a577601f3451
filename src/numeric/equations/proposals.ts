// Whole formulas from sparse regression: sums of terms, and products of powers, which are sums of logarithms.
import type { Budget } from '../../logic/budget.js';
import { cheapest, cheapestFew, distinctBy } from '../../logic/collections.js';
import { isNest, nest, term, type Factor, type Formula, type FunctionName } from '../formula.js';
import { orthonormal, regress, remainder } from '../least-squares.js';
import { dot, productOf } from '../vectors.js';
import type { Dictionary, Entry } from './dictionary.js';
import { loose, nearestPlain } from './length.js';
import type { Sample } from './sample.js';
import { keyOf } from './simplify.js';
import { SubsetSearch, type Problem } from './subsets.js';

/** A short dictionary is searched almost exhaustively. Each longer one starts from what the shorter found. */
const TIERS = [
  { entries: 40, width: 60 },
  { entries: 250, width: 40 },
  { entries: 1500, width: 16 },
  { entries: Infinity, width: 5 },
];
const MOST_TERMS = 8;
const MOST_FACTORS = 3;
/** Of each size, from each tier. */
const PROPOSED = 2;
/** With so few variables, so many factors are weighed as the only one, and so many of different shapes are fitted. */
const SHAPED = { variables: 4, weighed: 4000, ranked: 200, tried: 12 };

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

export function proposals(dictionary: Dictionary, sample: Sample, budget: Budget): Formula[] {
  const { terms } = dictionary;
  const mixed = terms.slice(0, Math.ceil(terms.length * LINK_SHARES.mixed));
  const plain = terms
    .filter(({ factors }) => !factors.some(isNest))
    .slice(0, Math.ceil(terms.length * LINK_SHARES.plain));
  const links = LINKS.filter((link) => suits(link, sample.data.target.values));
  return [
    ...products(dictionary, sample, budget),
    ...[terms, plain].flatMap((entries) => sums(entries, root(1), MOST_TERMS, sample, budget)),
    ...links.flatMap((link) => sums(mixed, link, link.apply ? 2 : 4, sample, budget)),
    ...links.flatMap((link) => (link.apply ? [] : sums(plain, link, 5, sample, budget))),
  ];
}

/** Only those that are plain sums of so many terms at most. */
export function shortSums({ terms }: Dictionary, mostTerms: number, sample: Sample, budget: Budget): Formula[] {
  return sums(terms, root(1), mostTerms, sample, budget);
}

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
function products({ variables, factors }: Dictionary, sample: Sample, budget: Budget): Formula[] {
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
  return [alone, ...shaped, ...bestSubsets(problem, MOST_FACTORS, sample, budget)].flatMap(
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
  const shapeOf = ({ entry, power }: (typeof options)[number]): string =>
    keyOf([term(power, ...entry.factors)], Math.sign);
  return distinctBy(
    cheapestFew(options, SHAPED.ranked, ({ cost }) => cost),
    shapeOf,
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

function bestSubsets(
  problem: Problem,
  mostSize: number,
  sample: Sample,
  budget: Budget,
): { chosen: Entry[]; coefficients: number[] }[] {
  const found = new Map<string, { chosen: Entry[]; coefficients: number[] }>();
  let starts: (readonly number[])[] = [];
  for (const { entries, width } of TIERS) {
    const search = new SubsetSearch({ ...problem, entries: problem.entries.slice(0, entries) }, sample, budget);
    const levels = search.search(width, mostSize, starts);
    for (const { chosen } of levels.flatMap((level) => level.slice(0, PROPOSED))) {
      const key = chosen.toSorted((a, b) => a - b).join();
      found.set(key, { chosen: chosen.map((j) => problem.entries[j]), coefficients: search.coefficientsOf(chosen) });
    }
    if (entries >= problem.entries.length || levels.length === 0) break;
    // The best subset, whole and with each entry left out, so that the next tier can add to it or mend it.
    const { chosen } = cheapest(levels, ([first]) => first.bits)[0];
    starts = [chosen, ...chosen.map((_, i) => chosen.toSpliced(i, 1))];
  }
  return [...found.values()];
}
