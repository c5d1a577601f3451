// One polynomial over another. y = P/Q is linear as y Q = P. Since Q = 0 would solve that, Q is held to a mean of 1:
// each of its terms enters less its own mean.
import type { Budget } from '../../logic/budget.js';
import { cheapest, indices } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import { isNest, nest, scaled, term, type Formula } from '../formula.js';
import { regress } from '../least-squares.js';
import { productOf } from '../vectors.js';
import { byBits, type Dictionary, type Entry } from './dictionary.js';
import { FITTED_BITS, loose } from './length.js';
import type { Sample } from './sample.js';
import { bestSubsets } from './subsets.js';

const MOST_DEGREE = 4;
const MOST_TERMS = 9;
/** On each side of the bar, so many terms are weighed one by one, and so many all at once. */
const WEIGHED = { singly: 120, together: 36 };

/** A term below the bar has the mean that was taken off. */
interface Part extends Entry {
  readonly centre?: number;
}

interface Choice {
  readonly chosen: readonly Part[];
  readonly coefficients: readonly number[];
}

export function ratios({ terms }: Dictionary, sample: Sample, budget: Budget): Formula[] {
  const powers = terms.filter((each) => degreeOf(each) <= MOST_DEGREE);
  const partsOf = (above: readonly Entry[]): Part[] =>
    above.flatMap((each) => {
      const centre = mean(each.values);
      const values = each.values.map((value, row) => (centre - value) * sample.data.target.values[row]);
      return each.factors.length > 0 ? [each, { ...each, values, centre }] : [each];
    });
  const entries = byBits(partsOf(powers.slice(0, WEIGHED.singly)));
  const forward = bestSubsets(
    { entries, weights: sample.weights, target: sample.weighted, given: [] },
    MOST_TERMS,
    sample,
    budget,
  );
  // A part of a ratio is often no better than any other, so short ones are also sought from the full polynomials down.
  const backward = indices(MOST_DEGREE).flatMap((i) => {
    const full = powers.filter((each) => degreeOf(each) <= i + 1).sort((a, b) => degreeOf(a) - degreeOf(b));
    return full.length <= Math.min(WEIGHED.together, sample.count / 3) ? thinnedOut(partsOf(full), sample, budget) : [];
  });
  return [...forward, ...backward].flatMap(ratioOf);
}

function degreeOf({ factors }: Entry): number {
  return sumBy(factors, (each) => (!isNest(each) && each.power > 0 && each.power % 1 === 0 ? each.power : Infinity));
}

/** Backward elimination, to the subset with the shortest description. */
function thinnedOut(parts: readonly Part[], sample: Sample, budget: Budget): Choice[] {
  budget.spend(parts.length ** 2 * (sample.count + 2 * parts.length));
  const fit = regress(
    parts.map(({ values }) => productOf(values, sample.weights)),
    sample.weighted,
  );
  const steps: (Choice & { bits: number })[] = [];
  for (let kept; (kept = indices(parts.length).filter((i) => fit.entered[i])).length > 1;) {
    const bits = sumBy(kept, (i) => parts[i].bits + FITTED_BITS) + sample.errorBits(fit.loss);
    if (kept.length <= MOST_TERMS)
      steps.push({ chosen: kept.map((i) => parts[i]), coefficients: kept.map((i) => fit.coefficient(i)), bits });
    fit.toggle(cheapest(kept, (i) => fit.worth(i)));
  }
  return steps.length > 0 ? [cheapest(steps, ({ bits }) => bits)] : [];
}

function ratioOf({ chosen, coefficients }: Choice): Formula[] {
  const side = (isBelow: boolean): Formula =>
    chosen.flatMap(({ centre, factors }, i) =>
      (centre !== undefined) === isBelow ? [term(coefficients[i], ...factors)] : [],
    );
  const constant = 1 - sumBy(indices(chosen.length), (i) => coefficients[i] * (chosen[i].centre ?? 0));
  const [above, below] = [side(false), [...side(true), term(constant)]];
  if (above.length === 0 || below.length === 1) return [];
  // One coefficient on each side is no choice.
  const [top, bottom] = [above, below].map(([first, ...rest]) => [
    term(1, ...first.factors),
    ...scaled(rest, loose(1 / first.coefficient)),
  ]);
  return [[term(above[0].coefficient / below[0].coefficient, nest(top), nest(bottom, undefined, -1))]];
}
