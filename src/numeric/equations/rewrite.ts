// Algebra: other ways to write a formula. One that changes the values, as under a root it may, fails when it is scored.
import { cheapest, pairsOf } from '../../logic/collections.js';
import { sum } from '../../logic/sums.js';
import { isNest, nest, scaled, term, type Factor, type Formula, type Term } from '../formula.js';
import { fittedNumbers, formulaBits, isPlain, nearestPlain, roundNumberNear } from './length.js';
import type { Sample } from './sample.js';
import { baseKey, simplified } from './simplify.js';
import { factorsOf, sumsIn, termsOf, type Site, type SumSite } from './sites.js';

/** Two fitted coefficients that differ from a plain ratio by less than this share may be one constant. */
const NEARLY = 0.06;
const STACKING_BITS = 6;
/** For a number that is not round. It only breaks ties, as between `3.5/(x + 1.2)` and `2.917/(0.8333*x + 1)`. */
const ODD_NUMBER_BITS = 0.1;

/** The shortest form that rewriting reaches, one step at a time. */
export function shortest(formula: Formula, lengthOf = formulaBits): Formula {
  const next = cheapest([formula, ...rewritten(formula)], lengthOf);
  return next === formula ? formula : shortest(next, lengthOf);
}

/** The form that people would write, if it fits as well. */
export function readable(formula: Formula, sample: Sample): Formula {
  const odd = (each: Formula): number => fittedNumbers(each).filter((value) => !roundNumberNear(value)).length;
  const result = shortest(formula, (each) => formulaBits(each) + awkwardness(each) + ODD_NUMBER_BITS * odd(each));
  return sample.judge(result).errorBits < sample.judge(formula).errorBits + 0.1 ? result : formula;
}

/** In bits: for fractions below a fraction bar, brackets within brackets, and minus signs in odd places. */
function awkwardness(formula: Formula, depth = 0): number {
  const costs = formula.flatMap(({ coefficient, factors }) =>
    factors.filter(isNest).map(({ inner, apply, power }) => {
      const isStacked = power === -1 && inner.some((each) => each.factors.some((factor) => factor.power < 0));
      const isBackwards = inner.every((each) => each.coefficient < 0);
      const own = apply
        ? 0
        : (isStacked ? STACKING_BITS : 0) + (isBackwards ? 2 : 0) + (coefficient < 0 ? 1 : 0) + 3 * depth;
      return own + awkwardness(inner, apply ? 0 : depth + 1);
    }),
  );
  return sum(costs);
}

function rewritten(formula: Formula): Formula[] {
  const sums = sumsIn(formula);
  const terms = sums.flatMap(termsOf);
  return [
    ...sums.flatMap((site) => factored(site, false)),
    ...terms.flatMap(rescaled),
    ...terms.flatMap(expanded),
    ...terms.flatMap(factorsOf).flatMap(cancelled),
  ].map(simplified);
}

/** Forms that hold only if two coefficients are tied, such as `c (x - y)` for `1.98 x - 2.01 y`. */
export function tied(formula: Formula): Formula[] {
  return sumsIn(formula)
    .flatMap((site) => factored(site, true))
    .map(simplified);
}

/** For each pair of terms, and for all together, what they share is put before a bracket. */
function factored({ part: terms, replace }: SumSite, tie: boolean): Formula[] {
  const pairs = pairsOf(terms);
  return (terms.length > 2 ? [...pairs, terms] : pairs).flatMap((group) => {
    const lead = group[0].coefficient;
    const ratioOf = ({ coefficient }: Term): number => {
      const plain = nearestPlain(coefficient / lead, false);
      return tie && Math.abs(coefficient / lead / plain - 1) < NEARLY ? plain : coefficient / lead;
    };
    const shared = sharedFactors(group);
    const hasPlainRatio = !isPlain(lead, false) && group.slice(1).some((each) => isPlain(ratioOf(each), false));
    if (!hasPlainRatio && (tie || shared.length === 0)) return [];
    const inner = group.map((each) => term(ratioOf(each), ...each.factors, ...inverse(shared, 1)));
    return [replace([...terms.filter((each) => !group.includes(each)), term(lead, ...shared, nest(inner))])];
  });
}

function sharedFactors([first, ...rest]: Formula): Factor[] {
  return first.factors.flatMap((factor) => {
    const key = baseKey(factor);
    const powers = [
      factor.power,
      ...rest.map(({ factors }) => factors.find((each) => baseKey(each) === key)?.power ?? 0),
    ];
    return powers.every((power) => power * factor.power > 0) ? [{ ...factor, power: cheapest(powers, Math.abs) }] : [];
  });
}

/** A bracket divided through by a part of one of its terms, or multiplied by a factor that stands beside it. */
function rescaled({ part: { coefficient, factors }, replace }: Site<Term>): Formula[] {
  return factors.flatMap((bracket) => {
    if (!isNest(bracket) || bracket.apply) return [];
    const { inner, power } = bracket;
    const others = factors.filter((each) => each !== bracket);
    const divisors = [
      ...inner.map((each) => term(Number.isInteger(power) ? each.coefficient : Math.abs(each.coefficient))),
      ...inner.map((each) => term(1, ...each.factors)),
      ...inner.flatMap((each) => (each.factors.length > 1 ? each.factors.map((factor) => term(1, factor)) : [])),
      ...others.map((each) => term(1, ...inverse([each], 1 / power))),
      term(Math.abs(coefficient) ** (-1 / power)),
      ...(Math.abs(power) === 1 ? [term(-1)] : []),
    ];
    return divisors
      .filter((divisor) => divisor.coefficient !== 1 || divisor.factors.length > 0)
      .map(({ coefficient: by, factors: parts }) => {
        const divided = inner.map((each) => term(exact(each.coefficient / by), ...each.factors, ...inverse(parts, 1)));
        return replace([
          term(exact(coefficient * by ** power), ...others, ...inverse(parts, -power), nest(divided, undefined, power)),
        ]);
      });
  });
}

/** A term multiplied into one of its brackets. */
function expanded(site: Site<Term>): Formula[] {
  return factorsOf(site).flatMap(({ part: bracket }) => {
    if (!isNest(bracket) || bracket.apply || bracket.power !== 1) return [];
    const others = site.part.factors.filter((each) => each !== bracket);
    const terms = scaled(bracket.inner, site.part.coefficient);
    return [site.replace(terms.map((each) => term(each.coefficient, ...each.factors, ...others)))];
  });
}

/** A function of its own inverse, or of a kindred one: `exp(log(u) + v)` is `u exp(v)`, and `cos(asin(u))` is `sqrt(1 - u^2)`. */
function cancelled({ part: outer, replace }: Site<Factor>): Formula[] {
  if (!isNest(outer)) return [];
  return outer.inner.flatMap(({ coefficient, factors }, i) => {
    const [only] = factors;
    if (factors.length !== 1 || !isNest(only) || only.power !== 1) return [];
    if (outer.apply === 'exp' && only.apply === 'log')
      return [
        replace([
          { ...outer, inner: outer.inner.toSpliced(i, 1) },
          nest(only.inner, undefined, coefficient * outer.power),
        ]),
      ];
    const isRoot =
      outer.apply === 'cos' && only.apply === 'asin' && outer.inner.length === 1 && Math.abs(coefficient) === 1;
    return isRoot
      ? [replace([nest([term(1), term(-1, nest(only.inner, undefined, 2))], undefined, outer.power / 2)])]
      : [];
  });
}

function inverse(factors: readonly Factor[], times: number): Factor[] {
  return factors.map((factor) => ({ ...factor, power: -times * factor.power }));
}

/** Arithmetic may miss 1 by its last bit. */
function exact(value: number): number {
  return Math.abs(Math.abs(value) - 1) < 1e-14 ? Math.sign(value) : value;
}
