import { indices } from '../logic/collections.js';
import type { Sheet } from '../logic/sheet.js';
import { InputError } from '../logic/input-error.js';
import { isMissing, numeralsOf } from '../logic/numerals.js';
import { countedIn } from './calendar.js';
import type { Column, Table } from './data.js';
import { inputsRead, sharesFor, valuesFor, type Model } from './model.js';
import { filled, NO_LABEL } from './prepare.js';
import { numbersIn } from './read-column.js';
import { indexOfName, layoutNotes, namesOf } from './read-table.js';
import { leafAt } from './trees/tree.js';

/** A row for each row of a table. */
export interface Predictions {
  /** The target or, for a qualitative model, every input. */
  readonly header: readonly string[];
  /** A number, a class or signs. A number is NaN where the formula is undefined. */
  readonly rows: readonly (readonly (number | string)[])[];
}

/** The sheet needs only the columns that the model reads, in any order. `notes` is told of what is filled in. */
export function predict(model: Model, sheet: Sheet, notes: string[], withShares = false): Predictions {
  const { body, target } = model;
  const count = sheet.rows.length;
  notes.push(...layoutNotes(sheet));
  const inputs = inputsFrom(sheet, model, notes);
  const shares = withShares ? sharesFor(body, inputs, count) : undefined;
  if (body.form === 'signs') {
    return {
      header: model.inputs.map(({ name }) => name),
      rows: indices(count).map((row) => leafAt(body.tree, inputs, row)),
    };
  }
  const values = valuesFor(body, inputs, count).map((value) => (Number.isFinite(value) ? value : NaN));
  const undefinedRows = values.filter(Number.isNaN).length;
  if (undefinedRows > 0) notes.push(`The formula is undefined in ${undefinedRows} of ${count} rows.`);
  const cut = 'bounds' in body ? values.filter((value) => body.bounds?.includes(value)).length : 0;
  if (cut > 0) notes.push(`In ${cut} of ${count} rows the model would go far beyond its data, and is cut off.`);
  return {
    header: [target.name, ...(shares ? target.labels!.map((label) => `P(${label})`) : [])],
    rows: Array.from(values, (value, row) => [target.labels?.[value] ?? value, ...(shares?.[row] ?? [])]),
  };
}

function inputsFrom(sheet: Sheet, { inputs, body }: Model, notes: string[]): Table {
  const read = new Set(inputsRead(body));
  const numberOf = numeralsOf(sheet);
  const names = namesOf(sheet);
  const unread = new Float64Array(sheet.rows.length);
  return inputs.map(({ name, labels, unit, calendar, usual = 0 }, input): Column => {
    if (!read.has(input) || sheet.rows.length === 0) return { name, values: unread };
    const at = indexOfName(names, name, sheet.file);
    if (labels) {
      const codes = new Map(labels.map((label, code) => [label, code]));
      const values = Float64Array.from(
        sheet.rows,
        (row) => codes.get(isMissing(row[at]) ? NO_LABEL : row[at].normalize()) ?? -1,
      );
      const novel = values.filter((code) => code < 0).length;
      if (novel > 0) notes.push(`${name} has a value that the model never saw in ${novel} of ${values.length} rows.`);
      return { name, labels, values };
    }
    const { values, strays } = numbersIn(sheet, at, calendar ? (cell) => countedIn(calendar, cell) : numberOf, unit);
    if (strays.length > 0) {
      throw new InputError(
        `expected a ${calendar ? 'date' : 'number'} for ${name}, but found ${JSON.stringify(sheet.rows[strays[0]][at])}`,
        sheet.placeOf(strays[0]),
      );
    }
    return filled({ name, values }, notes, usual);
  });
}
