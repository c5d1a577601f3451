// What the equation search is asked for: each number that shifts smoothly, as its change in each case of a table.
import { grouped, increment, indices, pairsOf } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { deviation, extent, median } from '../../numeric/statistics.js';
import { shortestTests } from '../laws/conditions.js';
import type { Table } from '../laws/table.js';
import { arithmetic, constant, partsOf, result, tabulated, type Expression } from './expression.js';
import { oldValueAmong, type Clue } from './formula-search.js';
import { roundest } from './quantity.js';
import { regimesIn } from './regimes.js';

const LEAST_CLUES = 24;
/** The tests by which shifts may be divided. */
const MOST_TESTS = 12;
/** Two readings are the cosine and sine of an angle if they stray from the circle by this share of their spread at most. */
const OFF_CIRCLE = 0.1;
/** A value stops at a limit if its formula overshoots that by so many usual errors. */
const OVERSHOOT = 8;
/** A value recurs if it comes so many times as often as the mean one. */
const RECURRING = 2;
const SINGLE_PRECISION = 2 ** -23;

/** The shifts of one quantity that one formula is to explain. */
export interface Role {
  readonly clues: readonly Clue[];
  /** For each of the quantity's values, its parts. */
  readonly parts: readonly (readonly Part[])[];
}

export interface Part {
  readonly id: string;
  /** What it was, if it had a value. */
  readonly old?: Expression;
  /** What it becomes in each case. NaN where it does not shift. */
  readonly values: Float64Array;
}

/** One part, or the angle whose cosine and sine two parts are. */
export interface Unknown extends Part {
  readonly parts: readonly Part[];
}

export interface Angle {
  readonly angle: Expression;
  readonly of: readonly [cosine: Expression, sine: Expression];
}

/** One for each thing whose old value the table reads and each of its regimes, if it has shifts enough and they vary. */
export function rolesIn(clues: readonly Clue[], readings: readonly Expression[], { size, tests }: Table): Role[] {
  if (clues.length < LEAST_CLUES || (isWhole(clues) && isStepwise(clues))) return [];
  const plain = shortestTests(
    tests.filter(({ negated, close }) => !negated && !close),
    MOST_TESTS,
  );
  const roles = [...grouped(clues, (clue) => oldValueAmong(readings, clue, 0)?.id).values()];
  return roles
    .map((own) => (own[0].shift.old ? own : withoutConstants(own)))
    .filter(({ length }) => length >= LEAST_CLUES)
    .flatMap((own) => regimesIn(own, readings.flatMap(partsOf), plain, LEAST_CLUES))
    .map(({ name, clues: own }) => {
      const [{ shift }] = own;
      const parts = shift.reading.values.map((amount, place) => {
        const whole = oldValueAmong(readings, own[0], place);
        return amount.map((_, part): Part => {
          const [old, values] = [whole && partsOf(whole)[part], new Float64Array(size).fill(NaN)];
          for (const clue of own) values[clue.index] = clue.shift.reading.values[place][part];
          return { id: (old?.id ?? [shift.kind, shift.atom.predicate, place, part].join()) + name, old, values };
        });
      });
      return { clues: own, parts };
    });
}

/** Whole numbers that take few values, or go by few steps, are the business of laws with conditions. */
function isStepwise(clues: readonly Clue[]): boolean {
  const shifts = clues.map(({ shift }) => ({ now: shift.reading.values.flat(), old: shift.old?.values.flat() }));
  const steps = shifts.map(({ now, old }) => now.map((value, i) => value - (old?.[i] ?? 0)));
  const areFew = (values: readonly number[][]): boolean => 2 * new Set(values.map(String)).size <= clues.length;
  return areFew(shifts.map(({ now }) => now)) || areFew(steps);
}

export function isWhole(clues: readonly Clue[]): boolean {
  return clues.every(({ shift }) => shift.reading.values.flat().every(Number.isInteger));
}

/** A value that is often just the same, as a reward of 0 is, has a law of its own. */
function withoutConstants(clues: readonly Clue[]): Clue[] {
  const alike = [...grouped(clues, ({ shift }) => shift.reading.values.join()).values()];
  return alike.filter(({ length }) => length <= Math.max(1, (RECURRING * clues.length) / alike.length)).flat();
}

export function anglesAmong(numbers: readonly Expression[], size: number): Angle[] {
  const taken = new Set<Expression>();
  return pairsOf(numbers).flatMap(([cosine, sine]): Angle[] => {
    const cases = indices(size).filter((i) => Number.isFinite(cosine.at(i, 0) + sine.at(i, 0)));
    const [xs, ys] = [cosine, sine].map(({ at }) => Float64Array.from(cases, (i) => at(i, 0)));
    const off = Math.sqrt(mean(xs.map((x, i) => (Math.hypot(x, ys[i]) - 1) ** 2)));
    const isSmooth = [xs, ys].every(
      (values) => 2 * new Set(values).size > cases.length && off < OFF_CIRCLE * deviation(values),
    );
    if (!isSmooth || taken.has(cosine) || taken.has(sine)) return [];
    taken.add(cosine).add(sine);
    return [{ angle: result(tabulated(arithmetic('atan2', sine, cosine), size)), of: [cosine, sine] }];
  });
}

export function unknownsOf(roles: readonly Role[], angles: readonly Angle[]): Unknown[] {
  const all = roles.flatMap(({ parts }) => parts.flat());
  const turning = angles.flatMap(({ angle, of }): Unknown[] => {
    const [cosine, sine] = of.map(({ id }) => all.find(({ old }) => old?.id === id));
    if (!cosine || !sine) return [];
    // The angle goes on past half a turn, where its reading would jump.
    const values = cosine.values.map((value, i) => {
      const turn = Math.atan2(sine.values[i], value) - angle.at(i, 0);
      return angle.at(i, 0) + Math.atan2(Math.sin(turn), Math.cos(turn));
    });
    return [{ id: angle.id, old: angle, values, parts: [cosine, sine] }];
  });
  const plain = all.filter((part) => !turning.some(({ parts }) => parts.includes(part)));
  return [...turning, ...plain.map((part) => ({ ...part, parts: [part] }))];
}

/** Its change in each case, but for those in which it ends at a value that recurs: a limit may have stopped it there. */
export function changesOf({ old, values }: Unknown): Float64Array {
  const counts = new Map<number, number>();
  for (const value of values) increment(counts, value);
  const [ends, shifts] = [extent(values), values.length - (counts.get(NaN) ?? 0)];
  // Rounded values recur by chance.
  const isLimit = (value: number): boolean =>
    counts.get(value)! > (ends.includes(value) ? 1 : (RECURRING * shifts) / counts.size);
  return values.map((value, i) => (old && isLimit(value) ? NaN : value - (old?.at(i, 0) ?? 0)));
}

/** The formula for its new value, held within the extremes at which the value stops. */
export function withinLimits(formula: Expression, { values, parts }: Unknown): Expression {
  const cases = indices(values.length).filter((i) => !Number.isNaN(values[i]));
  const errorsOf = ({ at }: Expression): Float64Array =>
    Float64Array.from(cases, (i) => Math.abs(at(i, 0) - values[i]));
  const errors = errorsOf(formula);
  const slack = OVERSHOOT * median(errors);
  return (parts.length > 1 ? [] : (['max', 'min'] as const)).reduce((held, operator, side) => {
    const end = extent(values)[side];
    const stopped = cases.filter((i, k) => errors[k] > slack && Math.abs(values[i] - end) <= slack);
    const overshoots = stopped.filter((i) => formula.at(i, 0) > end === (operator === 'min'));
    const limit = median(Float64Array.from(overshoots, (i) => values[i]));
    if (overshoots.length < 2 && !(overshoots.length === 1 && isRound(limit))) return held;
    const reach = Math.max(slack / 2, SINGLE_PRECISION * Math.abs(limit));
    return arithmetic(operator, held, constant([roundest(limit - reach, limit + reach)]));
  }, formula);
}

function isRound(value: number): boolean {
  return Math.fround(Number(value.toPrecision(3))) === Math.fround(value);
}
