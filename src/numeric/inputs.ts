// Which columns of a table a model may read.
import { isCounter, isIdName } from '../logic/identifiers.js';
import { quote } from '../logic/text.js';
import { varies, type Column, type Table } from './data.js';
import { indexOfName } from './read-table.js';

/** A text column with more labels than this, and one for every second row, names its rows. */
const MOST_NAMES = 12;
/** Quantities that are often tabulated in steps of 1. */
const STEPPED = /^(\p{L}|(time|year|month|week|day|hour|minute|second|age|step|generation)s?)(\P{L}.*)?$/iu;

export interface InputChoice {
  /** The only columns that the model may read. By default, all but ids, names and counters of rows. */
  readonly inputs?: readonly string[];
  /** Columns that it may not read. */
  readonly ignore?: readonly string[];
}

/** The table with the other columns left out. Those at the places `spared`, such as the target's, stay. */
export function withChosenInputs(
  table: Table,
  spared: readonly number[],
  { inputs, ignore = [], file }: InputChoice & { readonly file?: string },
  notes: string[],
): Table {
  const names = table.map(({ name }) => name);
  const columnsNamed = (list: readonly string[]): Column[] => list.map((name) => table[indexOfName(names, name, file)]);
  const offered = table.filter((_, at) => !spared.includes(at));
  const ignored = columnsNamed(ignore);
  const wanted = (inputs ? columnsNamed(inputs) : offered).filter((column) => !ignored.includes(column));
  const isOnly = wanted.filter(({ values }) => varies(values)).length === 1 && spared.length === 1;
  return table.map((column) => {
    if (!offered.includes(column)) return column;
    if (!wanted.includes(column)) return leftOut(column);
    const fault = inputs ? undefined : identifierFault(column, isOnly && !table[spared[0]].labels);
    if (fault) notes.push(`Left out column ${quote(column.name)}, which ${fault}. --inputs can name it.`);
    return fault ? leftOut(column) : column;
  });
}

/** It becomes constant, so that inputs keep their places. */
export function leftOut({ name, values }: Column): Column {
  return { name, values: new Float64Array(values.length) };
}

export function namesItsRows({ labels, values }: Column): boolean {
  return (
    labels !== undefined && (labels.length === values.length || labels.length > Math.max(MOST_NAMES, values.length / 2))
  );
}

/** A number that is tabulated against a counter alone is a function of it. */
function identifierFault(column: Column, isArgument: boolean): string | undefined {
  const { name, labels, values } = column;
  if (column.fault) return `is no date, since ${column.fault}`;
  if (namesItsRows(column)) return 'has another text in most rows';
  // A few ids in words, as of three machines, are classes like any other.
  if (isIdName(name) && (labels ? labels.length > MOST_NAMES : values.every((value) => !(value % 1))))
    return 'holds ids';
  const isQuantity = isArgument || column.calendar !== undefined || (STEPPED.test(name) && name !== 'X');
  return !labels && !isQuantity && isCounter(name, values) ? 'numbers the rows' : undefined;
}
