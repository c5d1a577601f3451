// The actions of a log's table.
import type { Action, Value } from '../../agent/world.js';
import { grouped, memo } from '../../logic/collections.js';
import { isMissing } from '../../logic/numerals.js';
import { quote } from '../../logic/text.js';
import { areCodes, lowered, namesFor, sayRenamed } from './names.js';
import { switchOf } from './readings.js';
import type { Roles } from './roles.js';
import type { Table } from './table.js';
import type { Rows } from './timeline.js';
import { readTuples, UNREADABLE } from './tuples.js';

/** Whole numbers in the action column are the numbers of actions, up to this. Other numbers are amounts. */
const MOST_NUMBERED_ACTIONS = 64;
/** What the objects that are not acted on may have for an action. */
const IDLE = /^(none|nothing|idle|wait|no_?op|-+)$/;
/** Fewer rows may leave a column empty for some actions by chance. */
const LEAST_ROWS = 20;

/** By row. `labels` are the values of the state, which an argument may name in another letter case or by a number. */
export function rowActions(table: Table, roles: Roles, labels: ReadonlySet<string>): (Action | undefined)[] {
  if (roles.action.length === 0) return [];
  const { rows } = table.sheet;
  const read = readerOf(table, roles);
  // Rows repeat their actions, so each is read once.
  const known = new Map<string, Value[] | null>();
  const actions = rows.map(
    (cells, row) => memo(known, roles.action.map((at) => cells[at]).join('\0'), () => read(row) ?? null) ?? undefined,
  );
  const distinct = [...known.values()].filter((action) => action !== null);
  for (const alike of grouped(distinct, ([verb]) => verb).values()) {
    for (let i = 1; i < alike[0].length; i++) {
      const labelOf = (action: Value[]): string => lowered(String(action[i]));
      const areNames = alike.every((action) => typeof action[i] === 'string' || labels.has(labelOf(action)));
      for (const action of areNames ? alike : []) if (labels.has(labelOf(action))) action[i] = labelOf(action);
    }
  }
  if (roles.action.length === 1) pointOutArguments(table, roles, actions);
  return actions as (Action | undefined)[];
}

/** The first column names the action, unless it holds settings, as the others then do. */
function readerOf(table: Table, { action: columns, types }: Roles): (row: number) => Value[] | undefined {
  const { sheet, numberOf, say, fail } = table;
  const all = [...new Set(sheet.rows.map((cells) => cells[columns[0]]))];
  const given = all.filter((cell) => !isMissing(cell));
  const type = types.get(columns[0]);
  const isNumber = (cell: string): boolean => Number.isFinite(numberOf(cell));
  const isCoded = !type && areCodes(given);
  const isSetting = (cell: string): boolean => isNumber(cell) || switchOf(cell) !== undefined;
  const hasVerb = columns.length === 1 || (type ? type === 'category' : !given.every(isSetting));
  const isIndex = (number: number): boolean =>
    Number.isInteger(number) && number >= 0 && number < MOST_NUMBERED_ACTIONS;
  const isNumbered = type ? type !== 'number' : given.filter(isNumber).map(numberOf).every(isIndex);
  const verbs = namesFor(hasVerb ? given.filter((cell) => !/[()]/.test(cell) && (isCoded || !isNumber(cell))) : []);
  sayRenamed('actions', verbs, say);
  const marked = all.find((cell) => isMissing(cell) && /^\p{L}+$/u.test(cell));
  if (marked) say(`${quote(marked)} counts as no action`);

  const headOf = (cell: string, row: number): readonly Value[] => {
    if (verbs.has(cell)) return [verbs.get(cell)!];
    if (!/[()]/.test(cell)) return isNumbered ? [`action_${numberOf(cell)}`] : ['act', numberOf(cell)];
    const [action, other] = readTuples(cell) ?? fail(row, `cannot read ${quote(cell)}. ${UNREADABLE}`);
    if (other) fail(row, `expected one action, such as push(box, 2), but found ${quote(cell)}`);
    return action;
  };
  return (row) => {
    const cells = sheet.rows[row];
    const values = columns
      .slice(Number(hasVerb))
      .filter((at) => !isMissing(cells[at]))
      .map((at) => (isNumber(cells[at]) && (types.get(at) ?? 'number') === 'number' ? numberOf(cells[at]) : cells[at]));
    if (hasVerb) return isMissing(cells[columns[0]]) ? undefined : [...headOf(cells[columns[0]], row), ...values];
    return values.length > 0 ? ['act', ...values] : undefined;
  };
}

/** For each action with a number in a column of its own, the names of such columns, less that of the action. */
export function argumentNamesIn(
  { sheet, names }: Table,
  { action: columns }: Roles,
  actions: readonly (Action | undefined)[],
  moments: readonly Rows[],
): Record<string, string[]> {
  const found = new Map<string, string[]>();
  for (const [at, action] of columns.length > 1 ? actions.entries() : []) {
    if (!action || found.has(action[0])) continue;
    const [verb, ...values] = action;
    const filled = columns.filter((column) => moments[at].some((row) => !isMissing(sheet.rows[row][column])));
    const nameAt = (i: number): string => names[filled.at(i - values.length) ?? -1]?.replace(`${verb}_`, '') ?? '';
    found.set(
      verb,
      values.map((value, i) => (typeof value === 'number' ? nameAt(i) : '')),
    );
  }
  return Object.fromEntries([...found].filter(([, own]) => own.some(Boolean)));
}

/** A reading may also be empty for just the actions that cannot be done then, so this is only a hint. */
function pointOutArguments({ sheet, written, say }: Table, roles: Roles, actions: readonly (Value[] | undefined)[]) {
  if (sheet.rows.length < LEAST_ROWS) return;
  const goesByVerb = (at: number): boolean => {
    const isEmpty = new Map<Value, boolean>();
    const isSteady = sheet.rows.every((cells, row) => {
      const verb = actions[row]?.[0] ?? '';
      return memo(isEmpty, verb, () => verb === '' || cells[at] === '') === (cells[at] === '');
    });
    return isSteady && new Set(isEmpty.values()).size === 2;
  };
  const found = roles.others.filter((at) => !roles.wanted.has(at) && !/^next/i.test(written[at]) && goesByVerb(at));
  if (found.length === 0) return;
  const option = [...roles.action, ...found].map((at) => written[at]).join(',');
  say(
    `${quote(written[found[0]])} is filled in for certain actions only. If it is an argument, give --action ${option}`,
  );
}

/** Among the rows of several objects, an action in one row alone is done to that object. */
export function momentActions(
  table: Table,
  moments: readonly Rows[],
  actions: readonly (Action | undefined)[],
  objectOf: (row: number) => string,
): (Action | undefined)[] {
  const acting = moments.map((rows) => {
    const filled = rows.filter((row) => actions[row]);
    const busy = filled.filter((row) => actions[row]!.length > 1 || !IDLE.test(actions[row]![0]));
    return busy.length > 0 ? busy : filled.slice(0, 1);
  });
  const isAlone = (i: number): boolean => acting[i].length === 1 && moments[i].length > 1;
  // What is written once for the whole moment stands in its first row.
  const isEverLater = acting.some(([row], i) => isAlone(i) && row !== moments[i][0] && !IDLE.test(actions[row]![0]));
  if (!isEverLater && acting.some((_, i) => isAlone(i)))
    table.say('actions stand only in the first row of a moment, so they are taken for no object in particular');
  const aimed = new Set(acting.flatMap(([row], i) => (isEverLater && isAlone(i) ? [actions[row]![0]] : [])));
  return acting.map(([row, ...others]) => {
    if (row === undefined) return undefined;
    const [verb, ...values] = actions[row]!;
    const isAimed = aimed.has(verb) && !IDLE.test(verb) && !values.includes(objectOf(row));
    const rival = others.find((other) => isAimed || actions[other]!.join() !== actions[row]!.join());
    if (rival !== undefined)
      table.fail(
        rival,
        'two objects act at one moment, and a step has one action. If they do not affect each other, add their column to --episode. Else make the actions readings, with --inputs',
      );
    return isAimed ? [verb, objectOf(row), ...values] : actions[row];
  });
}
