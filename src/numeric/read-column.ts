// Whether a column of cells holds numbers or labels, and what in it is doubtful.
import { cheapest, increment, memo } from '../logic/collections.js';
import { isLongInteger, isMissing } from '../logic/numerals.js';
import type { Sheet } from '../logic/sheet.js';
import { lookalikes, slips } from '../logic/spellings.js';
import { quote } from '../logic/text.js';
import { calendarOf, countedIn, momentText } from './calendar.js';
import type { Column } from './data.js';

type NumberOf = (cell: string) => number;

/** A column with at least this share of numbers is numeric, and its other cells are mistakes. */
const NUMERIC_SHARE = 0.8;
/** With a smaller share, up to so many different numbers may be classes, as in 2, 3, 4 and "5 or more". */
const MOST_CODES = 8;
/** Among numbers these mean that one is missing, while among words they may be labels. */
const NO_NUMBER = /^([-–—.]+|none|missing|unknown)$/i;
const WITH_UNIT = /^([-+−]?[.,]?\d[\d.,]{0,30}(?:e[-+]?\d+)?)\s?([\p{L}°][\p{L}\p{N}°/*^·⁻ -]{0,20})$/iu;
const MOST_DOUBTS = 3;

interface Numbers {
  readonly values: Float64Array;
  /** The rows whose cell is neither a number nor marked as missing. */
  readonly strays: readonly number[];
}

export function columnOf(name: string, sheet: Sheet, at: number, numberOf: NumberOf, notes: string[]): Column {
  const cellText = (row: number): string => `${quote(sheet.rows[row][at])} in line ${sheet.placeOf(row).line}`;
  const bare = numbersIn(sheet, at, numberOf);
  const dated =
    2 * bare.strays.length > knownIn(bare.values).length ? calendarOf(sheet.rows.map((row) => row[at])) : undefined;
  if (dated && 'unclear' in dated) {
    const row = sheet.rows.findIndex((cells) => cells[at] === dated.unclear);
    return {
      ...labelled(name, sheet, at, cellText, notes),
      fault: `${cellText(row)} may have the day or the month first: write it as 2024-01-31`,
    };
  }
  if (dated) {
    const { values, strays } = numbersIn(sheet, at, (cell) => countedIn(dated, cell));
    notes.push(`Column ${name} is read as ${dated.unit} since ${momentText(dated, 0)}.`);
    if (strays.length > 0) notes.push(strayNote(name, strays, 'date', cellText));
    return { name, values, calendar: dated };
  }
  const unit = unitIn(sheet, at, bare);
  const numbers = unit === undefined ? bare : numbersIn(sheet, at, numberOf, unit);
  const { values, strays } = numbers;
  if (!isNumeric(sheet, at, numbers)) {
    if (2 * knownIn(bare.values).length > values.length)
      notes.push(`Column ${name} is read as text, since ${cellText(bare.strays[0])} is no number.`);
    return labelled(name, sheet, at, cellText, notes);
  }
  const merged = mergedRows(sheet, at, values);
  if (merged) {
    notes.push(
      `Column ${name} is read as text, since as numbers ${merged.map(cellText).join(' and ')} would be equal.`,
    );
    return labelled(name, sheet, at, cellText, notes);
  }
  if (unit !== undefined) notes.push(`Column ${name} is read as numbers in ${unit}.`);
  if (strays.length > 0)
    notes.push(strayNote(name, strays, unit === undefined ? 'number' : `number in ${unit}`, cellText));
  const padded = sheet.rows.findIndex((row) => /^0\d+$/.test(row[at]));
  if (padded >= 0) notes.push(`Column ${name} is read as numbers, though ${cellText(padded)} looks like a code.`);
  const signs = mixedSigns(sheet, at, values);
  if (signs) notes.push(`In column ${name}, ${signs.map(cellText).join(' and ')} may not be in the same unit.`);
  return { name, values, ...(unit && { unit }) };
}

function strayNote(name: string, strays: readonly number[], kind: string, cellText: (row: number) => string): string {
  const others = strays.length > 1 ? `, like ${strays.length - 1} more` : '';
  return `In column ${name}, ${cellText(strays[0])} is no ${kind} and counts as missing${others}.`;
}

/** A number may be followed by the unit. */
export function numbersIn(sheet: Sheet, at: number, numberOf: NumberOf, unit?: string): Numbers {
  const values = new Float64Array(sheet.rows.length);
  const strays: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const cell = sheet.rows[row][at];
    const parts = unit === undefined ? null : WITH_UNIT.exec(cell);
    const value = numberOf(parts && parts[2] === unit ? parts[1] : cell);
    values[row] = Math.abs(value) < 1e100 ? value : NaN;
    if (Number.isNaN(values[row]) && !isMissing(cell) && !NO_NUMBER.test(cell)) strays.push(row);
  }
  return { values, strays };
}

const knownIn = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));

/** What follows the number in most of the column's cells. */
function unitIn({ rows }: Sheet, at: number, { values, strays }: Numbers): string | undefined {
  const counts = new Map<string, number>();
  for (const row of strays) {
    const unit = WITH_UNIT.exec(rows[row][at])?.[2];
    if (unit !== undefined) increment(counts, unit);
  }
  if (counts.size === 0) return undefined;
  const unit = cheapest([...counts.keys()], (each) => -counts.get(each)!);
  return 2 * counts.get(unit)! >= strays.length + knownIn(values).length ? unit : undefined;
}

function isNumeric({ rows }: Sheet, at: number, { values, strays }: Numbers): boolean {
  const known = knownIn(values);
  if (known.length >= NUMERIC_SHARE * (known.length + strays.length)) return true;
  const [numbers, words] = [new Set(known).size, new Set(strays.map((row) => rows[row][at])).size];
  return numbers >= words && (numbers > MOST_CODES || (numbers > words && numbers === known.length));
}

/** Two rows with different whole numbers, which are too long for a float to tell apart. */
function mergedRows({ rows }: Sheet, at: number, values: Float64Array): number[] | undefined {
  const firsts = new Map<number, number>();
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value) || !isLongInteger(rows[row][at])) continue;
    const first = memo(firsts, value, () => row);
    if (BigInt(rows[first][at]) !== BigInt(rows[row][at])) return [first, row];
  }
  return undefined;
}

/** Two rows whose numbers differ in their currency, or of which one is in per cent. */
function mixedSigns({ rows }: Sheet, at: number, values: Float64Array): number[] | undefined {
  const signOf = (row: number): string | undefined => /[%\p{Sc}]/u.exec(rows[row][at])?.[0];
  const first = values.findIndex((value, row) => Boolean(value) && signOf(row) !== undefined);
  if (first < 0) return undefined;
  const sign = signOf(first);
  const other = values.findIndex(
    (value, row) => Boolean(value) && (signOf(row) ?? (sign === '%' ? '' : sign)) !== sign,
  );
  return other < 0 ? undefined : [first, other];
}

function labelled(
  name: string,
  { rows }: Sheet,
  at: number,
  cellText: (row: number) => string,
  notes: string[],
): Column {
  const cells = rows.map((row) => row[at].normalize());
  const counts = new Map<string, number>();
  for (const cell of cells) if (!isMissing(cell)) increment(counts, cell);
  // Letter case can matter, as in the genotypes AA and Aa, so likely slips are only pointed out.
  const doubts = new Map([...slips(counts), ...lookalikes(counts)].map(({ rare, usual }) => [rare, usual]));
  for (const [rare, usual] of [...doubts].slice(0, MOST_DOUBTS))
    notes.push(`In column ${name}, ${cellText(cells.indexOf(rare))} and ${quote(usual)} count as different values.`);
  // It may be Namibia, or sodium.
  const marked = cells.findIndex((cell) => isMissing(cell) && /^\p{L}+$/u.test(cell));
  if (marked >= 0)
    notes.push(`In column ${name}, ${cellText(marked)} counts as missing, there and wherever it stands.`);
  const labels = [...counts.keys()].sort();
  const codes = new Map(labels.map((label, code) => [label, code]));
  return { name, labels, values: Float64Array.from(cells, (cell) => codes.get(cell) ?? NaN) };
}
