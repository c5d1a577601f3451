// Which columns of a log's table hold its actions, episodes, times and objects.
import { addNew, grouped, indices } from '../../logic/collections.js';
import { isIdName } from '../../logic/identifiers.js';
import { InputError } from '../../logic/input-error.js';
import { isMissing } from '../../logic/numerals.js';
import type { Sheet } from '../../logic/sheet.js';
import { quote } from '../../logic/text.js';
import { calendarOf } from '../../numeric/calendar.js';
import { indexOfName } from '../../numeric/read-table.js';
import type { Table } from './table.js';
import { COLUMN_TYPES, listOf, type ColumnType, type TableOptions } from './table-options.js';

/** By a column's name in lower case, with an underscore for each run of other signs than letters and digits. */
const SURE = {
  episode: /^(episode|trial|run)(_?(id|no|number|index|idx))?$/,
  action: /^actions?$/,
  reward: /^rewards?$/,
  terminated: /^(terminated|terminal|done)$/,
  truncated: /^truncated$/,
  facts: /^facts$/,
  goal: /^goal_facts$/,
  time: /^(t|time|timestamp|time_?step|step|date)$/,
  index: /^(|index|unnamed_0)$/,
};
/** Names that count only where the cells bear them out, or no column has a sure one. */
const LIKELY = {
  episode:
    /^(ep|mission|session|rollout|traj|trajectory|experiment|batch|game|demo|trip|flight)(_?(id|no|number|idx))?$/,
  action: /^(action|act|command|cmd|op|operation|instruction|skill|event|verb|decision)(_?(name|type|id))?$/,
  setting: /^(action|command|cmd)_|_(action|command|cmd)$/,
  time: /^(tick|frame|ts|date_?time|(t|time|elapsed)_(s|secs?|seconds|ms|us|ns|min|h))$|(^|_)(time)?stamp(_|$)/,
  clock: /(^|_)(time|epoch|clock|uptime|elapsed)(_(s|secs?|ms|us|ns))?$|^(secs?|seconds)$/,
  object: /^(object|obj|entity|agent)(_?(id|name))?$/,
};
/** Since 2001, in seconds or their thousandths, millionths or billionths. */
const UNIX_TIME = /^1\d{9}(\d{3}){0,3}(\.\d+)?$/;
/** Of a clock's changes, this share goes up. The rest may start episodes. */
const RISING_SHARE = 0.9;
/** With fewer rows to each, a column's values name no episodes or objects. */
const LEAST_ROWS_EACH = 3;
/** The rows on which a guess is tried. */
const SAMPLE = 20_000;

/** The index of each column, or -1. */
export interface Roles extends Record<'object' | 'reward' | 'terminated' | 'truncated' | 'facts' | 'goal', number> {
  readonly action: readonly number[];
  readonly episode: readonly number[];
  /** The coarsest first. */
  readonly time: readonly number[];
  /** Columns that only tell the rows apart. */
  readonly clocks: readonly number[];
  /** The columns that are left for readings. */
  readonly others: readonly number[];
  readonly types: ReadonlyMap<number, ColumnType>;
  /** The columns that an option asks for as readings. */
  readonly wanted: ReadonlySet<number>;
}

export function rolesOf(table: Table, options: TableOptions): Roles {
  const { sheet, written, names, say } = table;
  const indexOf = (name: string): number => {
    const own = [sheet.header, written, names].map((all) => all.indexOf(name)).find((at) => at >= 0);
    return own ?? indexOfName(written, name, sheet.file);
  };
  const given = Object.fromEntries(
    (['action', 'episode', 'time', 'object', 'reward', 'inputs', 'ignore'] as const).map((key) => [
      key,
      listOf(options[key]).map(indexOf),
    ]),
  );
  const claimed = refusingTwice(given, table);
  const types = typesIn(sheet, options, indexOf);
  const wanted = new Set([...given.inputs, ...types.keys()]);

  const free = new Set(indices(names.length).filter((at) => !claimed.has(at)));
  const take = (columns: readonly number[]): readonly number[] => columns.filter((at) => free.delete(at));
  const named = (pattern: RegExp): number[] => [...free].filter((at) => pattern.test(names[at]));
  const first = (pattern: RegExp): readonly number[] => take(named(pattern).slice(0, 1));
  const or = (columns: readonly number[], other: () => readonly number[]): readonly number[] =>
    columns.length > 0 ? columns : other();
  const guessed = (columns: readonly number[], role: string, option: string): readonly number[] => {
    const text = columns.map((at) => quote(written[at])).join(', ');
    if (text) say(`it takes ${text} for ${role}. If that is wrong, name another with ${option}, or give it a --type`);
    return take(columns);
  };
  const open = (): number[] => [...free].filter((at) => !wanted.has(at));

  const [[terminated = -1], [truncated = -1], [facts = -1], [goal = -1]] = (
    ['terminated', 'truncated', 'facts', 'goal'] as const
  ).map((role) => first(SURE[role]));
  const [reward = -1] = or(given.reward, () => first(SURE.reward));
  const action = or(
    or(given.action, () => first(SURE.action)),
    () => guessed(likelyActions(table, open()), 'the action', '--action'),
  );
  const times = take(open().filter((at) => SURE.time.test(names[at]) || isLikelyTime(table, at)));
  const clocks = [...take(open().filter((at) => SURE.index.test(names[at]))), ...times].sort((a, b) => a - b);
  const time = or(given.time, () =>
    times.toSorted((a, b) => Number(names[b] === 'date') - Number(names[a] === 'date')),
  );
  const episode = or(
    or(given.episode, () => first(SURE.episode)),
    () => guessed(likelyEpisodes(table, open(), action), 'the episode', '--episode'),
  );
  const [object = -1] = or(given.object, () =>
    guessed(likelyObjects(table, open(), [...episode, ...time], time.length > 0), 'the object of each row', '--object'),
  );
  const isNextOfInput = (at: number): boolean => given.inputs.some((input) => table.nextOf(input) === at);
  const others = or(given.inputs, () =>
    [...free].filter((at) => !given.ignore.some((each) => table.nextOf(each) === at)),
  );
  return {
    action,
    episode,
    time,
    object,
    reward,
    terminated,
    truncated,
    facts,
    goal,
    clocks,
    others: others.filter((at) => !isNextOfInput(at)),
    types,
    wanted,
  };
}

/** All the columns that the options name. */
function refusingTwice(given: Record<string, readonly number[]>, { sheet, written }: Table): Set<number> {
  const claims = Object.entries(given).flatMap(([option, columns]) => columns.map((at) => ({ option, at })));
  const byColumn = grouped(claims, ({ at }) => at);
  for (const [at, [one, other]] of byColumn) {
    if (other)
      throw new InputError(`${quote(written[at])} is given as --${one.option} and again as --${other.option}`, {
        file: sheet.file,
      });
  }
  return new Set(byColumn.keys());
}

function typesIn(sheet: Sheet, options: TableOptions, indexOf: (name: string) => number): Map<number, ColumnType> {
  const types = new Map<number, ColumnType>();
  for (const [at, name] of sheet.header.entries()) if (/^#./.test(name)) types.set(at, 'category');
  for (const [name, type] of Object.entries(options.types ?? {})) {
    if (!COLUMN_TYPES.includes(type))
      throw new InputError(`the type of ${quote(name)} must be one of ${COLUMN_TYPES.join(', ')}`);
    types.set(indexOf(name), type);
  }
  return types;
}

function likelyActions({ sheet, names }: Table, open: readonly number[]): number[] {
  const holdsTerms = (at: number): boolean => sheet.rows.slice(0, SAMPLE).some((row) => /^\w+\(.*\)$/.test(row[at]));
  const verb = open.find((at) => LIKELY.action.test(names[at]));
  const settings = open.filter((at) => at !== verb && LIKELY.setting.test(names[at]));
  if (verb !== undefined)
    return [verb, ...settings.filter((at) => names[at].startsWith(`${names[verb].split('_')[0]}_`))];
  return settings.length > 0 ? settings : open.filter(holdsTerms).slice(0, 1);
}

function isLikelyTime({ sheet, names, numberOf }: Table, at: number): boolean {
  const cells = sheet.rows.slice(0, SAMPLE).map((row) => row[at]);
  if (2 * new Set(cells).size <= Math.sqrt(cells.length) + 2) return false;
  if (LIKELY.time.test(names[at]) || calendarOf(cells) !== undefined) return true;
  if (!LIKELY.clock.test(names[at]) && !cells.every((cell) => UNIX_TIME.test(cell))) return false;
  const changes = cells.slice(1).flatMap((cell, i) => (cell === cells[i] ? [] : numberOf(cell) - numberOf(cells[i])));
  return changes.filter((change) => change > 0).length >= RISING_SHARE * changes.length;
}

/** Its values come in blocks and never return. Unless its name tells, the blocks end where the actions do. */
function likelyEpisodes(
  { sheet, written, names }: Table,
  open: readonly number[],
  action: readonly number[],
): number[] {
  const { rows } = sheet;
  const endsAt = (row: number): boolean => action.length > 0 && action.every((at) => isMissing(rows[row][at]));
  const isEpisode = (at: number): boolean => {
    const seen = new Set<string>();
    const starts: number[] = [];
    for (let row = 0; row < rows.length; row++) {
      if (rows[row][at] === rows[row - 1]?.[at]) continue;
      if (!addNew(seen, rows[row][at])) return false;
      starts.push(row);
    }
    if (starts.length < 2 || LEAST_ROWS_EACH * starts.length > rows.length) return false;
    const ends = indices(rows.length - 1).filter(endsAt);
    const isCutAlike =
      starts.length > 2 &&
      ends.join() ===
        starts
          .slice(1)
          .map((row) => row - 1)
          .join();
    return isIdName(written[at]) || isCutAlike;
  };
  const isNamed = (at: number): boolean =>
    LIKELY.episode.test(names[at]) && (isIdName(written[at]) || rows.some((row) => /\d/.test(row[at])));
  const found = open.find(isNamed) ?? open.find((at) => !LIKELY.object.test(names[at]) && isEpisode(at));
  return found === undefined ? [] : [found];
}

/** Where rows share their moment, a column of few values that tells them apart. One of mere numbers is only pointed out. */
function likelyObjects(table: Table, open: readonly number[], moment: readonly number[], isTimed: boolean): number[] {
  const { written, names, numberOf, say } = table;
  const rows = table.sheet.rows.slice(0, SAMPLE);
  const distinct = (keys: readonly unknown[]): number => new Set(keys).size;
  const times = rows.map((row) => moment.map((at) => row[at]).join('\0'));
  // Where the rows of a moment stand together, its time may come again in an episode that no column is known to name.
  let block = 0;
  const blocks = times.map((time, row) => (block += Number(time !== times[row - 1])));
  const moments = 1.5 * block <= rows.length ? blocks : times;
  if (!isTimed || 1.5 * distinct(moments) > rows.length) return [];
  const fitting = open.filter(
    (at) =>
      LEAST_ROWS_EACH * distinct(rows.map((row) => row[at])) <= rows.length &&
      distinct(rows.map((row, i) => `${moments[i]}\0${row[at]}`)) === rows.length,
  );
  const found =
    fitting.find((at) => LIKELY.object.test(names[at]) || isIdName(written[at])) ??
    fitting.find((at) => Number.isNaN(numberOf(rows[0][at])));
  if (found === undefined && fitting.length > 0)
    say(`rows share their time. If ${quote(written[fitting[0]])} names objects, give it as --object`);
  return found === undefined ? [] : [found];
}
