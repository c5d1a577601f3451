// From cells to columns of numbers and labels.
import { readSheet } from '../logic/csv.js';
import { InputError } from '../logic/input-error.js';
import { isNumeral, isSameName } from '../logic/layout.js';
import { numeralsOf } from '../logic/numerals.js';
import type { Sheet, SheetOptions } from '../logic/sheet.js';
import type { Table } from './data.js';
import { columnOf } from './read-column.js';
import { splitHeader } from './units.js';

/** CSV text, or an object for each row. */
export type TableInput = string | readonly Readonly<Record<string, number | string | boolean | null | undefined>>[];

const SUMMARY = /^(grand )?(totals?|sum|mean|average):?$/i;

export function sheetOf(input: TableInput, options: SheetOptions = {}): Sheet {
  if (typeof input === 'string') return readSheet(input, options);
  if (!Array.isArray(input) || input.some((row) => typeof row !== 'object' || row === null)) {
    throw new InputError('a table is CSV text, or an array with an object for each row');
  }
  const header = [...new Set(input.flatMap(Object.keys))];
  const rows = input.map((row) => header.map((name) => String(row[name] ?? '')));
  const placeOf: Sheet['placeOf'] = (row) => (row < 0 ? {} : { file: 'row', line: row + 1 });
  return { header, isHeaded: true, rows, notes: [], delimiter: ',', placeOf };
}

/** `notes` is told of each cell and row that is passed over. */
export function tableOf(whole: Sheet, notes: string[]): Table {
  const { file } = whole;
  if (whole.rows.length === 0) throw new InputError('the table has no rows under its header', { file });
  notes.push(...layoutNotes(whole));
  const sheet = withoutSummary(whole, notes);
  const numberOf = numeralsOf(sheet);
  const names = namesOf(sheet);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw new InputError(`two columns are named ${JSON.stringify(twice)}`, sheet.placeOf(-1));
  const symbols = names.map(symbolOf);
  return names.map((name, at) => {
    const [column, headed] = [columnOf(name, sheet, at, numberOf, notes), splitHeader(name)];
    if (!headed || column.labels || column.calendar) return column;
    const isOwn = symbols.indexOf(headed.symbol) === symbols.lastIndexOf(headed.symbol);
    return { unit: headed.unit, ...column, ...(isOwn && { symbol: headed.symbol }) };
  });
}

const symbolOf = (name: string): string => splitHeader(name)?.symbol ?? name;

export function layoutNotes({ notes, header, isHeaded, placeOf }: Sheet): string[] {
  if (isHeaded && !header.some(isNumeral)) return [...notes];
  const { line } = placeOf(-1);
  if (line === undefined) return [...notes];
  return [
    ...notes,
    isHeaded
      ? `Line ${line} is taken for the header, though it holds numbers. If it is data, give --no-header.`
      : `There is no header: line ${line} is data, and the columns are named "column 1" to "column ${header.length}". If it is a header, give --header.`,
  ];
}

export function namesOf({ header }: Sheet): string[] {
  return header.map((name, at) => name.normalize() || `column ${at + 1}`);
}

/** The index of the name: exactly as written or else, if only one is like it, in another letter case or without its unit. */
export function indexOfName(names: readonly string[], wanted: string, file?: string): number {
  const likenesses: ((name: string) => boolean)[] = [
    (name) => name === wanted,
    (name) => isSameName(name, wanted),
    (name) => symbolOf(name) === wanted,
    (name) => isSameName(symbolOf(name), wanted),
  ];
  const alike = likenesses.map((isLike) => names.filter(isLike)).find((found) => found.length > 0) ?? [];
  if (alike.length === 1 || alike[0] === wanted) return names.indexOf(alike[0]);
  const listed = names.map((name) => JSON.stringify(name)).join(', ');
  throw new InputError(`there is no column ${JSON.stringify(wanted)}. The columns are ${listed}`, { file });
}

function withoutSummary(sheet: Sheet, notes: string[]): Sheet {
  const last = sheet.rows.length - 1;
  const [word] = sheet.rows[last];
  if (last === 0 || !SUMMARY.test(word) || sheet.rows.findIndex(([first]) => first === word) < last) return sheet;
  notes.push(`Dropped line ${sheet.placeOf(last).line}, which sums up the others.`);
  return withoutSummary({ ...sheet, rows: sheet.rows.slice(0, last) }, notes);
}
