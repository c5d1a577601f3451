// `fit`: from a table and the name of a column to a model of it.
import { cheapest } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { rowsOfData, varies, type Data, type Table } from './data.js';
import { equationLearner, type EquationLearner, type Learned, type Learner } from './equation-learner.js';
import type { Spread } from './equations/find.js';
import type { Verdict } from './equations/verdict.js';
import type { Formula } from './formula.js';
import { withChosenInputs, type InputChoice } from './inputs.js';
import { MODEL_KINDS, type ModelKind } from './kinds.js';
import { headingsOf, learnModel } from './learn-model.js';
import type { Model } from './model.js';
import { motionLearner, motionOf, type RunChoice } from './motion.js';
import { asClasses, prepared, withEstimates, withoutGaps } from './prepare.js';
import { indexOfName } from './read-table.js';
import { descriptionLength, predictionsFor, scoreOf, type Score } from './score.js';
import { deviation } from './statistics.js';
import { closeToBest, foldsOf, validate, type HeldOut, type Validation } from './validation.js';

/** `rules` has no other way with numbers, so it takes so many values for classes. */
const MOST_RULE_CLASSES = 50;
/** Errors that differ by less than this share of the target's deviation are equal. */
const NEGLIGIBLE = 1e-4;
/** A simpler formula that explains less is no alternative. */
const LEAST_EXPLAINED = 0.3;

export interface FitOptions extends InputChoice, RunChoice {
  /** The column to explain. By default the last. */
  readonly target?: string;
  /** By default, the shortest of those that do best on held-out rows, or with `time` an equation. */
  readonly model?: ModelKind;
  /** The column of time. The model is then of the target's rate of change. */
  readonly time?: string;
  /** With `time`: 2 for the second derivative, which may depend on the first. */
  readonly order?: 1 | 2;
  /** Whether the first row names the columns. By default it does unless it is like the rows below. */
  readonly header?: boolean;
  /** If false, a model that was named is not cross-validated, which saves most of the time. */
  readonly validate?: boolean;
  /** The search for an equation goes on for this long, unless it finds the law sooner. By default its work is fixed. */
  readonly timeoutSeconds?: number;
  /** For messages. */
  readonly file?: string;
  /** Called as work on each model starts. */
  readonly onProgress?: (model: ModelKind) => void;
}

export interface Trial {
  readonly kind: ModelKind;
  readonly heldOut: HeldOut;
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
  readonly heldOut?: HeldOut;
  /** Empty if the kind was given. */
  readonly comparison: readonly Trial[];
  /** Of an equation. */
  readonly verdict?: Verdict;
  /** Shorter equations, with their scores on the same rows. */
  readonly simpler: readonly { readonly formula: Formula; readonly score: Score }[];
}

/** `notes` is told of all that is assumed, dropped or filled in. */
export function fitTable(table: Table, options: FitOptions, notes: string[], spread?: Spread): Fit {
  const { time, model: asked = time === undefined ? undefined : 'equation', onProgress } = options;
  const { data, known = data, equations, fillings } = problemOf(table, options, notes, spread);
  const classes = asked ? suited(asked, data).target.labels?.length : asClasses(data.target)?.labels?.length;
  const kinds = asked ? [asked] : kindsFor(data, classes);
  if (options.timeoutSeconds !== undefined && !kinds.includes('equation'))
    notes.push('The timeout has no effect, since no equation is searched for.');
  const learnerOf = (kind: ModelKind): Learner =>
    kind === 'equation' && !data.target.labels ? equations : plainLearner(kind, data, known);

  // All are scored on the same rows.
  const isFair = (row: number): boolean => !kinds.includes('equation') || equations.isFair(row);
  const folds = asked && options.validate === false ? [] : foldsOf(data, time !== undefined, isFair);
  if (kinds.includes('equation') && !data.target.labels) {
    onProgress?.('equation');
    equations.begin?.();
  }
  const trials = (folds.length > 0 ? kinds : []).map((kind) => {
    onProgress?.(kind);
    const validation = validate(learnerOf(kind).fromRows, data, folds, classes !== undefined);
    const bits = asked ? 0 : descriptionLength(validation.model, rowsOfData(data, equations.rows), classes);
    return { ...validation, kind, bits };
  });
  // A fold of a short table has a shorter search, which may miss an exact law.
  const isExact = !asked && kinds.includes('equation') && equations.fromAll().verdict === 'exact';
  const kind = asked ?? (isExact ? 'equation' : chosen(trials, data));
  onProgress?.(kind);
  const learned = learnerOf(kind).fromAll();
  const left = data.target.values.length - learned.data.target.values.length;
  if (left > 0)
    notes.push(
      `The equation is fitted without ${left} of ${data.target.values.length} rows, which lack a number that it reads.`,
    );
  if (kind !== 'equation' || learned.isFilled) notes.push(...fillings);
  return {
    ...scored(learned),
    kind,
    heldOut: trials.find((trial) => trial.kind === kind)?.heldOut,
    comparison: asked ? [] : trials.map((trial) => ({ kind: trial.kind, heldOut: trial.heldOut, bits: trial.bits })),
  };
}

/** The shortest of those that predict about as well as the best: in their answers, and then in their probabilities. */
function chosen(trials: readonly (Validation & Trial)[], { target }: Data): ModelKind {
  const negligible = (NEGLIGIBLE * deviation(target.values)) ** 2;
  const close = closeToBest(trials, ({ losses }) => losses, negligible);
  // Of two that are as long, an equation says more.
  return cheapest(closeToBest(close, ({ doubts }) => doubts, negligible).reverse(), ({ bits }) => Math.round(bits))
    .kind;
}

function scored({ model, data, verdict, simpler = [] }: Learned): Omit<Fit, 'kind' | 'comparison'> {
  const scoreFor = (each: Model): Score | undefined => {
    const predicted = predictionsFor(each, data);
    return predicted && scoreOf(predicted, data.target.values, each.target.labels !== undefined);
  };
  const others = simpler.map((formula) => ({
    formula,
    score: scoreFor({ ...model, body: { form: 'equation', formula } })!,
  }));
  return {
    model,
    data,
    score: scoreFor(model),
    verdict,
    simpler: others.filter(({ score }) => 'explained' in score && score.explained >= LEAST_EXPLAINED),
  };
}

/** The rows to learn from, with a note for each input whose gaps were filled, and the way to find an equation in them. */
function problemOf(
  whole: Table,
  options: FitOptions,
  notes: string[],
  spread?: Spread,
): { data: Data; known?: Data; fillings: string[]; equations: EquationLearner } {
  const { target, model, time, order = 1, timeoutSeconds, file } = options;
  if (timeoutSeconds !== undefined && !(timeoutSeconds >= 0 && timeoutSeconds < Infinity))
    throw new InputError('the timeout must be a number of seconds');
  const allowance = { deadline: timeoutSeconds === undefined ? undefined : Date.now() + 1000 * timeoutSeconds, spread };
  if (model !== undefined && !MODEL_KINDS.includes(model))
    throw new InputError(`the model must be one of ${MODEL_KINDS.join(', ')}`);
  if (order !== 1 && (order !== 2 || time === undefined))
    throw new InputError('the order must be 1 or, with a time column, 2');
  if (options.run !== undefined && time === undefined) throw new InputError('a column of runs needs a column of time');
  const names = whole.map(({ name }) => name);
  const at = target === undefined ? names.length - 1 : indexOfName(names, target, file);
  if (whole.length < 2) throw new InputError(`the table has no column but ${JSON.stringify(names[at])}`, { file });
  if (target === undefined) notes.push(`The target is the last column, ${names[at]}.`);
  if (time !== undefined) {
    const motion = motionOf(whole, { ...options, order, target: at, time: indexOfName(names, time, file) }, notes);
    return { data: motion.data, fillings: [], equations: motionLearner(motion, allowance) };
  }
  const table = withChosenInputs(whole, [at], options, notes);
  const known = prepared({ inputs: table.toSpliced(at, 1), target: table[at] }, notes);
  if (!varies(known.target.values)) notes.push(`${known.target.name} is the same in every row.`);
  const fillings: string[] = [];
  const data = withoutGaps(known, fillings);
  return { data, known, fillings, equations: equationLearner(data, known, allowance) };
}

/** `known` is the same data before its gaps were filled. */
function plainLearner(kind: ModelKind, data: Data, known: Data): Learner {
  const own = suited(kind, data);
  const inputs = headingsOf(own.inputs);
  const learned = (gappy: Data, plain: Data): Model => ({
    ...learnModel(kind, own.target.labels ? plain : withEstimates(gappy, plain)),
    inputs,
  });
  return {
    fromRows: (rows) => learned(rowsOfData(known, rows), rowsOfData(own, rows)),
    fromAll: () => ({ model: learned(known, own), data }),
  };
}

/** The data, with a target of few whole numbers as classes for the models that take them. */
function suited(kind: ModelKind, data: Data): Data {
  if (kind !== 'tree' && kind !== 'rules') return data;
  return { ...data, target: asClasses(data.target, kind === 'rules' ? MOST_RULE_CLASSES : undefined) ?? data.target };
}

/** A qualitative tree predicts no values, and so competes as `q2`. */
function kindsFor({ target }: Data, classes?: number): ModelKind[] {
  if (classes === undefined) return ['tree', 'm5', 'q2', 'equation'];
  return target.labels || classes <= 2 ? ['tree', 'rules'] : ['tree', 'rules', 'equation'];
}
