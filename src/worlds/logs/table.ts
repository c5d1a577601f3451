// A log's sheet, with what all its readers need to know.
import { InputError } from '../../logic/input-error.js';
import { numeralsOf } from '../../logic/numerals.js';
import type { Sheet } from '../../logic/sheet.js';
import type { Warn } from './log.js';
import { namesFor } from './names.js';

export interface Table {
  readonly sheet: Sheet;
  /** The header, without the `#` that marks a column of codes. */
  readonly written: readonly string[];
  /** The same, as predicates. */
  readonly names: readonly string[];
  /** NaN for a cell that is no number. */
  readonly numberOf: (cell: string) => number;
  /** The column that holds the same after the action, or -1. */
  readonly nextOf: (column: number) => number;
  /** Warns of the whole table, or of one row. */
  readonly say: (warning: string, row?: number) => void;
  /** At -1, the fault is the header's. */
  readonly fail: (row: number, cause: string) => never;
}

export function tableIn(sheet: Sheet, warn: Warn): Table {
  const fail = (row: number, cause: string): never => {
    throw new InputError(cause, sheet.placeOf(row));
  };
  if (!sheet.isHeaded) fail(-1, 'a log needs a header that names its columns, and this row looks like data');
  const written = sheet.header.map((name) => name.replace(/^#/, ''));
  const named = namesFor(written);
  const names = written.map((name) => named.get(name)!);
  const twice = names.find((name, index) => name !== '' && names.indexOf(name) < index);
  if (twice) fail(-1, `two columns are named "${twice}"`);
  return {
    sheet,
    written,
    names,
    // Commas between arguments say nothing of the decimal mark.
    numberOf: numeralsOf({
      ...sheet,
      rows: sheet.rows.map((cells) => (cells.some(isTerm) ? cells.filter((cell) => !isTerm(cell)) : cells)),
    }),
    // The signs of a name may have been kept.
    nextOf: (column) => names.findIndex((other) => /^next[ _]/.test(other) && other.slice(5) === names[column]),
    say: (warning, row) => warn(new InputError(warning, row === undefined ? sheet : sheet.placeOf(row)).message),
    fail,
  };
}

const isTerm = (cell: string): boolean => /\w\(/.test(cell);
