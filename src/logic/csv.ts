// What the readers of graphs, tables and logs share: CSV as spreadsheets save it.
import { CsvError, parse, type Options } from 'csv-parse/sync';
import { InputError, type Place } from './input-error.js';
import type { Sheet } from './sheet.js';
import { limitRows, lineAt } from './text.js';

/** In order of preference, since a file with any of the others may also hold decimal commas. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Rows from which the delimiter and the header are judged. */
const HEAD_ROWS = 60;
/** A table of this size needs a heap of up to 3 GB. */
const MOST = { columns: 1000, rows: 2_000_000, cells: 30_000_000 };

export interface SheetOptions {
  /** For messages. */
  readonly file?: string;
  /** A column that the header should have, which tells it from a title. */
  readonly expected?: string;
}

/** Finds the delimiter, and passes over titles above the header, comments, and empty rows and columns. */
export function readSheet(text: string, { file, expected }: SheetOptions = {}): Sheet {
  const delimiter = delimiterOf(text, expected);
  const options = dialect(delimiter);
  const head = recordsOf(text, { ...options, to: HEAD_ROWS }, file);
  const start = headerIndex(head, expected);
  if (start < 0) throw new InputError('the file is empty', { file });
  const names = head[start];
  if (filled(names) > MOST.columns) {
    throw new InputError(`a table may have ${MOST.columns} columns at most`, {
      file,
      line: lineOfRow(text, options, start),
    });
  }
  const mostRows = Math.min(MOST.rows, Math.floor(MOST.cells / filled(names)));
  limitRows(text, start + 1 + mostRows, `a table of ${filled(names)} columns may have ${mostRows} rows at most`, file);

  const records = recordsOf(text, options, file);
  const kept = [...records.keys()].filter((index) => index > start && !isComment(records[index]));
  const placeOf = (row: number): Place => ({ file, line: lineOfRow(text, options, kept[row] ?? start) });
  const wide = kept.findIndex((index) => records[index].findLastIndex((cell) => cell !== '') >= names.length);
  if (wide >= 0) throw new InputError(`the row has more cells than the header's ${names.length}`, placeOf(wide));
  const columns = [...names.keys()].filter((at) => names[at] !== '' || kept.some((index) => records[index][at]));
  const rows = kept.map((index) => columns.map((at) => records[index][at] ?? ''));
  return { header: columns.map((at) => names[at].replace(/^# +/, '')), rows, delimiter, file, placeOf };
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
  let line;
  // Within quotes the parser would count CR LF as two lines.
  parse(text.replace(/\r\n?/g, '\n'), {
    ...options,
    to: index + 1,
    on_record: (row, { lines }) => ((line = lines), row),
  });
  return line;
}

/** A line of CSV, without its end. */
export function csvLine(cells: readonly string[]): string {
  const line = cells.map((cell) => (/[",;\t\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell));
  return line.join(',') || '""';
}

/** Whether two names are the same but for letter case, spacing and the way that accents are stored. */
export function isSameName(a: string, b: string): boolean {
  const plain = (name: string): string =>
    name
      .normalize()
      .toLowerCase()
      .replace(/[\s_]+/g, ' ')
      .trim();
  return plain(a) === plain(b);
}

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell !== '').length;
const isComment = (cells: readonly string[]): boolean => /^#(\s|$)/.test(cells[0]) && cells.length === 1;
const holds = (cells: readonly string[], name?: string): boolean =>
  name !== undefined && cells.some((cell) => isSameName(cell, name));
const isNumeral = (cell: string): boolean => /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(cell);

/** The one that cuts the most rows into equally many cells, under a header of that width. */
function delimiterOf(text: string, expected?: string): string {
  const regularity = (delimiter: string): number => {
    const head = recordsOf(text.slice(0, 1_000_000), {
      ...dialect(delimiter),
      to: HEAD_ROWS,
      skip_records_with_error: true,
    });
    const width = commonest(head.map((cells) => cells.length));
    const regular = head.filter((cells) => cells.length === width);
    const hasNames = head.some((cells) => cells.length > 1 && cells.length >= width - 1 && !cells.some(isNumeral));
    const isExpected = head.some((cells) => cells.length > 1 && holds(cells, expected));
    return width < 2 ? 0 : regular.length * (hasNames ? 1 : 0.5) + (isExpected ? HEAD_ROWS : 0);
  };
  const scores = DELIMITERS.map(regularity);
  const best = Math.max(...scores);
  if (best > 0) return DELIMITERS[scores.indexOf(best)];
  // One column, in which a comma is a decimal mark.
  return regularity(' ') > 0 ? ' ' : '\t';
}

/** The first row that is about as full as those below. A title fills fewer cells. */
function headerIndex(head: readonly string[][], expected?: string): number {
  const usual = commonest(head.map(filled).filter((count) => count > 0));
  const isFull = (cells: readonly string[]): boolean =>
    filled(cells) >= usual || (filled(cells) >= Math.max(2, usual - 1) && cells[0] === '');
  const named = head.findIndex(
    (cells) => filled(cells) >= Math.max(usual - 1, Math.min(2, usual)) && holds(cells, expected),
  );
  return named >= 0 ? named : head.findIndex(isFull);
}

/** The larger of those that are equally common, and 0 of none. */
function commonest(counts: readonly number[]): number {
  const times = (count: number): number => counts.filter((other) => other === count).length;
  return counts.reduce((best, count) => ((times(count) - times(best) || count - best) > 0 ? count : best), 0);
}
