// What a formula's errors say of it: that it is the law, or that something is missing.
import { Budget } from '../../logic/budget.js';
import { distinctBy, indices, memo } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import { allRows, rowsOfData, thinned, varies, type Data } from '../data.js';
import { valuesOf, variablesIn, type Formula } from '../formula.js';
import { deviation, median, squaredError } from '../statistics.js';
import { fitConstants } from './constants.js';
import { formulaBits } from './length.js';
import { AS_MEASURED, Sample } from './sample.js';

/** `untested`: the rows, or their digits, are too few to tell. */
export type Verdict = 'exact' | 'within noise' | 'approximation' | 'untested';

const MOST_ROWS = 1500;
/** With fewer rows, errors may have a pattern and not show it. */
const LEAST_ROWS = 25;
/** Of arithmetic itself, as a share of a value. */
const LEAST_STEP = 3e-13;
/** Errors may be so many times what rounding gives: on average, and at most. */
const ROUNDING = { usual: 1.25, most: 3.5 };
/**
 * An approximation of a smooth curve gains a digit for about 20 bits, so a formula is exact only if it takes far fewer.
 * Each further input is granted the bits that name it.
 */
const EXACT = { bitsPerDigit: 12, bitsPerInput: 6, leastDigits: 1.7 };
/** An input with fewer digits was set, not measured. */
const LEAST_DIGITS = 3;
const NEIGHBOURS = { inSpace: 4, inLine: 10 };
/** In standard errors. Each of about ten tests then errs once in two thousand times. */
const PATTERN = 3.6;
/** To end a search the test is stricter, since a false alarm only costs time, and much noise may hide a pattern. */
const NOISE_ALONE = { rows: 100, pattern: 2.5, unexplained: 0.1 };

export function verdictOn(formula: Formula, all: Data): Verdict {
  const data = judgedRows(all);
  const count = data.target.values.length;
  const digits = digitsToRounding(formula, data);
  if (digits !== undefined) {
    const [bits, inputs] = [formulaBits(formula), new Set(variablesIn(formula).map(({ input }) => input)).size];
    const isShort = bits <= EXACT.bitsPerDigit * digits + EXACT.bitsPerInput * Math.max(0, inputs - 1);
    if (digits >= EXACT.leastDigits) return isShort && count * digits * Math.log2(10) > 2 * bits ? 'exact' : 'untested';
  } else if (patternIn(formula, data) > PATTERN) return 'approximation';
  return count < LEAST_ROWS ? 'untested' : 'within noise';
}

/** Tells whether a formula, with its constants fitted to these rows, leaves nothing but noise or rounding for a search to explain. */
export function noiseTestFor(all: Data): (formula: Formula) => boolean {
  const data = judgedRows(all);
  const [{ values }, neighbours] = [data.target, neighboursIn(data)];
  const most = NOISE_ALONE.unexplained * values.length * deviation(values) ** 2;
  return (formula) => {
    const loss = squaredError(valuesOf(formula, data.inputs, values.length), values);
    if (!(loss < most)) return false;
    if (values.length < NOISE_ALONE.rows) return digitsToRounding(formula, data) !== undefined;
    const sample = new Sample(data, AS_MEASURED).weightedFor(formula);
    return patternIn(fitConstants(formula, sample, new Budget()).formula, data, neighbours) < NOISE_ALONE.pattern;
  };
}

/** A row that is repeated whole would pass for a pattern. */
function judgedRows(all: Data): Data {
  const cells = (row: number): string => [...all.inputs, all.target].map(({ values }) => values[row]).join();
  return rowsOfData(all, distinctBy(thinned(allRows(all), MOST_ROWS), cells));
}

/** To how many digits of the target's deviation the formula holds, if the table's rounding accounts for its errors. */
function digitsToRounding(formula: Formula, data: Data): number | undefined {
  const { inputs, target } = data;
  const count = target.values.length;
  const values = valuesOf(formula, inputs, count);
  const variances = stepsOf(target.values).steps.map((step) => step ** 2 / 12);
  for (const input of new Set(variablesIn(formula).flatMap((each) => (each.label === undefined ? [each.input] : [])))) {
    const column = inputs[input];
    const { steps, isMeasured } = stepsOf(column.values);
    const nudged = column.values.map((value, row) => value + (isMeasured ? steps[row] : LEAST_STEP * value));
    const moved = valuesOf(formula, inputs.with(input, { ...column, values: nudged }), count);
    for (let row = 0; row < count; row++) variances[row] += (moved[row] - values[row]) ** 2 / 12 || 0;
  }
  // The constants were rounded for reading, so they are fitted again.
  const weights = variances.map((variance) => 1 / Math.sqrt(variance));
  const sample = new Sample(data, { readings: Infinity, resolution: 0 }, weights);
  const errors = sample.residualsOf(sample.valuesOf(fitConstants(formula, sample, new Budget()).formula));
  const isWithin =
    Math.sqrt(mean(errors.map((error) => error ** 2))) <= ROUNDING.usual + 1 / Math.sqrt(count) &&
    errors.every((error) => Math.abs(error) <= ROUNDING.most);
  const usual = Math.sqrt(mean(errors.map((error, row) => (error / weights[row]) ** 2)));
  return isWithin ? Math.min(16, -Math.log10(usual / (deviation(target.values) || 1))) : undefined;
}

/** The last digit's worth in each cell, whether the column was rounded to decimals, to digits or to single precision. */
function stepsOf(values: Float64Array): { steps: Float64Array; isMeasured: boolean } {
  const spelled = Array.from(values, (value) => Math.abs(value).toExponential().split('e'));
  const digitsOf = ([mantissa]: string[]): number => Math.max(1, mantissa.length - 1);
  const digits = Math.max(...spelled.map(digitsOf));
  const decimals = Math.max(0, ...spelled.map((each) => digitsOf(each) - 1 - Number(each[1])));
  const isSingle =
    digits > 7 &&
    values.every((value, row) => Number(Math.fround(value).toPrecision(digitsOf(spelled[row]))) === value);
  const floor = LEAST_STEP * (median(values.map(Math.abs)) || 1);
  const steps = values.map((value, row) =>
    Math.max(
      10 ** -decimals,
      value === 0 ? 0 : 10 ** (Number(spelled[row][1]) - digits + 1),
      (isSingle ? 2 ** -21 : LEAST_STEP) * Math.abs(value),
      floor,
    ),
  );
  return { steps, isMeasured: decimals > 0 && digits >= LEAST_DIGITS };
}

/** By how many standard errors the errors of neighbouring rows go together: in the formula's inputs, in all, or along any column. */
function patternIn(formula: Formula, data: Data, neighbours = neighboursIn(data)): number {
  const sample = new Sample(data, AS_MEASURED).weightedFor(formula);
  const values = sample.valuesOf(formula);
  if (!values.every(Number.isFinite)) return Infinity;
  // Ranks, so that neither a wild row nor a skewed noise decides.
  const errors = ranksOf(sample.residualsOf(values));
  const read = [...new Set(variablesIn(formula).map(({ input }) => input))].sort((a, b) => a - b);
  const all = indices(data.inputs.length).filter((input) => varies(data.inputs[input].values));
  const lines = [...(varies(values) ? [pairsInLine(values)] : []), ...all.map((input) => neighbours([input]))];
  const chance = Math.sqrt(2 * Math.log(Math.max(1, lines.length / 10)));
  return Math.max(
    ...[read, all].map((inputs) => (inputs.length > 1 ? agreement(errors, neighbours(inputs)) : 0)),
    ...lines.map((pairs) => agreement(errors, pairs) - chance / 2),
  );
}

/** Gives the pairs of rows that are close in some of the inputs. */
function neighboursIn({ inputs }: Data): (among: readonly number[]) => Pairs {
  const known = new Map<string, Pairs>();
  return (among) => {
    const columns = among.map((input) => inputs[input].values);
    return memo(known, among.join(), () =>
      among.length > 1 ? pairsInSpace(columns.map(ranksOf)) : pairsInLine(columns[0]),
    );
  };
}

type Pairs = readonly (readonly [number, number])[];

function agreement(errors: Float64Array, pairs: Pairs): number {
  const product = ([a, b]: Pairs[number]): number => errors[a] * errors[b];
  return sumBy(pairs, product) / Math.sqrt(sumBy(pairs, (pair) => product(pair) ** 2) || 1);
}

function pairsInLine(values: Float64Array): Pairs {
  const order = indices(values.length).sort((a, b) => values[a] - values[b]);
  const reach = Math.min(NEIGHBOURS.inLine, Math.ceil(values.length / 20));
  return order.flatMap((row, i) => order.slice(i + 1, i + 1 + reach).map((other) => [row, other] as const));
}

function pairsInSpace(columns: readonly Float64Array[]): Pairs {
  const count = columns[0].length;
  const pairs = indices(count).flatMap((row) => {
    const distances = new Float64Array(count);
    for (const values of columns) for (let i = 0; i < count; i++) distances[i] += (values[i] - values[row]) ** 2;
    distances[row] = Infinity;
    return indices(Math.min(NEIGHBOURS.inSpace, count - 1)).map(() => {
      let nearest = 0;
      for (let i = 1; i < count; i++) if (distances[i] < distances[nearest]) nearest = i;
      distances[nearest] = Infinity;
      return [Math.min(row, nearest), Math.max(row, nearest)] as const;
    });
  });
  return distinctBy(pairs, ([a, b]) => a * count + b);
}

/** About 0, and equal for equal values. */
function ranksOf(values: Float64Array): Float64Array {
  const [first, last] = [new Map<number, number>(), new Map<number, number>()];
  for (const [rank, value] of values.toSorted().entries()) {
    if (!first.has(value)) first.set(value, rank);
    last.set(value, rank);
  }
  return values.map((value) => (first.get(value)! + last.get(value)! + 1 - values.length) / values.length);
}
