// Differential equations: the target is a rate of change, and every column is an input.
import { Budget } from '../logic/budget.js';
import { once } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { sumBy } from '../logic/sums.js';
import { allRows, rowsOfData, rowsOfTable, varies, type Column, type Data, type Table } from './data.js';
import type { Allowance, EquationLearner } from './equation-learner.js';
import { chosenAmong, type Equation } from './equations/choice.js';
import { fitConstants } from './equations/constants.js';
import { continued, finalistsFor } from './equations/find.js';
import { formulaBits } from './equations/length.js';
import { AS_MEASURED, Sample, type Candidate, type Precision } from './equations/sample.js';
import { valuesOf } from './formula.js';
import { leftOut, withChosenInputs, type InputChoice } from './inputs.js';
import { modelOf } from './learn-model.js';
import { filled, keeping, prepared } from './prepare.js';
import { bridged, withRates } from './rates.js';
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
/** It ends the search only if they are also under this share of the deviation: wide doubts would let a poor one pass. */
const NEGLIGIBLE = 0.02;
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
  const { values } = column;
  return isStepped(column) || new Set(values).size <= Math.min(MOST_SETTINGS, values.length / MOST_SETTINGS);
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
  const inputs = known.inputs.map((column) => (column.labels ? filled(column, notes) : column));

  const given = named < 0 ? undefined : inputs[chosen.length + runners.indexOf(whole[named])];
  const { rows, run } = orderOf(inputs, inputs[time], inputs[target], given);
  if (rows.some((row, i) => row !== i))
    notes.push(`Sorted the rows by ${run ? `${run.name}, then by ` : ''}${names[time]}.`);
  const table = withGapsBridged(rowsOfTable(inputs, rows), time, notes);
  const times = table[time].values;
  const stretchesAt = (columns: Table): ReturnType<typeof stretchesOf> =>
    stretchesOf(
      times.length,
      (row) => times[row] <= times[row - 1] || columns.some(({ values }) => values[row] !== values[row - 1]),
    );
  // A curve through a step would ring, so each stretch between steps has its own.
  const stepped = table
    .filter((column, at) => at !== target && at !== time && isStepped(column))
    .reduce<Table>(
      (kept, column) => (coversMost(stretchesAt([...kept, column]), times.length) ? [...kept, column] : kept),
      [],
    );
  const stretches = stretchesAt(stepped);
  const short = times.length - stretches.reduce((count, { start, end }) => count + end - start, 0);
  if (short > 0) notes.push(`Dropped ${short} of ${times.length} rows, in runs too short for a rate.`);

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

/** Of rows in order. Those whose gaps cannot be bridged are dropped. */
function withGapsBridged(table: Table, time: number, notes: string[]): Table {
  const times = table[time].values;
  const runs = stretchesOf(times.length, (row) => times[row] <= times[row - 1]);
  const inputs = table.map((column) => bridged(column, times, runs));
  const gapsIn = (columns: Table): number => sumBy(columns, ({ values }) => values.filter(Number.isNaN).length);
  const count = gapsIn(table) - gapsIn(inputs);
  if (count > 0) notes.push(`Filled ${count} of the missing numbers from the rows before and after.`);
  const isWhole = (row: number): boolean => inputs.every(({ values }) => !Number.isNaN(values[row]));
  return keeping({ inputs, target: table[time] }, isWhole, 'a missing number', notes).inputs;
}

/** The search is too slow to repeat, so in each fold only the equation's constants are fitted anew. */
export function motionLearner(motion: Motion, allowance: Allowance): EquationLearner {
  const { data, doubt } = motion;
  const equation = once(() => equationOf(motion, allowance));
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
function equationOf(motion: Motion, { deadline, spread }: Allowance): Equation {
  const [{ data, marks }, precision] = [motion, precisionOf(motion)];
  const without = (hidden: readonly number[]) => {
    const own = { ...data, inputs: data.inputs.map((column, at) => (hidden.includes(at) ? leftOut(column) : column)) };
    const quest = { data: own, precision, deadline };
    const found = finalistsFor(quest);
    const equation = chosenAmong(found.formulas, own, precision);
    return { quest, found, equation, loss: lossOf(equation, data) };
  };
  const { values } = data.target;
  const free = without(marks);
  const isExplained = free.found.isDone || free.loss <= UNEXPLAINED * values.length * deviation(values) ** 2;
  const forced = isExplained ? free : without([]);
  const { quest, found, equation } = forced.loss < FORCED * free.loss ? forced : free;
  const formulas = continued(quest, found, spread);
  return formulas === found.formulas ? equation : chosenAmong(formulas, quest.data, precision);
}

/** A coefficient costs its size, and the digits that the rates can settle. */
function precisionOf({ data: { target }, doubt }: Motion): Precision {
  const readings = Math.min(PRECISION.readings, target.values.length);
  return {
    ...PRECISION,
    tolerance: Math.min(DOUBTS * doubt, NEGLIGIBLE * deviation(target.values)),
    numberBits: SIZE_BITS + Math.max(0, Math.log2((Math.sqrt(readings) * deviation(target.values)) / doubt)),
  };
}

function lossOf({ formula }: Pick<Equation, 'formula'>, { inputs, target: { values } }: Data): number {
  return squaredError(valuesOf(formula, inputs, values.length), values);
}
