// The numbers on which it may depend whether a law applies, and the tests that a threshold makes of them.
import { bitsWhere } from '../../logic/bit-set.js';
import { literalBits } from '../../logic/bits.js';
import { indices, pairsOf } from '../../logic/collections.js';
import { literal, type Term } from '../../logic/term.js';
import { varies } from '../../numeric/data.js';
import { median } from '../../numeric/statistics.js';
import { callOf } from '../laws/phrasing.js';
import { needsOf, type Probe, type Reference, type Scribe, type Test } from '../laws/reference.js';
import { ABSOLUTE_BITS } from '../priors.js';
import type { Columns } from './columns.js';
import { arithmetic, constant, ownBits, partsOf, readBy, type Expression } from './expression.js';
import { NUMBER } from './operations.js';
import { roundest } from './quantity.js';
import { Writer } from './writer.js';

/** Differences are quadratic in the operands, so only the cheapest take part. */
const MOST_COMPARED = 16;
/** The sizes by which one gap is measured. */
const MOST_SIZES = 4;
/** So many cases within so many wobbles of each other have one value. */
const LEVEL = { cases: 4, wobbles: 4 };

/** `left - right`, or its magnitude, perhaps in units of a size. */
export interface Feature {
  readonly left: Expression;
  readonly right?: Expression;
  readonly absolute?: boolean;
  readonly scale?: Expression;
}

/** The nearest values that were seen on either side of a threshold. */
export interface Gap {
  readonly low: number;
  readonly high: number;
}

/** `coming` has what the action's formulas give. */
export function featuresFor(columns: Columns, coming: readonly Expression[]): Feature[] {
  const { readings } = columns;
  const numbers = readings.flatMap(partsOf).slice(0, MOST_COMPARED);
  const isSigned = ({ at }: Expression): boolean => indices(columns.table.size).some((i) => at(i, 0) < 0);
  const sizes = numbers.filter(isSigned).map((each) => arithmetic('abs', each));
  const isNew = (each: Expression): boolean => readBy(each).length > 1 || each.id.includes('*');
  const results = columns.derived(
    [...readings, ...coming.filter((each) => each.shape !== NUMBER && isNew(each))],
    ({ output }) => !output,
  );
  const combined = coming.flatMap(partsOf).filter(isNew);
  const measures = [...sizes, ...results.filter((each) => !isTest(each)), ...combined];
  const wholes = numbers.filter(({ form }) => form.kind !== 'part');
  return [
    ...[...numbers, ...measures, ...results.filter(isTest)].map((left) => ({ left })),
    ...pairsOf(numbers)
      .filter(([a, b]) => a.form.kind !== 'part' || b.form.kind !== 'part' || a.form.index === b.form.index)
      .flatMap(([left, right]) => [
        { left, right },
        { left, right, absolute: true },
      ]),
    ...measures.flatMap((left) => wholes.map((right) => ({ left, right }))),
    ...combined.flatMap((left) => wholes.map((right) => ({ left, right, absolute: true }))),
  ];
}

/** A gap between things in units of their sizes, which is how they touch, fit or contain each other. */
export function scaledFeatures(gap: Feature, { readings, table }: Columns): Feature[] {
  const read = readIn(gap);
  const thingsOf = (references: readonly Reference[]): Reference[] =>
    references.flatMap(({ way }) => (way.kind === 'probe' ? way.probe.args.filter((arg) => arg !== undefined) : []));
  const isSize = (left: Expression): boolean => {
    const values = valuesOf({ left }, table.size).filter(Number.isFinite);
    return values.every((value) => value > 0) && varies(values);
  };
  const isOwn = (each: Expression): boolean =>
    !read.includes(readBy(each)[0]) && thingsOf(readBy(each)).every((thing) => thingsOf(read).includes(thing));
  if (gap.scale || read.length < 2) return [];
  const sizes = readings.filter((each) => each.shape === NUMBER && isOwn(each) && isSize(each)).slice(0, MOST_SIZES);
  const joined = pairsOf(sizes).flatMap(([a, b]) => [
    arithmetic('+', a, b),
    ...[arithmetic('-', a, b), arithmetic('-', b, a)].filter(isSize),
  ]);
  const ratio = gap.right && isSize(gap.right) ? [{ left: gap.left, scale: gap.right }] : [];
  return [...ratio, ...[...sizes, ...joined].map((scale) => ({ ...gap, scale }))];
}

export function readIn({ left, right, scale }: Feature): Reference[] {
  return [left, right, scale].flatMap((each) => (each ? readBy(each) : []));
}

export function idOf({ left, right, absolute, scale }: Feature): string {
  return [left.id, right?.id, absolute, scale?.id].join(' ');
}

/** With the goals that give its readings. */
export function featureBits({ left, right, absolute, scale }: Feature): number {
  return literalBits(0) + left.bits + (right?.bits ?? 0) + (absolute ? ABSOLUTE_BITS : 0) + (scale?.bits ?? 0);
}

export function valuesOf({ left, right, absolute, scale }: Feature, size: number): Float64Array {
  const values = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    const value = left.at(i, 0) - (right ? right.at(i, 0) : 0);
    values[i] = (absolute ? Math.abs(value) : value) / (scale ? scale.at(i, 0) : 1);
  }
  return values;
}

/** That the feature is below the gap, and that it is above. */
export function sidesOf(feature: Feature, { low, high }: Gap, { table, inquiry, operations }: Columns): Test[] {
  const { left, right, absolute, scale } = feature;
  const predicates = readIn(feature).flatMap(({ way }) => (way.kind === 'probe' ? way.probe.predicate : []));
  const unit = scale ? median(valuesOf({ left: scale }, table.size).filter(Number.isFinite)) : 1;
  const wobble = inquiry.noise.wobble(predicates) / unit;
  const values = valuesOf(feature, table.size);
  const isWhole = Number.isInteger(low) && Number.isInteger(high);
  // Noise would put half the cases that rest at 0 on the wrong side of it.
  const margin = high - low > 2 * LEVEL.wobbles * wobble ? -wobble : wobble;
  const isNearZero = low - margin <= 0 && high + margin >= 0 && !(absolute && wobble > 0);
  const [from, to] = stretchOf({ low, high }, values, wobble);
  // A size is mostly a radius or a width.
  const usual = scale && [1, 0.5].find((share) => low - wobble <= share && share <= high + wobble);
  const threshold = isNearZero
    ? 0
    : (usual ?? (isWhole ? Math.floor((low + high) / 2) : roundest(absolute ? from : from - wobble, to + wobble)));
  const isStrict = threshold === high || (!isWhole && threshold !== low);
  const isBelow = (value: number): boolean => (isStrict ? value < threshold : value <= threshold);
  const close = bitsWhere(table.size, (i) => !isTest(left) && Math.abs(values[i] - threshold) < 2 * wobble);
  const bound = !scale
    ? constant([threshold])
    : threshold === 1
      ? scale
      : arithmetic('*', constant([threshold]), scale);

  const write = (scribe: Scribe, below: boolean): void => {
    const writer = new Writer(scribe, operations);
    if (left.form.kind === 'call' && isTest(left)) {
      const args = left.args.map((arg) => writer.term(arg));
      const goal = callOf(left.form.operation.predicate, args);
      return void scribe.goals.push(below ? literal('\\+', [goal]) : goal);
    }
    const compare = (operator: string, ...sides: Expression[]): void => {
      const terms: Term[] = sides.map((side) => writer.formula(side));
      scribe.goals.push(literal(operator, terms));
    };
    const operator = (isStrict ? ['<', '>='] : ['=<', '>'])[Number(!below)];
    if (!right) compare(operator, left, bound);
    else if (!absolute) compare(operator, left, arithmetic('+', right, bound));
    else if (threshold === 0) compare(below ? '=:=' : '=\\=', left, right);
    else compare(operator, arithmetic('abs', arithmetic('-', left, right)), bound);
  };
  const sides = [left, ...(right ? [right] : []), ...(right && threshold === 0 ? [] : [bound])];
  const bits = sides.reduce(
    (sum, side) => sum + ownBits(side),
    literalBits(0) + (absolute && threshold ? ABSOLUTE_BITS : 0),
  );
  return [true, false].map((below) => {
    const needs = needsOf(sides.flatMap(readBy));
    const probe: Probe = {
      predicate: COMPARISON,
      args: [],
      bits,
      needs,
      single: true,
      write: (to) => write(to, below),
    };
    needs.push(probe);
    const holds = bitsWhere(table.size, (i) => !Number.isNaN(values[i]) && isBelow(values[i]) === below);
    return { probe, negated: false, holds, close };
  });
}

/** Where in the gap a threshold may go. If one side has a single value and the other many, values not yet seen belong to the many. */
function stretchOf({ low, high }: Gap, values: Float64Array, wobble: number): [number, number] {
  const isLevel = (side: Float64Array, edge: number): boolean =>
    side.length >= LEVEL.cases && side.every((value) => Math.abs(value - edge) <= LEVEL.wobbles * wobble);
  const [below, above] = [values.filter((value) => value <= low), values.filter((value) => value >= high)];
  const [isLow, isHigh, width] = [isLevel(below, low), isLevel(above, high), high - low];
  const isClear = isLow !== isHigh && width > 8 * LEVEL.wobbles * wobble;
  const [from, to] = !isClear ? [1 / 4, 3 / 4] : isLow ? [1 / 16, 1 / 4] : [3 / 4, 15 / 16];
  return [low + from * width, low + to * width];
}

const COMPARISON = '$compare/0';

function isTest({ form, shape }: Expression): boolean {
  return form.kind === 'call' && shape === NUMBER && form.operation.output === undefined;
}
