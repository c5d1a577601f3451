// Neighbours must be near in the inputs that matter. With a few that do not, no row would be near any other.
import { indices } from '../../logic/collections.js';
import { mean, sum } from '../../logic/sums.js';
import { gathered, varies, type Data } from '../data.js';
import { regress } from '../least-squares.js';
import { deviation, squaredError } from '../statistics.js';
import { modelTree } from '../trees/model-tree.js';
import { treeValues } from '../trees/values.js';
import { Random } from '../../logic/random.js';
import { Neighbourhoods, type Metric, type Space } from './neighbourhoods.js';

const MOST_INPUTS = 12;
/** An input along which the target bends little is better given this weight, so that neighbourhoods stretch along it. */
const STRETCHED = 0.15;
/** Standard errors by which an input must lower the error of prediction, or a straight slope differ from 0. */
const CLEAR_GAIN = 2;
const CLEAR_SLOPE = 3.5;

/**
 * The inputs on which the target depends, each weighted so that neighbours predict it best. Those that explain less
 * than `leastShare` of its variance are passed over.
 */
export function metricFor(space: Space, leastShare = 0): Metric {
  const errorsWith = (metric: Metric): Float64Array => new Neighbourhoods(space, metric).validate().errors;
  const suspects = suspectsIn(space.data, leastShare);
  let metric = new Map(suspects.map((input) => [input, 1]));
  let errors = errorsWith(metric);
  for (const input of suspects.toReversed()) {
    const without = new Map([...metric].filter(([other]) => other !== input));
    const others = errorsWith(without);
    if (!isClearlyLower(errors, others)) [metric, errors] = [without, others];
  }
  for (const input of metric.size > 1 ? [...metric.keys()] : []) {
    const stretched = new Map(metric).set(input, STRETCHED);
    const others = errorsWith(stretched);
    if (isClearlyLower(others, errors)) [metric, errors] = [stretched, others];
  }
  for (const input of leastShare > 0 ? [] : faintInputs(space, metric)) metric.set(input, 0);
  return metric;
}

/** Compares the errors on the same rows. */
function isClearlyLower(errors: Float64Array, others: Float64Array): boolean {
  const gains = others.map((error, i) => error - errors[i]);
  return mean(gains) > (CLEAR_GAIN * deviation(gains)) / Math.sqrt(gains.length) || sum(others) > 2 * sum(errors);
}

/** The inputs that a model tree uses, first those that it misses most when they are shuffled. */
function suspectsIn(data: Data, leastShare: number): number[] {
  const { inputs, target } = data;
  const count = target.values.length;
  const tree = modelTree(data);
  const shuffled = new Random(1).shuffled(indices(count));
  const predicted = treeValues(tree, (leaf) => leaf, inputs, count);
  const effects = inputs.map((column, input) => {
    const mixed = inputs.with(input, { ...column, values: gathered(column.values, shuffled) });
    return squaredError(
      treeValues(tree, (leaf) => leaf, mixed, count),
      predicted,
    );
  });
  // Shuffling an input adds twice the variance that it explains.
  const least = 2 * leastShare * count * deviation(target.values) ** 2;
  // Where the tree finds nothing, inputs may yet matter together.
  const isLost = sum(effects) === 0;
  return indices(inputs.length)
    .filter((input) => effects[input] > least || (isLost && varies(inputs[input].values)))
    .sort((a, b) => effects[b] - effects[a])
    .slice(0, MOST_INPUTS);
}

/** Inputs whose effect is lost in the noise of any neighbourhood, and shows over the whole table. */
function faintInputs(space: Space, metric: Metric): number[] {
  const { inputs, target, data } = space;
  const others = indices(inputs.length).filter((input) => !metric.has(input) && !data.inputs[input].labels);
  if (others.length === 0) return [];
  const around = new Neighbourhoods(space, metric);
  const { sizeIndex } = around.validate();
  const residuals = target.map((value, row) => {
    const [{ fit }] = around.fitsAround(row, around.nearest(row), sizeIndex);
    return value - fit.coefficient(0);
  });
  const isClear = (input: number): boolean => {
    const fit = regress([inputs[input]], residuals);
    return fit.worth(0) > (CLEAR_SLOPE ** 2 * fit.loss) / (target.length - 2) && fit.loss > 1e-12 * target.length;
  };
  return others.filter(isClear).slice(0, MOST_INPUTS - metric.size);
}
