// Algebra: other ways to write a formula. One that changes the values, as under a root it may, fails when it is scored.
import { isNest, nest, scaled, term, type Factor, type Formula, type Term } from '../formula.js';
import { cheapest } from '../statistics.js';
import { formulaBits, isPlain, nearestPlain } from './length.js';
import type { Sample } from './sample.js';
import { baseKey, simplified } from './simplify.js';
import { factorsOf, sumsIn, termsOf, type Site, type SumSite } from './sites.js';

/** Two fitted coefficients that differ from a plain ratio by less than this share may be one constant. */
const NEARLY = 0.06;
const STACKING_BITS = 6;

/** The shortest form that rewriting reaches, one step at a time. */
export function shortest(formula: Formula, lengthOf = formulaBits): Formula {
  const next = cheapest([formula, ...rewritten(formula)], lengthOf);
  return next === formula ? formula : shortest(next, lengthOf);
}

/** The form that people would write, which has no fraction below a fraction bar and starts with no minus. */
export function readable(formula: Formula, sample: Sample): Formula {
  const isBelow = ({ power }: Factor): boolean => power < 0;
  const effortOf = (each: Formula): number => {
    const terms = sumsIn(each).flatMap(({ part }) => part);
    const brackets = terms.flatMap(({ factors }) => factors.filter(isBelow).filter(isNest));
    const stacked = brackets.filter(
      ({ inner, apply, power }) =>
        !apply && power === -1 && inner.some(({ factors }) => factors.length > 0 && factors.every(isBelow)),
    );
    const negative = terms.filter(({ coefficient, factors }) => coefficient < 0 && factors.some(isNest));
    const backwards = brackets.filter(
      ({ inner, apply }) => !apply && inner.every(({ coefficient }) => coefficient < 0),
    );
    const sums = terms.flatMap(({ factors }) =>
      factors.filter((factor) => isNest(factor) && !factor.apply && factor.power === 1),
    );
    return formulaBits(each) + STACKING_BITS * stacked.length + 2 * (backwards.length + sums.length) + negative.length;
  };
  const result = shortest(formula, effortOf);
  return sample.judge(result).errorBits < sample.judge(formula).errorBits + 0.1 ? result : formula;
}

function rewritten(formula: Formula): Formula[] {
  const sums = sumsIn(formula);
  const terms = sums.flatMap(termsOf);
  return [...sums.flatMap((sum) => factored(sum, false)), ...terms.flatMap(rescaled), ...terms.flatMap(expanded)].map(
    simplified,
  );
}

/** Forms that hold only if two coefficients are tied, such as `c (x - y)` for `1.98 x - 2.01 y`. */
export function tied(formula: Formula): Formula[] {
  return sumsIn(formula)
    .flatMap((sum) => factored(sum, true))
    .map(simplified);
}

/** For each pair of terms, and for all together, what they share is put before a bracket. */
function factored({ part: sum, replace }: SumSite, tie: boolean): Formula[] {
  const pairs = sum.flatMap((first, i) => sum.slice(i + 1).map((second) => [first, second]));
  return (sum.length > 2 ? [...pairs, sum] : pairs).flatMap((group) => {
    const lead = group[0].coefficient;
    const ratioOf = ({ coefficient }: Term): number => {
      const plain = nearestPlain(coefficient / lead, false);
      return tie && Math.abs(coefficient / lead / plain - 1) < NEARLY ? plain : coefficient / lead;
    };
    const shared = sharedFactors(group);
    const hasPlainRatio = !isPlain(lead, false) && group.slice(1).some((each) => isPlain(ratioOf(each), false));
    if (!hasPlainRatio && (tie || shared.length === 0)) return [];
    const inner = group.map((each) => term(ratioOf(each), ...each.factors, ...inverse(shared, 1)));
    return [replace([...sum.filter((each) => !group.includes(each)), term(lead, ...shared, nest(inner))])];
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

function inverse(factors: readonly Factor[], times: number): Factor[] {
  return factors.map((factor) => ({ ...factor, power: -times * factor.power }));
}

/** Arithmetic may miss 1 by its last bit. */
function exact(value: number): number {
  return Math.abs(Math.abs(value) - 1) < 1e-14 ? Math.sign(value) : value;
}
