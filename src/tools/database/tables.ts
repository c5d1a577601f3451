import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { indices } from '../../logic/collections.js';
import { readSheet } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { isLongInteger } from '../../logic/numerals.js';
import type { Sheet } from '../../logic/sheet.js';
import { countedIn } from '../../numeric/calendar.js';
import { tableOf } from '../../numeric/read-table.js';
import { withFile } from '../../runs/files.js';

export interface Field {
  readonly name: string;
  /** Undefined where a cell is missing. */
  readonly values: readonly (string | number | undefined)[];
  readonly isNumeric: boolean;
  /** Its numbers count days since 1970, so that two such columns can be compared. */
  readonly isDate: boolean;
  /** The ways in which its missing cells are written. */
  readonly blanks: readonly string[];
  /** Whether each cell is its value's plain text, which SQL reads alike. `number` where SQL has to convert it first. */
  readonly spelling: 'plain' | 'number' | 'other';
}

export interface Table {
  readonly name: string;
  readonly fields: readonly Field[];
  /** What a database declares: its key, and the table that each foreign key refers to. */
  readonly primary?: string;
  readonly references?: ReadonlyMap<string, string>;
}

const EXTENSIONS = ['.csv', '.tsv', '.xlsx'];
const DAY = 86_400_000;
const SQL_DATE = /^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?Z?)?$/;

export function tableFiles(folder: string): string[] {
  const names = withFile(folder, () => readdirSync(folder)).filter(
    (name) => EXTENSIONS.includes(extname(name).toLowerCase()) && !name.startsWith('.'),
  );
  if (names.length === 0)
    throw new InputError('--target needs tables, and it holds no .csv, .tsv or .xlsx file', { file: folder });
  return names.sort().map((name) => join(folder, name));
}

/** A table as CSV, and where it came from. */
export interface TableText {
  readonly name: string;
  readonly file: string;
  readonly text: string;
  /** A sheet beside the target's may hold notes or a chart, and is left out if it is no table. */
  readonly isOptional?: boolean;
}

/** As `fit` reads them. */
export function readTables(texts: readonly TableText[], notes: string[]): Table[] {
  const tables = texts.flatMap(({ name, file, text, isOptional }) => {
    try {
      return tableFrom(name, readSheet(text, { file }), notes);
    } catch (error) {
      if (!isOptional || !(error instanceof InputError)) throw error;
      notes.push(`${error.message}, so the sheet is left out`);
      return [];
    }
  });
  const twice = tables.findIndex(({ name }, i) => tables.findIndex((other) => other.name === name) < i);
  if (twice >= 0)
    throw new InputError(`another file holds a table ${tables[twice].name} too`, { file: texts[twice].file });
  return tables;
}

export function tableFrom(name: string, sheet: Sheet, notes: string[]): Table {
  const own: string[] = [];
  const fields = tableOf(sheet, own).map((column, at): Field => {
    const cells = Array.from(column.values, (_, row) => sheet.rows[row][at]);
    // A long number is a name here even if no two merge, since another table may refer to it.
    const isNumeric = !column.labels && !cells.some(isLongInteger);
    const calendar = column.calendar && ({ ...column.calendar, origin: 0, unit: 'days' } as const);
    const valueOf = (code: number, row: number): string | number =>
      calendar ? countedIn(calendar, cells[row]) : isNumeric ? code : (column.labels?.[code] ?? cells[row]);
    const isConvertible = (row: number): boolean =>
      calendar ? SQL_DATE.test(cells[row]) : Number(cells[row]) === values[row];
    const values = Array.from(column.values, (code, row) => (Number.isNaN(code) ? undefined : valueOf(code, row)));
    const odd = indices(values.length).filter((row) => values[row] !== undefined && String(values[row]) !== cells[row]);
    return {
      name: column.name,
      values,
      isNumeric,
      isDate: calendar !== undefined,
      blanks: [...new Set(cells.filter((_, row) => values[row] === undefined))],
      spelling: odd.length === 0 ? 'plain' : odd.every(isConvertible) ? 'number' : 'other',
    };
  });
  notes.push(
    ...own.map((note) => `${name}: ${note.replace(/ is read as \w+ since .*/, ' is read as days since 1970.')}`),
  );
  return { name, fields };
}

/** The date, the time of day or both, that a count of days stands for. */
export function dateText(days: number): string {
  const moment = new Date(Math.round(days * DAY)).toJSON() as string | null;
  return moment?.replace(/^1970-01-01T|(?:T00:00:00)?\.\d+Z$/g, '').replace('T', ' ') ?? `day ${days}`;
}
