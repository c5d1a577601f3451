// The rows of a log's table as episodes of moments. A moment has one row, or one for each object.
import { addNew, grouped, indices } from '../../logic/collections.js';
import { isMissing } from '../../logic/numerals.js';
import { quote } from '../../logic/text.js';
import { calendarOf, countedIn } from '../../numeric/calendar.js';
import type { Roles } from './roles.js';
import type { Table } from './table.js';

/** Where fewer rows than this follow each other in one episode, several episodes are written at once. */
const LEAST_BLOCK = 3;

export type Rows = readonly number[];
type Order = (a: number, b: number) => number;

/** Each episode's moments. Without `isNamed`, the time is only a guess, and no row is moved for it. */
export function episodesOf(table: Table, roles: Roles, isNamed: boolean): Rows[][] {
  const { rows } = table.sheet;
  const hasObjects = roles.object >= 0;
  const times = roles.time.flatMap((at) => {
    const values = timesIn(table, at, isNamed);
    return values ? [values] : [];
  });
  const order: Order = (a, b) => times.reduce((sign, values) => sign || values[a] - values[b], 0);
  const objectOf = (row: number): string => rows[row][roles.object] ?? '';
  const clock = roles.time.map((at) => quote(table.written[at])).join(' and ');
  const said = new Set<string>();
  const sayOnce = (warning: string, row: number): void => {
    if (addNew(said, warning)) table.say(warning, row);
  };

  const inOrder = (run: Rows): Rows[] => {
    const series = [...grouped(run, objectOf).values()].map((own) => cut(own, (a, b) => order(a, b) > 0));
    const fall = series.find(({ length }) => length > 1)?.[1][0];
    if (fall === undefined) return [run];
    if (series.every((pieces) => pieces.length === series[0].length && restarts(pieces, order))) {
      sayOnce(`${clock} starts again, and wherever it does, a new episode begins`, fall);
      return series[0].map((_, i) => series.flatMap((pieces) => pieces[i]).sort((a, b) => a - b));
    }
    if (!isNamed && !hasObjects) {
      sayOnce(`${clock} goes back, but rows are taken in the order of the file. To sort them, give --time`, fall);
      return [run];
    }
    sayOnce(`${clock} goes back, so the rows of each episode are sorted by it`, fall);
    // In a file with the newest row first, that also holds among rows of one time.
    const isReversed = run.every((row, i) => i === 0 || order(run[i - 1], row) >= 0);
    return [(isReversed ? run.toReversed() : run).toSorted(order)];
  };
  const episodes = namedEpisodes(table, roles).flatMap(inOrder);
  if (!hasObjects) return episodes.map((episode) => episode.map((row) => [row]));
  return episodes.map((episode) => momentsOf(episode.toSorted(order), order, objectOf, table, times.length > 0));
}

/** An empty cell repeats the one above. Nothing, if a column that was only guessed holds no times. */
function timesIn({ sheet, written, numberOf, fail }: Table, at: number, isNamed: boolean): Float64Array | undefined {
  const cells = sheet.rows.map((row) => row[at]);
  const calendar = calendarOf(cells);
  if (calendar && 'unclear' in calendar) {
    const cause = `${quote(calendar.unclear)} may have the day or the month first: write it as 2024-01-31`;
    return isNamed ? fail(cells.indexOf(calendar.unclear), cause) : undefined;
  }
  const values = new Float64Array(cells.length);
  for (const [row, cell] of cells.entries()) {
    values[row] = cell === '' ? values[row - 1] : calendar ? countedIn(calendar, cell) : numberOf(cell);
    if (Number.isNaN(values[row]))
      return isNamed ? fail(row, `${quote(cell)} in ${quote(written[at])} is no number, date or time`) : undefined;
  }
  return values;
}

/** The rows under each episode's name. An empty cell repeats the one above. */
function namedEpisodes({ sheet: { rows } }: Table, { episode, object }: Roles): Rows[] {
  const keys: string[] = [];
  const last = episode.map(() => '');
  for (const cells of rows) keys.push(episode.map((at, i) => (last[i] = cells[at] || last[i])).join('\0'));
  const all = indices(rows.length);
  const blocks = cut(all, (a, b) => keys[a] !== keys[b]);
  const isMingled = object >= 0 || LEAST_BLOCK * blocks.length > rows.length;
  return isMingled ? [...grouped(all, (row) => keys[row]).values()] : blocks;
}

/** Whether each piece goes back to where the one before began. */
function restarts(pieces: readonly Rows[], order: Order): boolean {
  return pieces.every(
    (piece, i) => order(piece[0], piece.at(-1)!) < 0 && (i === 0 || order(piece[0], pieces[i - 1][1]) < 0),
  );
}

/** Where objects report at times of their own, a moment lasts until one of them reports again. */
function momentsOf(episode: Rows, order: Order, objectOf: (row: number) => string, table: Table, isTimed: boolean) {
  const nameless = episode.find((row) => isMissing(objectOf(row)));
  if (nameless !== undefined) table.fail(nameless, 'the row names no object');
  const byTime = cut(episode, (a, b) => order(a, b) !== 0);
  const isShared = isTimed && 1.5 * byTime.length <= episode.length;
  const seen = new Set([objectOf(episode[0])]);
  const recurs = (_: number, row: number): boolean => {
    const isAgain = seen.has(objectOf(row));
    if (isAgain) seen.clear();
    seen.add(objectOf(row));
    return isAgain;
  };
  const moments = isShared ? byTime : cut(episode, recurs);
  for (const moment of moments) {
    const names = new Set<string>();
    const again = moment.find((row) => !addNew(names, objectOf(row)));
    if (again !== undefined)
      table.fail(
        again,
        `${quote(objectOf(again))} has two rows at one time. If a column names episodes, give it as --episode`,
      );
  }
  if (!isTimed && new Set(episode.map(objectOf)).size > 1 && 1.5 * moments.length > episode.length)
    table.fail(episode[1], 'it cannot tell which rows show one moment. Name the column of time with --time');
  return moments;
}

function cut(rows: Rows, isBetween: (a: number, b: number) => boolean): Rows[] {
  const pieces: number[][] = [];
  for (const [i, row] of rows.entries()) {
    if (i === 0 || isBetween(rows[i - 1], row)) pieces.push([]);
    pieces.at(-1)!.push(row);
  }
  return pieces;
}
