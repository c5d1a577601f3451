// Differential equations: the target is a rate of change, and every column is an input.
import { isSameName } from '../logic/layout.js';
import { InputError } from '../logic/input-error.js';
import type { Data, Table } from './data.js';
import { learnModel } from './learn-model.js';
import type { Model } from './model.js';
import { keeping, prepared } from './prepare.js';
import { withRates } from './rates.js';
import { predictionsFor } from './score.js';
import { deviation, squaredError } from './statistics.js';

/** The errors of estimated rates go together along a run, and have a shape that further terms would gladly fit. */
const PRECISION = { readings: 45, resolution: 3e-4 };
/** Time itself is tried as an input if this share of the variance is left, and kept if it leaves this share of that. */
const UNEXPLAINED = 0.01;
const FORCED = 0.1;

export function motionData(table: Table, target: number, time: number, order: number, notes: string[]): Data {
  const text = [table[target], table[time]].find(({ labels }) => labels);
  if (text) throw new InputError(`rates need numbers, and ${text.name} is text`);
  if (target === time) throw new InputError(`${table[time].name} cannot be both the target and the time`);
  const timed = keeping(
    { inputs: table, target: table[target] },
    (row) => !Number.isNaN(table[time].values[row]),
    'no time',
    notes,
  );
  const { inputs } = prepared(timed, notes);
  const { table: smooth, rates } = withRates(inputs, inputs[time], inputs[target], order);
  return { inputs: [...smooth, ...rates.slice(0, -1)], target: rates.at(-1)! };
}

/** Along one run every quantity is a function of time, so an equation may name time only if the others fail. */
export function motionEquation(data: Data, time: string): Model {
  const { inputs, target } = data;
  const timeless = inputs.map((column) =>
    isSameName(column.name, time) ? { ...column, values: column.values.map(() => 0) } : column,
  );
  const lossOf = (model: Model): number => squaredError(predictionsFor(model, data)!, target.values);
  const free = learnModel('equation', { inputs: timeless, target }, { precision: PRECISION });
  if (lossOf(free) <= UNEXPLAINED * target.values.length * deviation(target.values) ** 2) return free;
  const forced = learnModel('equation', data, { precision: PRECISION });
  return lossOf(forced) < FORCED * lossOf(free) ? forced : free;
}
