// The columns of a log's table that hold its state.
import type { Value } from '../../agent/world.js';
import { addNew, increment } from '../../logic/collections.js';
import { isCounter, isIdName } from '../../logic/identifiers.js';
import { isMissing } from '../../logic/numerals.js';
import { sumBy } from '../../logic/sums.js';
import { quote } from '../../logic/text.js';
import { areCodes, lowered, sayRenamed } from './names.js';
import type { Roles } from './roles.js';
import type { Table } from './table.js';
import type { ColumnType } from './table-options.js';

const TRUTHS = new Map([
  ...['true', 'yes', '1', '1.0'].map((word) => [word, true] as const),
  ...['false', 'no', '0', '0.0', ''].map((word) => [word, false] as const),
]);
/** Truths only where the column's type says so. */
const SWITCHES = new Map([
  ...['on', 'y', 't', 'x', 'high'].map((word) => [word, true] as const),
  ...['off', 'n', 'f', '-', 'low'].map((word) => [word, false] as const),
]);
/** Below so many rows, a column that has another text in each may still be a reading. */
const LEAST_ROWS = 20;
/** A number with a unit or a bound, which would otherwise be taken for a name. */
const MEASURED = /^[<>]?([-+]?\d+(?:[.,]\d+)?) ?([\p{L}°/]*)$/u;
/** Up to this share, other cells among truths are strays, and so are gaps among numbers. */
const STRAY_SHARE = 0.02;

export interface Reading {
  readonly name: string;
  readonly index: number;
  /** Of the column that holds the same after the action, or -1. */
  readonly nextIndex: number;
  readonly type: ColumnType;
  /** The values of a category or of an object. */
  readonly labels: readonly string[];
  /** Cells that do not fit its type. */
  readonly strays: ReadonlySet<string>;
  /** What its fact says: a value or, of a truth, none. Nothing, if the cell is empty or false. */
  readonly valuesOf: (cell: string) => readonly Value[] | undefined;
}

export function readingsOf(table: Table, roles: Roles): Reading[] {
  const { written, names, nextOf, say } = table;
  const later = new Set(names.map((_, at) => nextOf(at)));
  const columns = roles.others.filter((at) => roles.wanted.has(at) || !later.has(at));
  const ids = columns.filter((at) => !roles.wanted.has(at) && nextOf(at) < 0 && identifiesRows(table, at));
  const unread = [...roles.clocks, ...ids].sort((a, b) => a - b);
  if (unread.length > 0) {
    const texts = unread.map((at) => (written[at] === '' ? `column ${at + 1}` : quote(written[at])));
    say(`left out as a clock, a counter or an id: ${texts.join(', ')}. To keep one, give it a --type`);
  }
  const kept = columns.filter((at) => !ids.includes(at));
  sayRenamed('columns', new Map(kept.map((at) => [written[at], names[at]])), say);
  return kept.map((index) => readingOf(table, index, roles.types.get(index)));
}

export function truthOf(cell: string): boolean | undefined {
  return TRUTHS.get(cell.toLowerCase());
}

export function switchOf(cell: string): boolean | undefined {
  return truthOf(cell) ?? SWITCHES.get(cell.toLowerCase());
}

/** Whether the column counts the rows, or has another id or text in each. */
function identifiesRows({ sheet: { rows }, written, names, numberOf }: Table, index: number): boolean {
  const seen = new Set<string>();
  if (rows.length < LEAST_ROWS || !rows.every((row) => addNew(seen, row[index]))) return false;
  const numbers = rows.map((row) => numberOf(row[index]));
  const isText = numbers.every(Number.isNaN) && !rows.some((row) => MEASURED.test(row[index]));
  return isText || isIdName(written[index]) || isCounter(names[index], numbers);
}

/** Words that differ only in letter case are one. */
function readingOf(table: Table, index: number, givenType?: ColumnType): Reading {
  const { numberOf, say } = table;
  const [name, nextIndex] = [table.names[index], table.nextOf(index)];
  const places = nextIndex < 0 ? [index] : [index, nextIndex];
  const counts = new Map<string, number>();
  for (const row of table.sheet.rows) for (const at of places) increment(counts, row[at]);
  const given = [...counts.keys()].filter((cell) => !isMissing(cell));
  const type = givenType ?? typeOf(table, places, given, counts);
  const reading = (valuesOf: Reading['valuesOf'], strays: readonly string[], labels: string[] = []): Reading => ({
    name,
    index,
    nextIndex,
    type,
    labels,
    strays: new Set(strays),
    valuesOf,
  });

  if (type === 'truth') {
    const read = givenType ? switchOf : truthOf;
    return reading(
      (cell) => (read(cell) ? [] : undefined),
      given.filter((cell) => read(cell) === undefined),
    );
  }
  if (type === 'number') {
    const unit = givenType && given.map((cell) => MEASURED.exec(cell)?.[2]).find((each) => each !== undefined);
    const read = (cell: string): number =>
      numberOf(unit && cell.endsWith(unit) ? cell.slice(0, -unit.length).trim() : cell);
    const valuesOf: Reading['valuesOf'] = (cell) => {
      const number = read(cell);
      return Number.isFinite(number) ? [number] : undefined;
    };
    // A few gaps are a sensor's lapses. Many may mean something, such as that there is nothing to measure.
    const gaps = [...counts.keys()].filter(isMissing);
    const areLapses =
      sumBy(gaps, (cell) => counts.get(cell)!) <= mostStraysAmong(sumBy(given, (cell) => counts.get(cell)!));
    return reading(valuesOf, [...given.filter((cell) => !valuesOf(cell)), ...(areLapses ? gaps : [])]);
  }
  sayRenamed(`values of ${name}`, new Map(given.map((cell) => [cell, lowered(cell)])), say);
  const marked = [...counts.keys()].find((cell) => isMissing(cell) && /^\p{L}+$/u.test(cell));
  if (marked) say(`among the values of ${name}, ${quote(marked)} counts as missing`);
  return reading((cell) => (isMissing(cell) ? undefined : [lowered(cell)]), [], given.map(lowered));
}

function mostStraysAmong(cells: number): number {
  return cells < LEAST_ROWS ? 0 : Math.max(1, STRAY_SHARE * cells);
}

/** `given` are the cells that are not missing, and `counts` tells how often each occurs. */
function typeOf(
  { sheet, written, numberOf, say, fail }: Table,
  places: readonly number[],
  given: readonly string[],
  counts: ReadonlyMap<string, number>,
): ColumnType {
  if (areCodes(given)) {
    say(`${quote(written[places[0]])} is read as codes, since some of its cells differ and would be one number`);
    return 'category';
  }
  const countOf = (cells: readonly string[]): number => sumBy(cells, (cell) => counts.get(cell)!);
  const untrue = given.filter((cell) => truthOf(cell) === undefined);
  const words = given.filter((cell) => !Number.isFinite(numberOf(cell)));
  const mostStrays = mostStraysAmong(countOf(given));
  // A 2 among ones and zeros is a count.
  const isCount = words.length === 0 && untrue.includes('2');
  if (!isCount && countOf(untrue) <= mostStrays && countOf(untrue) === untrue.length) return 'truth';
  if (words.length === 0) return 'number';
  const isMeasured = given.length > LEAST_ROWS && given.every((cell) => MEASURED.test(cell));
  if (!isMeasured && 2 * countOf(words) >= countOf(given) && 2 * words.length >= untrue.length) return 'category';
  const name = written[places[0]];
  return fail(
    sheet.rows.findIndex((cells) => places.some((at) => cells[at] === words[0])),
    `${quote(words[0])} stands among the numbers of ${quote(name)}. Give the column a --type: number, to leave out a unit or such rows, or category, if they are codes`,
  );
}
