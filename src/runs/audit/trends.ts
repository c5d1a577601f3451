// The cases and the error of each qualitative law, on the audited steps.
import { indices } from '../../logic/collections.js';
import { squaredError } from '../../numeric/statistics.js';
import { mapLeaves } from '../../numeric/trees/tree.js';
import { treeValues } from '../../numeric/trees/values.js';
import { dot } from '../../numeric/vectors.js';
import { Gauges } from '../../theory/trends/gauges.js';
import { entriesFor } from '../../theory/trends/learn-trends.js';
import type { Trend } from '../../theory/trends/trend.js';
import type { Moment, Predictor } from './predictor.js';

export function measuredTrends(trends: readonly Trend[], moments: readonly Moment[], predictor: Predictor): Trend[] {
  const { symbols } = predictor.translator;
  const gauges = new Gauges(predictor.signature, symbols);
  return trends.map((trend) => {
    const entries = entriesFor(trend, moments, gauges).filter(({ cells }) =>
      trend.inputs.every(({ key }) => cells.has(key)),
    );
    const inputs = trend.inputs.map(({ key, labels }) => {
      const codes = labels?.map((label) => symbols.intern(label));
      const values = Float64Array.from(entries, ({ cells }) => cells.get(key)!.value);
      return { name: key, values: codes ? values.map((symbol) => codes.indexOf(symbol)) : values };
    });
    const values = Float64Array.from(entries, ({ value }) => value);
    const predicted = treeValues(trend.tree, ({ formula }) => formula, inputs, values.length);
    const [size, error] = [dot(values, values), squaredError(predicted, values)].map((sum) =>
      Math.sqrt(sum / values.length),
    );
    const tree = mapLeaves(trend.tree, inputs, indices(values.length), (leaf) => leaf);
    return { ...trend, tree, steps: values.length, ...(values.length > 0 && { size, error }) };
  });
}
