// What each column of a log's table means.
import type { Fact } from '../../agent/world.js';
import type { Sheet } from '../../logic/sheet.js';
import { InputError } from '../../logic/input-error.js';
import { isMissing } from '../../logic/numerals.js';
import { quote } from '../../logic/text.js';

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

/** A column that holds part of the state. */
export interface Reading {
  readonly index: number;
  /** Of the column that holds the same after the action, or -1. */
  readonly nextIndex: number;
  /** Nothing, if the cell is empty or false. */
  readonly factOf: (cell: string) => Fact | undefined;
}

/** The index of each, or -1. */
export type Columns = Record<keyof typeof ROLES | 'nextFacts', number> & {
  readonly readings: readonly Reading[];
  /** Whether each row holds the state after its action too. */
  readonly paired: boolean;
};

export function columnsOf(sheet: Sheet, numberOf: (cell: string) => number): Columns {
  const names = sheet.header.map(nameOf);
  const fail = (cause: string): never => {
    throw new InputError(`${cause}. The columns are: ${sheet.header.join(', ')}`, sheet.placeOf(-1));
  };
  const twice = names.find((name, index) => name !== '' && names.indexOf(name) < index);
  if (twice) fail(`two columns are named "${twice}"`);
  const roles = Object.fromEntries(
    Object.entries(ROLES).map(([role, pattern]) => [role, names.findIndex((name) => pattern.test(name))]),
  ) as Record<keyof typeof ROLES, number>;
  if (roles.action < 0) fail('a log needs a column "action"');

  const isNext = (name: string): boolean => name.startsWith('next_') && names.includes(name.slice('next_'.length));
  const readings = names.flatMap((name, index): Reading[] => {
    if (Object.values(roles).includes(index) || ROLES.clock.test(name) || isNext(name)) return [];
    const nextIndex = names.indexOf(`next_${name}`);
    const cells = new Set<string>();
    for (const row of sheet.rows) cells.add(row[index]).add(row[nextIndex] ?? '');
    const isCoded = sheet.header[index].startsWith(CODES);
    const stray = isCoded ? undefined : strayAmong([...cells], numberOf);
    if (stray !== undefined) {
      const place = sheet.placeOf(sheet.rows.findIndex((row) => row[index] === stray || row[nextIndex] === stray));
      const cause = `${quote(stray)} stands among the numbers of "${name}". If they are only codes, name the column ${CODES}${name}`;
      throw new InputError(cause, place);
    }
    return [{ index, nextIndex, factOf: readerOf(name, [...cells], numberOf, isCoded) }];
  });
  if (readings.length === 0 && roles.facts < 0) fail('a log needs a column "facts", or a column for each reading');
  const nextFacts = names.indexOf('next_facts');
  const paired = nextFacts >= 0 || readings.some(({ nextIndex }) => nextIndex >= 0);
  return { ...roles, nextFacts, readings, paired };
}

export function truthOf(cell: string): boolean | undefined {
  return TRUTHS.get(cell.toLowerCase());
}

export function nameOf(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join('_') ?? '';
}

/** A word in a column of mostly numbers, such as a unit or a slip, which would turn them all into names. */
function strayAmong(cells: readonly string[], numberOf: (cell: string) => number): string | undefined {
  const given = cells.filter((cell) => !isMissing(cell) && truthOf(cell) === undefined);
  const words = given.filter((cell) => !Number.isFinite(numberOf(cell)));
  return 2 * words.length < given.length ? words[0] : undefined;
}

/** A column holds truths, numbers or words. Words that differ only in letter case are one. */
function readerOf(
  name: string,
  cells: string[],
  numberOf: (cell: string) => number,
  isCoded: boolean,
): Reading['factOf'] {
  const given = cells.filter((cell) => !isMissing(cell));
  if (!isCoded && given.every((cell) => truthOf(cell) !== undefined)) {
    const fact: Fact = [name];
    return (cell) => (truthOf(cell) ? fact : undefined);
  }
  const isNumeric = !isCoded && given.every((cell) => Number.isFinite(numberOf(cell)));
  const valueOf = isNumeric ? numberOf : (cell: string): string => cell.normalize().toLowerCase();
  return (cell) => (isMissing(cell) ? undefined : [name, valueOf(cell)]);
}
