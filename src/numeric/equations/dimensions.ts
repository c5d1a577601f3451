// What units say about a law. By Buckingham's theorem it relates products of powers that have no dimension.
import { ascending, distinctBy, indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { varies, type Column, type Data } from '../data.js';
import { isNest, term, variablesIn, type Factor, type Formula } from '../formula.js';
import { regress } from '../least-squares.js';
import { inBases, readUnit, times, type Unit } from '../units.js';
import { formulaBits } from './length.js';
import type { View } from './view.js';

const MOST_VIEWS = 2;
const MOST_INPUTS = 20;
const PURE: Unit = new Map();

/** A column that has none is taken for pure numbers. */
const unitOf = ({ unit }: Pick<Column, 'unit'>): Unit => (unit === undefined ? undefined : readUnit(unit)) ?? PURE;

/**
 * The target and the inputs without dimensions, the plainest ways first. A law may hold a constant that has one, as
 * that of gravity does, so these views are only hints.
 */
export function dimensionlessViews({ inputs, target }: Data): View[] {
  const used = indices(inputs.length).filter((input) => !inputs[input].labels && varies(inputs[input].values));
  if (used.length > MOST_INPUTS || used.every((input) => inputs[input].unit === undefined)) return [];
  const measures = inputs.map((column) => inBases(unitOf(column)));
  const wanted = inBases(unitOf(target)).dimension;
  const bases = [...new Set([...wanted.keys(), ...used.flatMap((input) => [...measures[input].dimension.keys()])])];
  const vectorOf = (dimension: Unit): Float64Array => Float64Array.from(bases, (base) => dimension.get(base) ?? 0);

  /** The product of these inputs that has the dimension, if any has. */
  const productWith = (dimension: Unit, among: readonly number[]): (Factor & { input: number })[] | undefined => {
    const fit = regress(
      among.map((input) => vectorOf(measures[input].dimension)),
      vectorOf(dimension),
    );
    const factors = among.map((input, i) => ({ input, power: Math.round(12 * fit.coefficient(i)) / 12 }));
    return fit.loss < 1e-9 ? factors.filter(({ power }) => power !== 0) : undefined;
  };
  const viewFrom = (order: readonly number[]): View => {
    const [repeating, groups]: [number[], Formula[]] = [[], []];
    for (const input of order) {
      const like = productWith(measures[input].dimension, repeating);
      if (!like) repeating.push(input);
      else {
        const factors = [{ input, power: 1 }, ...like.map((each) => ({ ...each, power: -each.power }))];
        const size = factors.reduce((product, each) => product * measures[each.input].size ** each.power, 1);
        groups.push([term(Number(size.toPrecision(15)), ...factors)]);
      }
    }
    const divisor = productWith(wanted, repeating);
    // The target needs a constant with a dimension, which may also join the inputs that are left.
    const others = repeating.map((input): Formula => [term(1, { input, power: 1 })]);
    return divisor ? { groups, divisor } : { groups: [...groups, ...others], divisor: [] };
  };
  const partsOf = ({ groups, divisor }: View): Formula[] => [...groups, [term(1, ...divisor)]];
  const views = used.map((_, start) => viewFrom([...used.slice(start), ...used.slice(0, start)]));
  const isChange = (view: View): boolean =>
    partsOf(view).some(([{ coefficient, factors }]) => coefficient !== 1 || factors.length > 1) ||
    view.divisor.length > 0;
  const inputsIn = (group: Formula): string =>
    variablesIn(group)
      .map(({ input }) => input)
      .sort(ascending)
      .join();
  const inputsOf = ({ groups }: View): string => groups.map(inputsIn).sort().join(';');
  return distinctBy(
    views.filter(isChange).sort((a, b) => sumBy(partsOf(a), formulaBits) - sumBy(partsOf(b), formulaBits)),
    inputsOf,
  ).slice(0, MOST_VIEWS);
}

/** The constants that need a unit for the formula to give the target's. A bracket has the unit of its plainest term. */
export function constantUnits(
  formula: Formula,
  inputs: readonly Pick<Column, 'unit'>[],
  target: Pick<Column, 'unit'>,
): { value: number; unit: Unit }[] {
  const found: { value: number; unit: Unit }[] = [];
  const productUnit = (factors: readonly Factor[]): Unit =>
    factors.reduce((unit, factor) => {
      if (!isNest(factor))
        return times(unit, factor.label === undefined ? unitOf(inputs[factor.input]) : PURE, factor.power);
      const isPure = factor.apply !== undefined && factor.apply !== 'abs';
      return times(unit, sumUnit(factor.inner, isPure ? PURE : undefined), factor.power);
    }, PURE);
  const sumUnit = (sum: Formula, wanted?: Unit): Unit => {
    const units = sum.map(({ factors }) => productUnit(factors));
    const plainest = sum.findIndex(({ coefficient }) => Math.abs(coefficient) === 1);
    const whole = wanted ?? units[Math.max(0, plainest)];
    for (const [i, { coefficient }] of sum.entries()) {
      const unit = times(whole, units[i], -1);
      const { size, dimension } = inBases(unit);
      // Without a dimension it only converts, which is worth saying of degrees, or of km/m.
      if (dimension.size > 0 || (unit.size <= 2 && Math.abs(size - 1) > 1e-9))
        found.push({ value: Math.abs(coefficient), unit });
    }
    return whole;
  };
  sumUnit(formula, unitOf(target));
  return found;
}
