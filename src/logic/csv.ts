// What the readers of graphs, tables and logs share: CSV as spreadsheets save it.
import { CsvError, parse, type Options } from 'csv-parse/sync';
import { InputError, type Place } from './input-error.js';
import { commonest, HEAD_ROWS, holds, isNumeral, rowLimit, sheetIn } from './layout.js';
import type { Sheet, SheetOptions } from './sheet.js';
import { limitRows, lineAt } from './text.js';

/** In order of preference, since a file with any of the others may also hold decimal commas. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Up to this row, a message reads the text no further than it must. */
const NEAR_ROWS = 1000;

/** Finds the delimiter, and passes over titles above the header, comments, and empty rows and columns. */
export function readSheet(text: string, given: SheetOptions = {}): Sheet {
  const { file, expected } = given;
  const delimiter = delimiterOf(text, expected);
  const options = dialect(delimiter);
  let lines: number[] | undefined;
  const placeOf = (index: number): Place => ({
    file,
    line: index < NEAR_ROWS ? lineOfRow(text, options, index) : (lines ??= linesOfRows(text, options))[index],
  });
  const { most, cause } = rowLimit(recordsOf(text, { ...options, to: HEAD_ROWS }, file), given, placeOf);
  limitRows(text, most, cause, file);
  return sheetIn(recordsOf(text, options, file), { ...given, delimiter }, placeOf);
}

export function dialect(delimiter: string): Options {
  return {
    delimiter,
    bom: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    trim: delimiter !== ' ',
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
  };
}

/** Where spaces separate the cells, several count as one. */
export function recordsOf(text: string, options: Options, file?: string): string[][] {
  try {
    const records: string[][] = parse(text, options);
    return options.delimiter === ' ' ? records.map((cells) => cells.filter((cell) => cell !== '')) : records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // In this dialect only quotes can be wrong. The parser has counted the bytes up to the cell that opens them.
    const before = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, Number(error.bytes)));
    const line = lineAt(text, text.indexOf('"', before.length));
    throw new InputError('a quotation mark is not closed at the end of its cell', { file, line });
  }
}

/** Counting lines slows the parser down, so it is done only for a message. */
export function lineOfRow(text: string, options: Options, index: number): number | undefined {
  return linesOfRows(text, { ...options, to: index + 1 }).at(-1);
}

function linesOfRows(text: string, options: Options): number[] {
  const ends: number[] = [];
  // Within quotes the parser would count CR LF as two lines.
  parse(text.replace(/\r\n?/g, '\n'), { ...options, on_record: (row, { lines }) => (ends.push(lines), row) });
  return ends;
}

/** A line of CSV, without its end. */
export function csvLine(cells: readonly string[]): string {
  const line = cells.map((cell) => (/[",;\t\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell));
  return line.join(',') || '""';
}

/** The one that cuts the most rows into equally many cells, under a header of that width. */
function delimiterOf(text: string, expected?: string): string {
  // Cut at its decimal commas, a row of numbers still holds its semicolons.
  const isNoName = (cell: string): boolean => isNumeral(cell) || /\d[;\t|]|[;\t|]\d/.test(cell);
  const regularity = (delimiter: string): number => {
    const head = recordsOf(text.slice(0, 1_000_000), {
      ...dialect(delimiter),
      to: HEAD_ROWS,
      skip_records_with_error: true,
    });
    const width = commonest(head.map((cells) => cells.length));
    const regular = head.filter((cells) => cells.length === width);
    const hasNames = head.some((cells) => cells.length > 1 && cells.length >= width - 1 && !cells.some(isNoName));
    const isExpected = head.some((cells) => cells.length > 1 && holds(cells, expected));
    return width < 2 ? 0 : regular.length * (hasNames ? 1 : 0.5) + (isExpected ? HEAD_ROWS : 0);
  };
  const scores = DELIMITERS.map(regularity);
  const best = Math.max(...scores);
  if (best > 0) return DELIMITERS[scores.indexOf(best)];
  // One column, in which a comma is a decimal mark.
  return regularity(' ') > 0 ? ' ' : '\t';
}
