// Cross-validation: how a way of learning does on rows that it has not seen.
import { cheapest, increment, indices } from '../logic/collections.js';
import { Random } from '../logic/random.js';
import { mean } from '../logic/sums.js';
import { allRows, gathered, rowsOfData, thinned, type Data, type Rows } from './data.js';
import { estimate } from './interval.js';
import { sharesFor, type Model } from './model.js';
import { predictionsFor, scoreOf, type Score } from './score.js';
import { deviation } from './statistics.js';
import { leafAt } from './trees/tree.js';

const FOLDS = 5;
/** No further fold is scored once so many rows are. */
const ENOUGH_ROWS = 2000;
/** Of a fold's rows, so many are each paired with as many rows of their leaf, to judge signs. */
const PAIRED = { rows: 200, among: 1000 };
const Z_95 = 1.96;

/** A score on held-out rows. For signs, the accuracy is that of the direction in which the target goes. */
export type HeldOut = Score & {
  /** Of the accuracy or R², at 95%. */
  readonly interval: readonly [number, number];
  /** The same score for the commonest class, the mean, or a coin. */
  readonly baseline: Score;
  readonly rows: number;
};

export interface Fold {
  readonly training: Rows;
  readonly test: Rows;
}

export interface Validation {
  readonly heldOut: HeldOut;
  /** For each row that was scored: 1 for a wrong class, or the squared error. */
  readonly losses: Float64Array;
  /** The same for the probabilities of the classes, as Brier's score. */
  readonly doubts: Float64Array;
  /** That of the first fold. */
  readonly model: Model;
}

/** Rows of a series resemble their neighbours, so they are held out in blocks. Only those that `isFair` are scored. */
export function foldsOf(data: Data, isSeries: boolean, isFair: (row: number) => boolean): Fold[] {
  const rows = allRows(data);
  const shuffled = isSeries ? rows : new Random(1).shuffled(rows);
  // Each class is dealt out evenly, so that no fold lacks a rare one.
  if (data.target.labels) shuffled.sort((a, b) => data.target.values[a] - data.target.values[b]);
  const foldOf = new Uint8Array(rows.length);
  shuffled.forEach((row, i) => (foldOf[row] = isSeries ? Math.floor((i * FOLDS) / rows.length) : i % FOLDS));
  return indices(Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_ROWS) / rows.length)))
    .map((fold) => ({
      training: rows.filter((row) => foldOf[row] !== fold),
      test: rows.filter((row) => foldOf[row] === fold && isFair(row)),
    }))
    .filter(({ test }) => test.length > 0);
}

export function validate(
  learn: (training: Rows) => Model,
  data: Data,
  folds: readonly Fold[],
  isClass: boolean,
): Validation {
  const models = folds.map(({ training }) => learn(training));
  const joined = (part: (fold: Fold, model: Model) => Iterable<number>): Float64Array =>
    Float64Array.from(folds.flatMap((fold, i) => [...part(fold, models[i])]));
  const [model] = models;
  if (model.body.form === 'signs') {
    const losses = joined((fold, each) => wrongDirections(each, data, fold));
    const heldOut = { ...accuracyOf(losses), baseline: { accuracy: 0.5 } };
    return { heldOut, losses, doubts: losses, model };
  }
  const actual = joined(({ test }) => gathered(data.target.values, test));
  const predicted = joined(({ test }, each) => predictionsFor(each, rowsOfData(data, test))!);
  const trivial = joined(({ training, test }) => {
    const known = gathered(data.target.values, training);
    return new Float64Array(test.length).fill(isClass ? commonest(known) : mean(known));
  });
  const baseline = scoreOf(trivial, actual, isClass);
  if (isClass) {
    const losses = actual.map((value, row) => Number(value !== predicted[row] && value !== Math.round(predicted[row])));
    const doubts = model.target.labels
      ? joined(({ test }, each) => brierScores(each, rowsOfData(data, test)))
      : losses.map((loss) => 2 * loss);
    return { heldOut: { ...accuracyOf(losses), baseline }, losses, doubts, model };
  }
  const losses = actual.map((value, row) => (Number.isNaN(predicted[row]) ? Infinity : (value - predicted[row]) ** 2));
  const [usual, variance] = [mean(losses), deviation(actual) ** 2 || 1];
  const margin = estimate([...losses])?.margin ?? Infinity;
  const interval = [1 - (usual + margin) / variance, Math.min(1, 1 - (usual - margin) / variance)] as const;
  const heldOut = { ...scoreOf(predicted, actual, false), interval, baseline, rows: actual.length };
  return { heldOut, losses, doubts: losses, model };
}

/** With Wilson's interval. */
function accuracyOf(losses: Float64Array): Omit<HeldOut, 'baseline'> & { accuracy: number } {
  const rows = losses.length;
  const accuracy = rows === 0 ? 0.5 : 1 - mean(losses);
  const pull = Z_95 ** 2 / rows;
  const centre = (accuracy + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * accuracy * (1 - accuracy) + pull ** 2 / 4) / (1 + pull);
  return { accuracy, interval: rows === 0 ? [0, 1] : [centre - margin, centre + margin], rows };
}

function commonest(values: Float64Array): number {
  const counts = new Map<number, number>();
  for (const value of values) increment(counts, value);
  return cheapest([...counts.keys()], (value) => -counts.get(value)!);
}

function brierScores(model: Model, { inputs, target }: Data): number[] {
  const codeOf = (value: number): number => (target.labels ? value : model.target.labels!.indexOf(String(value)));
  return sharesFor(model.body, inputs, target.values.length).map((shares, row) => {
    const right = codeOf(target.values[row]);
    return shares.reduce((total, share) => total + share ** 2, 1 - 2 * (shares[right] ?? 0));
  });
}

/** Each held-out row is paired with a known row of its leaf from which the signs foretell a rise or a fall. */
function wrongDirections({ body }: Model, { inputs, target }: Data, { training, test }: Fold): number[] {
  if (body.form !== 'signs') return [];
  const scales = inputs.map(({ values }) => deviation(values) || 1);
  const known = thinned(training, PAIRED.among).map((row) => ({ row, signs: leafAt(body.tree, inputs, row) }));
  return thinned(test, PAIRED.rows).flatMap((row) => {
    const signs = leafAt(body.tree, inputs, row);
    const pairs = known.flatMap((other) => {
      if (other.signs !== signs) return [];
      const moves = signs.flatMap((sign, i) => {
        const step = (inputs[i].values[row] - inputs[i].values[other.row]) / scales[i];
        return sign === '0' || step === 0 ? [] : [sign === '+' ? step : -step];
      });
      const change = target.values[row] - target.values[other.row];
      const isForetold = moves.length > 0 && change !== 0 && moves.every((move) => move * moves[0] > 0);
      return isForetold ? [{ distance: Math.hypot(...moves), isWrong: change * moves[0] < 0 }] : [];
    });
    // The very nearest differs by noise alone, so it is the one in the middle.
    return pairs.length === 0 ? [] : [Number(pairs.sort((a, b) => a.distance - b.distance)[pairs.length >> 1].isWrong)];
  });
}

/** Those whose losses are above the least by no more than a standard error of the difference, and a tenth. */
export function closeToBest<T>(items: readonly T[], lossesOf: (item: T) => Float64Array, negligible = 0): T[] {
  const best = lossesOf(cheapest(items, (item) => mean(lossesOf(item))));
  return items.filter((item) => {
    const gaps = lossesOf(item).map((loss, row) => loss - best[row]);
    const allowed = Math.min(deviation(gaps) / Math.sqrt(gaps.length), mean(best) / 10);
    return lossesOf(item) === best || mean(gaps) <= Math.max(allowed, negligible);
  });
}
