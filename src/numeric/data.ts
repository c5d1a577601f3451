import { indices } from '../logic/collections.js';
import type { Calendar } from './calendar.js';

/** A text column holds indices into its labels. */
export interface Column {
  readonly name: string;
  readonly values: Float64Array;
  readonly labels?: readonly string[];
  /** What followed the numbers in their cells, such as `kg`, or stands in brackets at the end of the name. */
  readonly unit?: string;
  /** The name without its unit, if that tells it from the other columns. */
  readonly symbol?: string;
  /** Of a column of dates or clock times: what its numbers count. */
  readonly calendar?: Calendar;
  /** Why it is text, though it looks like dates. */
  readonly fault?: string;
}

/** Columns of equal length. A missing cell is NaN. */
export type Table = readonly Column[];

/** What a learner is given. No cell is missing, and models name an input by its index. */
export interface Data {
  readonly inputs: Table;
  readonly target: Column;
}

/** Indices of rows. */
export type Rows = readonly number[];

export function allRows({ target }: Data): number[] {
  return indices(target.values.length);
}

/** At most so many of the items, from all over the list. */
export function thinned<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  // A fixed stride could fall in step with a table that cycles through a grid.
  const jitter = (index: number): number => (index * Math.SQRT2) % 1;
  const start = (index: number): number => Math.floor((index * items.length) / most);
  return indices(most).map((i) => items[start(i) + Math.floor(jitter(i) * (start(i + 1) - start(i)))]);
}

export function gathered(values: ArrayLike<number>, rows: Rows): Float64Array {
  const result = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) result[i] = values[rows[i]];
  return result;
}

export function rowsOfTable(table: Table, rows: Rows): Table {
  return table.map((column) => ({ ...column, values: gathered(column.values, rows) }));
}

export function rowsOfData({ inputs, target }: Data, rows: Rows): Data {
  return { inputs: rowsOfTable(inputs, rows), target: rowsOfTable([target], rows)[0] };
}

export function varies(values: Float64Array): boolean {
  return values.some((value) => value !== values[0]);
}
