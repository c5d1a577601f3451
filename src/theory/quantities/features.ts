// The numbers on which it may depend whether a law applies, and the conditions that a threshold makes of them.
import { literalBits } from '../../logic/bits.js';
import { memo, pairsOf } from '../../logic/collections.js';
import { literal } from '../../logic/term.js';
import { callOf } from '../laws/phrasing.js';
import type { Sort } from '../laws/signature.js';
import type { Recipe } from './analysis.js';
import { fillings, type Condition } from './condition.js';
import { arithmetic, constant, leavesOf, partsOf, type Expression } from './expression.js';
import type { Moment } from './moment.js';
import type { Operands } from './operands.js';
import { NUMBER } from './operations.js';
import { roundest } from './quantity.js';

/** Differences are quadratic in the operands, so only the cheapest take part. */
const MOST_COMPARED = 16;

/** `left - right`, or its size. It has a slot if it has a sort. */
export interface Feature {
  readonly left: Expression;
  readonly right?: Expression;
  readonly absolute?: boolean;
  readonly sort?: Sort;
  readonly bits: number;
  /** Equal for equal features. */
  readonly id: string;
}

export function featuresFor(recipes: readonly Recipe[], operands: Operands): Feature[] {
  return [undefined, ...operands.bearers].flatMap((sort) => {
    const given = operands.over(sort ? [sort] : []);
    const numbers = given
      .flatMap(partsOf)
      .sort((a, b) => a.bits - b.bits)
      .slice(0, MOST_COMPARED);
    const sizes = numbers
      .filter((each) => leavesOf(each)[0].form.kind === 'argument')
      .map((each) => arithmetic('abs', each));
    const results = operands.calls(given, ({ output }) => !output);
    const distances = pairsOf(given)
      .filter(([a, b]) => a.shape > 1 && a.shape === b.shape && !operands.operations.distance(a.shape))
      .map(([a, b]) => arithmetic('distance', a, b));
    const coming = recipes
      .filter(({ sorts }) => sorts.length === 0 || sorts.join() === sort)
      .flatMap(({ formula }) => formula.values.flatMap(partsOf))
      .filter((each) => leavesOf(each).filter(({ form }) => form.kind !== 'constant').length > 1);
    const measures = [...sizes, ...distances, ...results.filter((each) => !isTest(each)), ...coming];
    const wholes = numbers.filter(({ form }) => form.kind !== 'part');
    const features: Omit<Feature, 'bits' | 'id'>[] = [
      ...[...numbers, ...measures, ...results.filter(isTest)].map((left) => ({ left })),
      ...pairsOf(numbers)
        .filter(([a, b]) => a.form.kind !== 'part' || b.form.kind !== 'part' || a.form.index === b.form.index)
        .flatMap(([left, right]) => [
          { left, right },
          { left, right, absolute: true },
        ]),
      ...measures.flatMap((left) => wholes.map((right) => ({ left, right }))),
    ];
    return features
      .filter(({ left, right }) => Boolean(left.slots || right?.slots) === Boolean(sort))
      .map((feature) => {
        const { left, right, absolute } = feature;
        const bits = literalBits(0) + left.bits + (right?.bits ?? 0) + (absolute ? 2 : 0);
        return { ...feature, sort, bits, id: [sort, left.id, right?.id, absolute].join(' ') };
      });
  });
}

const MEASURES = new WeakMap<Moment, Map<string, readonly number[]>>();

/** One for the step or, with a sort, one for each entity. Not a number, where a reading is missing. */
export function measuresIn(moment: Moment, { id, sort, left, right, absolute }: Feature): readonly number[] {
  return memo(
    memo(MEASURES, moment, () => new Map()),
    id,
    () =>
      fillings(sort ? [sort] : [], moment).map((slots) => {
        const value = (moment.value(left, slots)?.[0] ?? NaN) - (right ? (moment.value(right, slots)?.[0] ?? NaN) : 0);
        return absolute ? Math.abs(value) : value;
      }),
  );
}

/** The nearest values that were seen on either side of a threshold. */
export interface Gap {
  readonly low: number;
  readonly high: number;
}

/** That the feature is below the gap, and that it is above. `wobble` is how far noise may move the feature. */
export function sidesOf(feature: Feature, { low, high }: Gap, wobble: number): Condition[] {
  const quarter = (high - low) / 4;
  const isWhole = Number.isInteger(low) && Number.isInteger(high);
  const isNearZero = low - wobble <= 0 && high + wobble >= 0 && !(feature.absolute && wobble > 0);
  const threshold = isNearZero
    ? 0
    : isWhole
      ? Math.floor((low + high) / 2)
      : roundest(feature.absolute ? low + quarter : low + quarter - wobble, high - quarter + wobble);
  const [isStrict, sorts] = [threshold === high || (!isWhole && threshold !== low), feature.sort ? [feature.sort] : []];
  const isBelow = (value: number): boolean => (isStrict ? value < threshold : value <= threshold);
  const sides = [true, false].map((below): Condition => ({
    sorts,
    get opposite() {
      return sides[Number(below)];
    },

    rowsIn(moment) {
      const values = measuresIn(moment, feature);
      return fillings(sorts, moment).filter((_, i) => !Number.isNaN(values[i]) && isBelow(values[i]) === below);
    },
    isCloseIn: (moment) =>
      !isTest(feature.left) && measuresIn(moment, feature).some((value) => Math.abs(value - threshold) < 2 * wobble),
    write(writer, slots) {
      const { left, right, absolute } = feature;
      if (left.form.kind === 'call' && isTest(left)) {
        const goal = callOf(
          left.form.operation.predicate,
          left.args.map((arg) => writer.term(arg, slots)),
        );
        return below ? writer.deny((inner) => inner.state(goal)) : writer.state(goal);
      }
      const compare = (operator: string, ...sides: Expression[]): void =>
        writer.state(
          literal(
            operator,
            sides.map((side) => writer.formula(side, slots)),
          ),
        );
      const [operator, bound] = [(isStrict ? ['<', '>='] : ['=<', '>'])[Number(!below)], constant([threshold])];
      if (!right) compare(operator, left, bound);
      else if (!absolute) compare(operator, left, arithmetic('+', right, bound));
      else if (threshold === 0) compare(below ? '=:=' : '=\\=', left, right);
      else compare(operator, arithmetic('abs', arithmetic('-', left, right)), bound);
    },
  }));
  return sides;
}

function isTest({ form, shape }: Expression): boolean {
  return form.kind === 'call' && shape === NUMBER && form.operation.output === undefined;
}
