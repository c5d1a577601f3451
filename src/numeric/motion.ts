// Differential equations: the target is a rate of change, and every column is an input.
import { Budget } from '../logic/budget.js';
import { once } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { allRows, rowsOfData, rowsOfTable, varies, type Column, type Data, type Table } from './data.js';
import type { EquationLearner } from './equation-learner.js';
import { fitConstants } from './equations/constants.js';
import { formulaBits } from './equations/length.js';
import { AS_MEASURED, Sample, type Candidate, type Precision } from './equations/sample.js';
import { chosenAmong, finalistsFor, type Equation } from './equations/search.js';
import { valuesOf } from './formula.js';
import { leftOut, withChosenInputs, type InputChoice } from './inputs.js';
import { modelOf } from './learn-model.js';
import { keeping, prepared, withoutGaps } from './prepare.js';
import { withRates } from './rates.js';
import { indexOfName } from './read-table.js';
import { coversMost, isStepped, namesRuns, orderOf, stretchesOf } from './runs.js';
import { deviation, squaredError } from './statistics.js';
import { dot } from './vectors.js';

/** The errors of estimated rates go together along a run, and have a shape that further terms would gladly fit. */
const PRECISION = { readings: 45, resolution: 3e-4 };
/** Of a coefficient's order of magnitude. */
const SIZE_BITS = 3;
/** Time and the names of runs are tried as inputs if this share of the variance is left, and kept if they leave this share of that. */
const UNEXPLAINED = 0.01;
const FORCED = 0.1;
/** An equation is within the noise if its errors are at most so many times the doubt in the rates themselves. */
const DOUBTS = 3;
const MOST_SETTINGS = 10;
/** Smooth errors, as of a numerical solver, cause no doubt. A formula this short may be off by this share of the rates. */
const SLACK = { bits: 70, share: 1e-3 };

export interface RunChoice {
  /** With `time`: the column whose values name the runs. By default it is found if the rows need sorting. */
  readonly run?: string;
}

type MotionOptions = InputChoice & RunChoice & { readonly time: number; readonly file?: string };

export interface Motion {
  readonly data: Data;
  /** The inputs that only tell moments or runs apart. */
  readonly marks: readonly number[];
  /** The usual error of the rates. */
  readonly doubt: number;
}

/** For a system of equations: the columns that change of themselves, unlike time, names and settings. */
export function movingColumns(whole: Table, options: MotionOptions): string[] {
  const isSpared = ({ name }: Column, at: number): boolean => at !== options.time && name !== options.run;
  const table = withChosenInputs(whole, [options.time], options, []);
  const moving = table.filter((column, at) => isSpared(column, at) && !column.labels && varies(column.values));
  const free = moving.filter((column) => !namesRuns(column) && !isSetting(column));
  return free.map(({ name }) => name);
}

/** Rows may be in any order, so it is also one that has only a few values. */
function isSetting(column: Column): boolean {
  return (
    isStepped(column) || new Set(column.values).size <= Math.min(MOST_SETTINGS, column.values.length / MOST_SETTINGS)
  );
}

export function motionOf(
  whole: Table,
  options: MotionOptions & { target: number; order: number },
  notes: string[],
): Motion {
  const { target, time, order, file } = options;
  const text = [whole[target], whole[time]].find(({ labels }) => labels);
  if (text)
    throw new InputError(
      `rates need numbers or dates, and ${text.name} is text${text.fault ? `, since ${text.fault}` : ''}`,
    );
  if (target === time) throw new InputError(`${whole[time].name} cannot be both the target and the time`);
  const names = whole.map(({ name }) => name);
  const named = options.run === undefined ? -1 : indexOfName(names, options.run, file);
  const chosen = withChosenInputs(whole, [target, time], options, notes);
  // A column that is left out may still name the runs.
  const runners = whole.filter((column, at) => at === named || (namesRuns(column) && at !== target && at !== time));
  const all = { inputs: [...chosen, ...runners], target: whole[target] };
  const known = prepared(
    keeping(all, (row) => !Number.isNaN(whole[time].values[row]), 'no time', notes),
    notes,
  );
  const isWhole = (row: number): boolean =>
    known.inputs.every(({ labels, values }) => labels ?? !Number.isNaN(values[row]));
  const { inputs } = withoutGaps(keeping(known, isWhole, 'a missing number', notes), notes);

  const given = named < 0 ? undefined : inputs[chosen.length + runners.indexOf(whole[named])];
  const { rows, run } = orderOf(inputs, inputs[time], inputs[target], given);
  if (rows.some((row, i) => row !== i))
    notes.push(`Sorted the rows by ${run ? `${run.name}, then by ` : ''}${names[time]}.`);
  const table = rowsOfTable(inputs, rows);
  const times = table[time].values;
  const stretchesAt = (columns: Table): ReturnType<typeof stretchesOf> =>
    stretchesOf(
      rows.length,
      (row) => times[row] <= times[row - 1] || columns.some(({ values }) => values[row] !== values[row - 1]),
    );
  // A curve through a step would ring, so each stretch between steps has its own.
  const stepped = table
    .filter((column, at) => at !== target && at !== time && isStepped(column))
    .reduce<Table>(
      (kept, column) => (coversMost(stretchesAt([...kept, column]), rows.length) ? [...kept, column] : kept),
      [],
    );
  const stretches = stretchesAt(stepped);
  const short = rows.length - stretches.reduce((count, { start, end }) => count + end - start, 0);
  if (short > 0) notes.push(`Dropped ${short} of ${rows.length} rows, in runs too short for a rate.`);

  const own = table.slice(0, chosen.length);
  const {
    table: smooth,
    rates,
    doubt,
  } = withRates(own, { time: own[time], target: own[target], order, stretches, stepped });
  const isMark = (column: Column, at: number): boolean =>
    at === time || at === named || column.labels !== undefined || column.name === run?.name || namesRuns(column);
  const marks = own.flatMap((column, at) => (at !== target && isMark(column, at) ? [at] : []));
  return { data: { inputs: [...smooth, ...rates.slice(0, -1)], target: rates.at(-1)! }, marks, doubt };
}

/** The search is too slow to repeat, so in each fold only the equation's constants are fitted anew. */
export function motionLearner(motion: Motion): EquationLearner {
  const { data, doubt } = motion;
  const equation = once(() => equationOf(motion));
  const refitted = (own: Data): Candidate =>
    fitConstants(equation().formula, new Sample(own, AS_MEASURED), new Budget());
  return {
    rows: allRows(data),
    isFair: () => true,
    fromRows: (rows) => modelOf({ form: 'equation', formula: refitted(rowsOfData(data, rows)).formula }, data),
    fromAll() {
      const { formula, simpler } = equation();
      // Its constants were rounded for reading.
      const error = Math.sqrt(lossOf(refitted(data), data) / data.target.values.length);
      const { values } = data.target;
      const slack =
        formulaBits(formula) <= SLACK.bits ? SLACK.share * Math.sqrt(dot(values, values) / values.length) : 0;
      const verdict = error <= DOUBTS * doubt + slack ? 'within noise' : 'approximation';
      return { model: modelOf({ form: 'equation', formula }, data), data, verdict, simpler: simpler() };
    },
  };
}

/** Along one run every quantity is a function of time, so an equation may name time or a run only if the others fail. */
function equationOf(motion: Motion): Equation {
  const [{ data, marks }, precision] = [motion, precisionOf(motion)];
  const without = (hidden: readonly number[]): Equation => {
    const own = { ...data, inputs: data.inputs.map((column, at) => (hidden.includes(at) ? leftOut(column) : column)) };
    return chosenAmong(finalistsFor(own, { precision }), own, { precision });
  };
  const { values } = data.target;
  const free = without(marks);
  if (lossOf(free, data) <= UNEXPLAINED * values.length * deviation(values) ** 2) return free;
  const forced = without([]);
  return lossOf(forced, data) < FORCED * lossOf(free, data) ? forced : free;
}

/** A coefficient costs its size, and the digits that the rates can settle. */
function precisionOf({ data: { target }, doubt }: Motion): Precision {
  const readings = Math.min(PRECISION.readings, target.values.length);
  return {
    ...PRECISION,
    numberBits: SIZE_BITS + Math.max(0, Math.log2((Math.sqrt(readings) * deviation(target.values)) / doubt)),
  };
}

function lossOf({ formula }: Pick<Equation, 'formula'>, { inputs, target: { values } }: Data): number {
  return squaredError(valuesOf(formula, inputs, values.length), values);
}
