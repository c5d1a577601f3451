// `fit`: from a table and the name of a column to a model of it.
import { cheapest } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { Random } from '../logic/random.js';
import { allRows, rowsOfData, varies, type Data, type Table } from './data.js';
import type { EquationOptions } from './equations/search.js';
import { withChosenInputs, type InputChoice } from './inputs.js';
import { MODEL_KINDS, type ModelKind } from './kinds.js';
import { learnModel } from './learn-model.js';
import type { Model } from './model.js';
import { motionData, motionEquation } from './motion.js';
import { asClasses, prepared } from './prepare.js';
import { indexOfName } from './read-table.js';
import { descriptionLength, predictionsFor, scoreOf, type Score } from './score.js';

const HELD_OUT = 0.2;
/** `rules` has no other way with numbers, so it takes so many values for classes. */
const MOST_RULE_CLASSES = 50;

export interface FitOptions extends InputChoice {
  /** The column to explain. By default the last. */
  readonly target?: string;
  /** By default, the one of the least description length among those that suit the target, or with `time` an equation. */
  readonly model?: ModelKind;
  /** The column of time. The model is then of the target's rate of change. */
  readonly time?: string;
  /** With `time`: 2 for the second derivative, which may depend on the first. */
  readonly order?: 1 | 2;
  /** Whether the first row names the columns. By default it does unless it is like the rows below. */
  readonly header?: boolean;
  /** For messages. */
  readonly file?: string;
  /** Called as work on each model starts. */
  readonly onProgress?: (model: ModelKind) => void;
}

export interface Trial {
  readonly kind: ModelKind;
  readonly heldOut: Score;
  /** Of the model and its errors on all rows. */
  readonly bits: number;
}

export interface Fit {
  readonly kind: ModelKind;
  readonly model: Model;
  /** The rows that it was fitted to. */
  readonly data: Data;
  /** On those rows. A qualitative model has none. */
  readonly score?: Score;
  /** Empty if the kind was given. */
  readonly comparison: readonly Trial[];
}

/** `notes` is told of all that is assumed, dropped or filled in. */
export function fitTable(table: Table, options: FitOptions, notes: string[]): Fit {
  const { time, model: asked = time === undefined ? undefined : 'equation', onProgress } = options;
  const data = dataOf(table, options, notes);
  const { comparison, from } = asked ? { comparison: [], from: undefined } : compare(data, onProgress);
  const kind = asked ?? cheapest(comparison, ({ bits }) => bits).kind;
  onProgress?.(kind);
  const model =
    time !== undefined && kind === 'equation'
      ? motionEquation(data, time)
      : learnModel(kind, suited(kind, data), { from });
  const predicted = predictionsFor(model, data);
  const score = predicted && scoreOf(predicted, data.target.values, model.target.labels !== undefined);
  return { kind, model, data, score, comparison };
}

function dataOf(whole: Table, options: FitOptions, notes: string[]): Data {
  const { target, model, time, order = 1, file } = options;
  if (model !== undefined && !MODEL_KINDS.includes(model))
    throw new InputError(`the model must be one of ${MODEL_KINDS.join(', ')}`);
  if (order !== 1 && (order !== 2 || time === undefined))
    throw new InputError('the order must be 1 or, with a time column, 2');
  const names = whole.map(({ name }) => name);
  const at = target === undefined ? names.length - 1 : indexOfName(names, target, file);
  if (whole.length < 2) throw new InputError(`the table has no column but ${JSON.stringify(names[at])}`, { file });
  if (target === undefined) notes.push(`The target is the last column, ${names[at]}.`);
  const timeAt = time === undefined ? -1 : indexOfName(names, time, file);
  const table = withChosenInputs(whole, [at, timeAt], options, notes);
  const data =
    time === undefined
      ? prepared({ inputs: table.toSpliced(at, 1), target: table[at] }, notes)
      : motionData(table, at, timeAt, order, notes);
  if (!varies(data.target.values)) notes.push(`${data.target.name} is the same in every row.`);
  return data;
}

/** The data, with a target of few whole numbers as classes for the models that take them. */
function suited(kind: ModelKind, data: Data): Data {
  if (kind !== 'tree' && kind !== 'rules') return data;
  return { ...data, target: asClasses(data.target, kind === 'rules' ? MOST_RULE_CLASSES : undefined) ?? data.target };
}

/** Learns each kind from most rows. Its length is then taken on all, so that fitting the noise does not pay. */
function compare(data: Data, onProgress: FitOptions['onProgress']): { comparison: Trial[] } & EquationOptions {
  const classes = asClasses(data.target)?.labels?.length;
  const shuffled = new Random(1).shuffled(allRows(data));
  const held = Math.ceil(HELD_OUT * shuffled.length);
  const [test, training] = [rowsOfData(data, shuffled.slice(0, held)), shuffled.slice(held).sort((a, b) => a - b)];
  let from: EquationOptions['from'];
  const comparison = kindsFor(data, classes).map((kind) => {
    onProgress?.(kind);
    const model = learnModel(kind, rowsOfData(suited(kind, data), training));
    if (model.body.form === 'equation') from = model.body.formula;
    const heldOut = scoreOf(predictionsFor(model, test)!, test.target.values, classes !== undefined);
    return { kind, heldOut, bits: descriptionLength(model, data, classes) };
  });
  return { comparison, from };
}

/** A qualitative tree predicts no values, and so competes as `q2`. */
function kindsFor({ target }: Data, classes?: number): ModelKind[] {
  if (classes === undefined) return ['tree', 'm5', 'q2', 'equation'];
  return target.labels || classes <= 2 ? ['tree', 'rules'] : ['tree', 'rules', 'equation'];
}
