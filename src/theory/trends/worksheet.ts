import type { Symbols } from '../../logic/symbols.js';
import { varies, type Column, type Data } from '../../numeric/data.js';
import type { Cells } from './gauges.js';
import type { Measure } from './trend.js';

/** A measure is a column if this share of the rows have it. */
const PRESENT = 0.9;
const MOST_INPUTS = 24;

/** What is to be explained in one step or moment, beside the numbers that might explain it. */
export interface Entry {
  readonly cells: Cells;
  readonly value: number;
}

export interface Worksheet {
  readonly inputs: readonly Measure[];
  readonly data: Data;
}

/** The entries as a table, of the measures that nearly all of them have. */
export function worksheetOf(entries: readonly Entry[], symbols: Symbols, without?: Measure): Worksheet {
  const common = measuresIn(entries.map(({ cells }) => cells))
    .filter(
      ({ key }) =>
        key !== without?.key && entries.filter(({ cells }) => cells.has(key)).length >= PRESENT * entries.length,
    )
    .sort((a, b) => Number(b.isOfAction) - Number(a.isOfAction))
    .slice(0, MOST_INPUTS);
  const whole = entries.filter(({ cells }) => common.every(({ key }) => cells.has(key)));
  const columns = common.map((measure): [Measure, Column] => {
    const values = Float64Array.from(whole, ({ cells }) => cells.get(measure.key)!.value);
    if (!measure.labels) return [measure, { name: measure.key, values }];
    const codes = [...new Set(values)];
    const column = {
      name: measure.key,
      labels: codes.map(String),
      values: values.map((value) => codes.indexOf(value)),
    };
    return [{ ...measure, labels: codes.map((symbol) => symbols.term(symbol)) }, column];
  });
  const moving = columns.filter(([, { values }]) => varies(values));
  const target = { name: 'target', values: Float64Array.from(whole, ({ value }) => value) };
  return { inputs: moving.map(([measure]) => measure), data: { inputs: moving.map(([, column]) => column), target } };
}

export function measuresIn(rows: readonly Cells[]): Measure[] {
  return [...new Set(rows.flatMap((cells) => [...cells.values()].map(({ measure }) => measure)))];
}
