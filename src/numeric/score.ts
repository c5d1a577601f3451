// How well a model predicts, and its description length.
import { sequenceBits } from '../logic/bits.js';
import { sum, sumBy } from '../logic/sums.js';
import type { Data } from './data.js';
import { formulaBits } from './equations/length.js';
import { casesOf, sharesFor, valuesFor, type Model } from './model.js';
import { deviation, squaredError } from './statistics.js';

/** Numbers are stated to this share of the target's deviation. */
const RESOLUTION = 1e-4;

export type Score =
  | { readonly accuracy: number }
  /** The root of the mean squared error, and the share of the variance that is explained. */
  | { readonly error: number; readonly explained: number };

/** In the terms of the data, whose target holds the numbers themselves even where the model takes them for classes. */
export function predictionsFor({ body, target }: Model, { inputs, target: actual }: Data): Float64Array | undefined {
  if (body.form === 'signs') return undefined;
  const values = valuesFor(body, inputs, actual.values.length);
  return target.labels && !actual.labels ? values.map((code) => Number(target.labels![code])) : values;
}

export function scoreOf(predicted: Float64Array, actual: Float64Array, isClass: boolean): Score {
  if (isClass) return { accuracy: hitsOf(predicted, actual) / actual.length };
  const variance = squaredError(predicted, actual) / actual.length;
  const error = Number.isNaN(variance) ? Infinity : Math.sqrt(variance);
  return { error, explained: error === 0 ? 1 : 1 - (error / deviation(actual)) ** 2 };
}

/** The bits of the model, and of what it gets wrong in the data. */
export function descriptionLength(model: Model, data: Data, classes?: number): number {
  const [predicted, { values }] = [predictionsFor(model, data)!, data.target];
  const score = scoreOf(predicted, values, classes !== undefined);
  const own = modelBits(model, values.length);
  if ('error' in score) {
    const steps = score.error / (RESOLUTION * (deviation(values) || 1));
    return own + (values.length / 2) * Math.log2(1 + 2 * Math.PI * Math.E * steps ** 2);
  }
  if (model.target.labels) return own + classBits(model, data);
  const hits = hitsOf(predicted, values);
  return own + sequenceBits(hits, values.length - hits) + (values.length - hits) * Math.log2(Math.max(1, classes! - 1));
}

/** Each row's class, by the probability that its leaf or rule gives it. */
function classBits({ body, target: { labels = [] } }: Model, { inputs, target }: Data): number {
  const codeOf = (value: number): number => (target.labels ? value : labels.indexOf(String(value)));
  const shares = sharesFor(body, inputs, target.values.length);
  return -sum(target.values.map((value, row) => Math.log2(shares[row][codeOf(value)] || 1 / shares.length)));
}

function hitsOf(predicted: Float64Array, actual: Float64Array): number {
  return actual.filter((value, row) => value === predicted[row] || value === Math.round(predicted[row])).length;
}

function modelBits({ body, inputs, target }: Model, rows: number): number {
  const cases = casesOf(body);
  const tests = body.form === 'rules' ? sumBy(cases, ({ conditions }) => conditions.length) : cases.length - 1;
  const leaves = cases.map(({ formula }) => (formula ? formulaBits(formula) : Math.log2(target.labels!.length)));
  return tests * (2 + Math.log2(inputs.length) + Math.log2(rows) / 2) + sum(leaves);
}
