// What each column of a log's table means.
import type { Fact } from '../../agent/world.js';
import { addNew, increment } from '../../logic/collections.js';
import { isCounter, isIdName } from '../../logic/identifiers.js';
import { InputError } from '../../logic/input-error.js';
import { isMissing } from '../../logic/numerals.js';
import type { Sheet } from '../../logic/sheet.js';
import { sumBy } from '../../logic/sums.js';
import { quote } from '../../logic/text.js';
import type { Warn } from './log.js';
import { lowered, nameOf, namesFor, sayRenamed } from './names.js';

/** By a column's name in lower case, with an underscore for each run of other signs than letters and digits. */
const ROLES = {
  episode: /^(episode|trial|run)(_?(id|no|number|index))?$/,
  action: /^actions?$/,
  reward: /^rewards?$/,
  terminated: /^(terminated|terminal|done)$/,
  truncated: /^truncated$/,
  facts: /^facts$/,
  goal: /^goal_facts$/,
  clock: /^(|t|time|timestamp|time_?step|step|date|index|unnamed_0)$/,
};
const TRUTHS = new Map([
  ...['true', 'yes', '1', '1.0'].map((word) => [word, true] as const),
  ...['false', 'no', '0', '0.0', ''].map((word) => [word, false] as const),
]);
/** A column of numbers whose name starts with this holds codes, such as the number of a room. */
const CODES = '#';
/** Below so many rows, a column that has another text in each may still be a reading. */
const LEAST_ROWS = 20;
/** A number with a unit or a bound, which would otherwise be taken for a name. */
const MEASURED = /^[<>]?[-+]?\d+([.,]\d+)? ?[\p{L}°/]*$/u;
/** In a column of truths, other cells up to this share are strays. */
const STRAY_SHARE = 0.02;

/** A column that holds part of the state. */
export interface Reading {
  readonly name: string;
  readonly index: number;
  /** Of the column that holds the same after the action, or -1. */
  readonly nextIndex: number;
  /** Cells that do not fit the column's other truths. */
  readonly strays: readonly string[];
  /** Nothing, if the cell is empty or false. */
  readonly factOf: (cell: string) => Fact | undefined;
}

/** The index of each, or -1. */
export type Columns = Record<keyof typeof ROLES | 'nextFacts', number> & {
  readonly readings: readonly Reading[];
  /** Whether each row holds the state after its action too. */
  readonly paired: boolean;
};

type NumberOf = (cell: string) => number;

export function columnsOf(sheet: Sheet, numberOf: NumberOf, warn: Warn): Columns {
  const fail = (cause: string): never => {
    const listing = sheet.isHeaded ? `The columns are: ${sheet.header.join(', ')}` : 'There is no header';
    throw new InputError(`${cause}. ${listing}`, sheet.placeOf(-1));
  };
  const written = sheet.header.map((name) => (name.startsWith(CODES) ? name.slice(CODES.length) : name));
  const named = namesFor(written);
  const names = written.map((name) => named.get(name)!);
  const twice = names.find((name, index) => name !== '' && names.indexOf(name) < index);
  if (twice) fail(`two columns are named "${twice}"`);
  const roles = Object.fromEntries(
    Object.entries(ROLES).map(([role, pattern]) => [role, names.findIndex((name) => pattern.test(name))]),
  ) as Record<keyof typeof ROLES, number>;
  if (roles.action < 0) fail('a log needs a column "action"');

  // The signs of a name may have been kept.
  const nextOf = (name: string): number =>
    names.findIndex((other) => /^next[ _]/.test(other) && other.slice(5) === name);
  const nextIndices = names.map(nextOf);
  const ignored: string[] = [];
  const readings = names.flatMap((name, index): Reading[] => {
    const isClock = ROLES.clock.test(name);
    if (nextIndices.includes(index) || (!isClock && Object.values(roles).includes(index))) return [];
    const nextIndex = nextIndices[index];
    if (!isClock && (nextIndex >= 0 || !identifiesRows(sheet, index, numberOf)))
      return [{ name, index, nextIndex, ...readerOf(sheet, name, [index, nextIndex], numberOf, warn) }];
    ignored.push(written[index] === '' ? `column ${index + 1}` : quote(written[index]));
    return [];
  });
  if (readings.length === 0 && roles.facts < 0) fail('a log needs a column "facts", or a column for each reading');
  if (ignored.length > 0)
    warn(
      `left out as a clock, a counter or an id: ${ignored.join(', ')}. A reading needs another name, or a next_ column`,
    );
  sayRenamed('columns', new Map(readings.map(({ index }) => [written[index], names[index]])), warn);
  const nextFacts = nextOf('facts');
  const paired = nextFacts >= 0 || readings.some(({ nextIndex }) => nextIndex >= 0);
  return { ...roles, nextFacts, readings, paired };
}

export function truthOf(cell: string): boolean | undefined {
  return TRUTHS.get(cell.toLowerCase());
}

/** Whether the column counts the rows, or has another id or text in each. */
function identifiesRows({ header, rows }: Sheet, index: number, numberOf: NumberOf): boolean {
  const seen = new Set<string>();
  if (rows.length < LEAST_ROWS || !rows.every((row) => addNew(seen, row[index]))) return false;
  const numbers = rows.map((row) => numberOf(row[index]));
  const isText = numbers.every(Number.isNaN) && !rows.some((row) => MEASURED.test(row[index]));
  return isText || isIdName(header[index]) || isCounter(nameOf(header[index]), numbers);
}

/** A column holds truths, numbers or words. Words that differ only in letter case are one. */
function readerOf(
  sheet: Sheet,
  name: string,
  places: readonly [index: number, nextIndex: number],
  numberOf: NumberOf,
  warn: Warn,
): Pick<Reading, 'factOf' | 'strays'> {
  const counts = new Map<string, number>();
  for (const row of sheet.rows) for (const at of places) if (at >= 0) increment(counts, row[at]);
  const given = [...counts.keys()].filter((cell) => !isMissing(cell));
  const countOf = (cells: readonly string[]): number => sumBy(cells, (cell) => counts.get(cell)!);
  const isCoded = sheet.header[places[0]].startsWith(CODES);

  const untrue = given.filter((cell) => truthOf(cell) === undefined);
  const words = given.filter((cell) => !Number.isFinite(numberOf(cell)));
  const mostStrays = countOf(given) < LEAST_ROWS ? 0 : Math.max(1, STRAY_SHARE * countOf(given));
  // A 2 among ones and zeros is a count.
  const isCount = words.length === 0 && untrue.includes('2');
  if (!isCoded && !isCount && countOf(untrue) <= mostStrays && countOf(untrue) === untrue.length) {
    const fact: Fact = [name];
    return { strays: untrue, factOf: (cell) => (truthOf(cell) ? fact : undefined) };
  }
  if (!isCoded && words.length === 0)
    return { strays: [], factOf: (cell) => (isMissing(cell) ? undefined : [name, numberOf(cell)]) };
  const isMeasured = given.length > LEAST_ROWS && given.every((cell) => MEASURED.test(cell));
  if (!isCoded && (isMeasured || 2 * countOf(words) < countOf(given) || 2 * words.length < untrue.length)) {
    const row = sheet.rows.findIndex((cells) => places.some((at) => cells[at] === words[0]));
    const cause = `${quote(words[0])} stands among the numbers of "${name}". If they are only codes, name the column ${CODES}${name}`;
    throw new InputError(cause, sheet.placeOf(row));
  }
  sayRenamed(`values of ${name}`, new Map(given.map((cell) => [cell, lowered(cell)])), warn);
  const marked = [...counts.keys()].find((cell) => isMissing(cell) && /^\p{L}+$/u.test(cell));
  if (marked) warn(`among the values of ${name}, ${quote(marked)} counts as missing`);
  return { strays: [], factOf: (cell) => (isMissing(cell) ? undefined : [name, lowered(cell)]) };
}
