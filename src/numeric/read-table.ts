// From cells to columns of numbers and labels.
import { isSameName, readSheet } from '../logic/csv.js';
import type { Sheet } from '../logic/sheet.js';
import { InputError } from '../logic/input-error.js';
import { isMissing, numeralsOf } from '../logic/numerals.js';
import type { Column, Table } from './data.js';

/** CSV text, or an object for each row. */
export type TableInput = string | readonly Readonly<Record<string, number | string | boolean | null | undefined>>[];

/** A column with at least this share of numbers is numeric, and its other cells are mistakes. */
const NUMERIC_SHARE = 0.8;
/** Among numbers these mean that one is missing, while among words they may be labels. */
const NO_NUMBER = /^([-–—.]+|none|missing|unknown)$/i;
const SUMMARY = /^(grand )?(totals?|sum|mean|average):?$/i;

export function sheetOf(input: TableInput, options: { file?: string; expected?: string } = {}): Sheet {
  if (typeof input === 'string') return readSheet(input, options);
  if (!Array.isArray(input) || input.some((row) => typeof row !== 'object' || row === null)) {
    throw new InputError('a table is CSV text, or an array with an object for each row');
  }
  const header = [...new Set(input.flatMap(Object.keys))];
  const rows = input.map((row) => header.map((name) => String(row[name] ?? '')));
  return { header, rows, delimiter: ',', placeOf: (row) => (row < 0 ? {} : { file: 'row', line: row + 1 }) };
}

/** `notes` is told of each cell and row that is passed over. */
export function tableOf(whole: Sheet, notes: string[]): Table {
  const { file } = whole;
  if (whole.rows.length === 0) throw new InputError('the table has no rows under its header', { file });
  const sheet = withoutSummary(whole, notes);
  const numberOf = numeralsOf(sheet);
  if (sheet.header.every((name) => name === '' || !Number.isNaN(numberOf(name)))) {
    throw new InputError('the table needs a first row that names its columns', sheet.placeOf(-1));
  }
  const names = namesOf(sheet);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw new InputError(`two columns are named ${JSON.stringify(twice)}`, sheet.placeOf(-1));
  return names.map((name, at) => {
    const { values, strays } = numbersIn(sheet, at, numberOf);
    const numbers = values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
    if (numbers < NUMERIC_SHARE * (numbers + strays.length)) return labelled(name, sheet, at, notes);
    if (strays.length > 0) {
      const first = `${JSON.stringify(sheet.rows[strays[0]][at])} in line ${sheet.placeOf(strays[0]).line}`;
      const others = strays.length > 1 ? `, like ${strays.length - 1} more` : '';
      notes.push(`In column ${name}, ${first} is no number and counts as missing${others}.`);
    }
    return { name, values };
  });
}

export function namesOf({ header }: Sheet): string[] {
  return header.map((name, at) => name.normalize() || `column ${at + 1}`);
}

/** A column's numbers, and the rows whose cell is neither a number nor marked as missing. */
export function numbersIn(
  sheet: Sheet,
  at: number,
  numberOf: (cell: string) => number,
): { values: Float64Array; strays: number[] } {
  const values = new Float64Array(sheet.rows.length);
  const strays: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const cell = sheet.rows[row][at];
    const value = numberOf(cell);
    values[row] = Math.abs(value) < 1e100 ? value : NaN;
    if (Number.isNaN(values[row]) && !isMissing(cell) && !NO_NUMBER.test(cell)) strays.push(row);
  }
  return { values, strays };
}

/** The index of the name: exactly as written or else, if only one is like it, in another letter case. */
export function indexOfName(names: readonly string[], wanted: string, file?: string): number {
  const alike = names.includes(wanted) ? [wanted] : names.filter((name) => isSameName(name, wanted));
  if (alike.length === 1) return names.indexOf(alike[0]);
  const listed = names.map((name) => JSON.stringify(name)).join(', ');
  throw new InputError(`there is no column ${JSON.stringify(wanted)}. The columns are ${listed}`, { file });
}

function labelled(name: string, { rows }: Sheet, at: number, notes: string[]): Column {
  const cells = rows.map((row) => row[at].normalize());
  const labels = [...new Set(cells)].filter((cell) => !isMissing(cell)).sort();
  // Letter case can matter, as in the genotypes AA and Aa, so likely slips are only pointed out.
  const plain = (label: string): string => label.toLowerCase().replace(/\.$/, '');
  const spellings = new Map(labels.map((label) => [plain(label), label]));
  const slip = labels.find((label) => spellings.get(plain(label)) !== label);
  if (slip !== undefined) {
    const pair = [slip, spellings.get(plain(slip))].map((label) => JSON.stringify(label)).join(' and ');
    notes.push(`In column ${name}, ${pair} count as different values.`);
  }
  const codes = new Map(labels.map((label, code) => [label, code]));
  return { name, labels, values: Float64Array.from(cells, (cell) => codes.get(cell) ?? NaN) };
}

function withoutSummary(sheet: Sheet, notes: string[]): Sheet {
  const last = sheet.rows.length - 1;
  const [word] = sheet.rows[last];
  if (last === 0 || !SUMMARY.test(word) || sheet.rows.findIndex(([first]) => first === word) < last) return sheet;
  notes.push(`Dropped line ${sheet.placeOf(last).line}, which sums up the others.`);
  return withoutSummary({ ...sheet, rows: sheet.rows.slice(0, last) }, notes);
}
