// One step cannot suggest several constants at once, as in a cost of 1 and half more for each who waits. All steps can.
import { regress } from '../../numeric/least-squares.js';
import { sumOf } from './equation-terms.js';
import { constant, type Expression } from './expression.js';
import { roundest } from './quantity.js';

const MOST_TERMS = 3;
const EXACTLY = 1e-6;

/** The shortest sum of multiples of the operands that gives exactly these values in these cases. The cheapest come first. */
export function weightedSum(
  operands: readonly Expression[],
  cases: readonly number[],
  values: Float64Array,
): Expression | undefined {
  const one = constant([1]);
  const columns = new Map([...operands, one].map((each) => [each, Float64Array.from(cases, (i) => each.at(i, 0))]));
  const fitOf = (terms: readonly Expression[]): ReturnType<typeof regress> =>
    regress(
      terms.map((term) => columns.get(term)!),
      values,
    );
  const isExact = (terms: readonly Expression[]): boolean => terms.length > 0 && fitOf(terms).loss < EXACTLY;
  const all = [...columns.keys()].filter((each) => columns.get(each)!.every(Number.isFinite));
  if (!isExact(all)) return undefined;
  // The constant goes first, since it may only stand for how many things there were.
  const terms = all.reduceRight((kept, term) => {
    const rest = kept.filter((each) => each !== term);
    return isExact(rest) ? rest : kept;
  }, all);
  if (terms.length > MOST_TERMS) return undefined;
  const fit = fitOf(terms);
  const equation = terms.map((term, input) => ({
    coefficient: roundest(fit.coefficient(input) - EXACTLY, fit.coefficient(input) + EXACTLY),
    factors: term === one ? [] : [{ input, power: 1 }],
  }));
  return sumOf(equation, terms);
}
