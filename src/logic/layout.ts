// Where a table stands among the rows of a file: under titles, under a header or none, and between comments.
import { increment, indices } from './collections.js';
import { InputError, type Place } from './input-error.js';
import { isMissing } from './numerals.js';
import type { Sheet, SheetOptions } from './sheet.js';
import { quote } from './text.js';

/** Rows from which the delimiter and the header are judged. */
export const HEAD_ROWS = 60;
/** A table of this size needs a heap of up to 3 GB. */
const MOST = { columns: 1000, rows: 2_000_000, cells: 30_000_000 };

type Cells = readonly string[];

const filled = (cells: Cells): number => cells.filter((cell) => cell !== '').length;
export const isNumeral = (cell: string): boolean => /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(cell) && /\d/.test(cell);
export const holds = (cells: Cells, name?: string): boolean =>
  name !== undefined && cells.some((cell) => isSameName(cell, name));
const isComment = (cells: Cells): boolean => /^#(\s|$)/.test(cells[0]) && cells.length === 1;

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

/** How many rows a table with these first ones may have, with its titles and header, and the cause for refusing more. */
export function rowLimit(
  head: readonly Cells[],
  { file, expected }: SheetOptions,
  placeOf: (record: number) => Place,
): { most: number; cause: string } {
  const start = firstFullRow(head, expected);
  if (start < 0) throw new InputError('the file is empty', { file });
  const width = filled(head[start]);
  if (width > MOST.columns) throw new InputError(`a table may have ${MOST.columns} columns at most`, placeOf(start));
  const most = Math.min(MOST.rows, Math.floor(MOST.cells / width));
  return { most: start + 1 + most, cause: `a table of ${width} columns may have ${most} rows at most` };
}

/** `records` are the rows of a file that hold something. */
export function sheetIn(
  records: readonly Cells[],
  options: SheetOptions & { readonly delimiter: string },
  placeOfRecord: (record: number) => Place,
): Sheet {
  const { start, names, isHeaded } = headerIn(records, options);
  const first = start + Number(isHeaded);
  const isRepeat = (cells: Cells): boolean => isHeaded && areSame(cells, records[start]);
  const below = indices(records.length).slice(first);
  const kept = below.filter((index) => !isComment(records[index]) && !isRepeat(records[index]));
  const placeOf = (row: number): Place => placeOfRecord(kept[row] ?? start);
  const wide = kept.findIndex((index) => records[index].findLastIndex((cell) => cell !== '') >= names.length);
  if (wide >= 0) {
    const cause = `the row has more cells than the ${isHeaded ? "header's" : "first row's"} ${names.length}`;
    throw new InputError(cause, placeOf(wide));
  }
  const columns = [...names.keys()].filter((at) => names[at] !== '' || kept.some((index) => records[index][at]));
  const rows = kept.map((index) => columns.map((at) => records[index][at] ?? ''));

  const passedOver = (which: readonly number[], why: string): string[] => {
    if (which.length === 0) return [];
    const others = which.length > 1 ? ` and ${which.length - 1} more` : '';
    const text = quote(records[which[0]].filter(Boolean).join(options.delimiter));
    return [`Passed over line ${placeOfRecord(which[0]).line} (${text})${others}, ${why}.`];
  };
  const notes = [
    ...passedOver(indices(start), 'above the table'),
    ...passedOver(
      below.filter((index) => isComment(records[index]) || isRepeat(records[index])),
      'as a comment or a repeat of the header',
    ),
  ];
  const header = columns.map((at) => names[at].replace(/^# +/, ''));
  return { header, isHeaded, rows, notes, delimiter: options.delimiter, file: options.file, placeOf };
}

function headerIn(
  records: readonly Cells[],
  { expected, header }: SheetOptions,
): { start: number; names: Cells; isHeaded: boolean } {
  const full = firstFullRow(records.slice(0, HEAD_ROWS), expected);
  const width = commonest(records.slice(full, full + HEAD_ROWS).map((cells) => cells.length));
  const headed = (start: number): ReturnType<typeof headerIn> => {
    const names = records[start];
    // R writes no name above the names of its rows.
    const isShort = names.length === width - 1 && records[start + 1]?.at(-1);
    return { start, names: isShort ? ['', ...names] : names, isHeaded: true };
  };
  if (header !== false && (holds(records[full], expected) || !isData(records, full))) return headed(full);
  // A header with unnamed columns, or a row with empty cells, is less full than the others.
  let start = full;
  while (start > 0 && filled(records[start - 1]) > 1 && records[start - 1].length >= width - 1) {
    if (header !== false && !isData(records, start - 1)) return headed(start - 1);
    start--;
  }
  return header ? headed(start) : { start, names: records[full].map(() => ''), isHeaded: false };
}

/** Whether a row is like those below it: numbers above numbers, and words that recur, with nothing against it. */
function isData(records: readonly Cells[], index: number): boolean {
  const cells = records[index];
  const below = records.slice(index + 1, index + 5000).filter((other) => !areSame(other, cells) && !isComment(other));
  if (below.length === 0) return cells.every(isNumeral);
  if (areNumberedNames(cells, below)) return false;
  const votes = cells.map((cell, at) => {
    const column = below.map((other) => other[at] ?? '').filter((other) => !isMissing(other));
    if (isMissing(cell) || column.length === 0) return 0;
    if (2 * column.filter(startsWithNumber).length > column.length && !column.includes(cell))
      return startsWithNumber(cell) && wordsIn(cell) === wordsIn(column[0]) ? 1 : -1;
    const counts = new Map<string, number>();
    for (const other of column) increment(counts, other);
    return counts.has(cell) ? 1 : Math.min(...counts.values()) > 1 ? -1 : 0;
  });
  return votes.includes(1) && !votes.includes(-1);
}

const startsWithNumber = (cell: string): boolean => /^[-+−(<>\p{Sc} ]*[.,]?\d/u.test(cell);
const wordsIn = (cell: string): string => (isNumeral(cell) ? '' : cell.replaceAll(/\P{L}/gu, ''));
const areSame = (a: Cells, b: Cells): boolean => a.length === b.length && a.every((cell, at) => cell === b[at]);

/** Years, or pandas's 0, 1, 2: whole numbers at even steps, above columns that do not go on like that. */
function areNumberedNames(cells: Cells, below: readonly Cells[]): boolean {
  const places = indices(cells.length).filter((at) => isNumeral(cells[at]));
  const isSeries = (row: Cells): boolean => {
    const steps = places.slice(1).map((at, i) => Number(row[at]) - Number(row[places[i]]));
    return places.every((at) => /^\d+$/.test(row[at])) && steps.every((step) => step > 0 && step === steps[0]);
  };
  const areYears = places.every((at) => /^(1[89]|20)\d\d$/.test(cells[at]));
  const isUnlike = (at: number): boolean => !below.some((row) => row[at] === cells[at]);
  return places.length >= (areYears ? 2 : 3) && isSeries(cells) && !isSeries(below[0]) && places.some(isUnlike);
}

/** The first row that is about as full as those below. A title fills fewer cells. */
function firstFullRow(head: readonly Cells[], expected?: string): number {
  const usual = commonest(head.map(filled).filter((count) => count > 0));
  const isFull = (cells: Cells): boolean =>
    filled(cells) >= usual || (filled(cells) >= Math.max(2, usual - 1) && cells[0] === '');
  const named = head.findIndex(
    (cells) => filled(cells) >= Math.max(usual - 1, Math.min(2, usual)) && holds(cells, expected),
  );
  return named >= 0 ? named : head.findIndex(isFull);
}

/** The larger of those that are equally common, and 0 of none. */
export function commonest(counts: readonly number[]): number {
  const times = (count: number): number => counts.filter((other) => other === count).length;
  return counts.reduce((best, count) => ((times(count) - times(best) || count - best) > 0 ? count : best), 0);
}
