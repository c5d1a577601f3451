// A log as CSV. A row holds a state, the action that was taken in it, and what that action brought.
import type { Action, Fact, Observation } from '../../agent/world.js';
import { readSheet } from '../../logic/csv.js';
import type { Sheet } from '../../logic/sheet.js';
import { InputError } from '../../logic/input-error.js';
import { isMissing, numeralsOf } from '../../logic/numerals.js';
import { quote } from '../../logic/text.js';
import { MOST } from '../protocol.js';
import { columnsOf, truthOf, type Columns } from './columns.js';
import { TORN, type Entry, type Log, type Warn } from './log.js';
import { namesFor, sayRenamed } from './names.js';
import { readTuples } from './tuples.js';
import { Typing, type Misspelling } from './typing.js';

/** Whole numbers in the action column are the numbers of actions, up to this. Other numbers are amounts. */
const MOST_NUMBERED_ACTIONS = 64;
const MOST_RECENT = 2000;
const MOST_DOUBTS = 20;

export function tableLog(text: string, { file, name, warn }: { file: string; name: string; warn: Warn }): Log {
  const read = (whole: string): Log => {
    const table = new LogTable(readSheet(whole, { file, expected: 'action' }), file, warn);
    return { description: { protocol: 1, name, ...table.declarations() }, entries: table.entries() };
  };
  const lastLine = lastLineOf(text, text.length);
  if (lastLine === 0 || !isTorn(text, lastLine)) return read(text);
  warn(`${file}: ${TORN}`);
  return read(text.slice(0, lastLine));
}

/** Where the line that holds this position starts. */
function lastLineOf(text: string, position: number): number {
  let start = Math.max(0, position);
  while (start > 0 && !'\r\n'.includes(text[start - 1])) start--;
  return start;
}

/** Many programs end the last line with no line end, so it counts as torn only if it lacks a cell, quote or bracket. */
function isTorn(text: string, start: number): boolean {
  const line = text.slice(start);
  const previous = text.slice(lastLineOf(text, start - 2), start);
  const count = (within: string, signs: RegExp): number => within.match(signs)?.length ?? 0;
  const cuts = (within: string): number => count(within.replaceAll(/"[^"]*"/g, ''), /[,;\t|]/g);
  const isOpen = count(line, /"/g) % 2 === 1 || count(line, /\(/g) > count(line, /\)/g);
  return line.trim() !== '' && (isOpen || cuts(line) < cuts(previous));
}

class LogTable {
  private readonly numberOf: (cell: string) => number;
  private readonly columns: Columns;
  private readonly numbered: boolean;
  private readonly actionNames: ReadonlyMap<string, string>;
  /** Rows whose state holds a slip. No step leads into them or out of them. */
  private readonly spoilt = new Set<number>();
  /** Cells repeat, so each is parsed once while it does. */
  private readonly recent = new Map<string, readonly Fact[]>();

  constructor(
    private readonly sheet: Sheet,
    private readonly file: string,
    private readonly warn: Warn,
  ) {
    // Commas between arguments say nothing of the decimal mark.
    this.numberOf = numeralsOf({
      ...sheet,
      rows: sheet.rows.map((cells) => cells.filter((cell) => !/\w\(/.test(cell))),
    });
    const say: Warn = (warning) => warn(`${file}: ${warning}`);
    this.columns = columnsOf(sheet, this.numberOf, say);
    for (const note of sheet.notes) say(note);
    const actions = [...new Set(sheet.rows.map((cells) => cells[this.columns.action]))];
    this.actionNames = namesFor(
      actions.filter((cell) => !isMissing(cell) && !/[()]/.test(cell) && !Number.isFinite(this.numberOf(cell))),
    );
    sayRenamed('actions', this.actionNames, say);
    const marked = actions.find((cell) => isMissing(cell) && /^\p{L}+$/u.test(cell));
    if (marked) say(`${quote(marked)} counts as no action, and ends an episode`);
    this.numbered = sheet.rows.every((cells) => {
      const number = this.numberOf(cells[this.columns.action]);
      return Number.isNaN(number) || (Number.isInteger(number) && number >= 0 && number < MOST_NUMBERED_ACTIONS);
    });
  }

  declarations(): ReturnType<Typing['declarations']> {
    const typing = new Typing();
    for (const row of this.sheet.rows.keys()) {
      this.visit(row, (role, tuple, isValue) => {
        const fault = typing.notice(role, tuple, isValue);
        if (fault) this.fail(row, fault);
      });
    }
    this.pointOut(typing.misspellings().slice(0, MOST_DOUBTS));
    const declarations = typing.declarations();
    if (Object.keys(declarations.actions).length === 0)
      throw new InputError('no row has an action', { file: this.file });
    return declarations;
  }

  /** Each fact of the row, and its action. */
  private visit(row: number, notice: (role: Misspelling['role'], tuple: Fact, isValue?: boolean) => void): void {
    const { readings, facts, nextFacts, goal } = this.columns;
    const cells = this.sheet.rows[row];
    for (const column of [facts, nextFacts, goal])
      for (const fact of this.tuples(row, column)) notice('predicates', fact);
    for (const { index, nextIndex, factOf } of readings) {
      for (const at of [index, nextIndex]) {
        const fact = at >= 0 && factOf(cells[at]);
        if (fact) notice('predicates', fact, true);
      }
    }
    const action = this.action(row);
    if (action) notice('actions', action);
  }

  /** One wrong state would contradict the laws of two steps, while a wrong action is only one more that was hardly tried. */
  private pointOut(misspellings: readonly Misspelling[]): void {
    const { rows, placeOf } = this.sheet;
    const say = (row: number, doubt: string, spoils: boolean): void => {
      if (spoils) this.spoilt.add(row);
      this.warn(
        `${this.file}:${placeOf(row).line}: ${doubt}${spoils ? ', so the steps into and out of this row are left out' : ''}`,
      );
    };
    for (const { name, index, nextIndex, strays } of this.columns.readings) {
      for (const cell of strays) {
        const row = rows.findIndex((cells) => cells[index] === cell || cells[nextIndex] === cell);
        say(row, `${quote(cell)} is neither true nor false, as the other cells of ${name} are`, true);
      }
    }
    const waiting = new Set(misspellings);
    for (let row = 0; waiting.size > 0 && row < rows.length; row++) {
      this.visit(row, (role, tuple) => {
        for (const each of waiting) {
          if (each.role !== role || !each.isIn(tuple)) continue;
          waiting.delete(each);
          const doubt = each.isSlip ? 'occurs only here, and looks like a slip for' : 'is kept apart from';
          say(row, `${quote(each.rare)} ${doubt} ${quote(each.usual)}`, each.isSlip && role === 'predicates');
        }
      });
    }
  }

  *entries(): Generator<Entry> {
    const { rows } = this.sheet;
    const { episode, paired } = this.columns;
    let [goesOn, unseen] = [false, 0];
    for (const [row, cells] of rows.entries()) {
      const isSpoilt = this.spoilt.has(row) || (!paired && this.spoilt.has(row + 1));
      const action = isSpoilt ? undefined : this.action(row);
      if (action && !goesOn) yield { observation: this.observation(row) };
      goesOn = false;
      if (!action) continue;
      const outcome = this.outcome(row);
      const ends = outcome.terminated || outcome.truncated;
      const isFollowed = row + 1 < rows.length && (rows[row + 1][episode] || cells[episode]) === cells[episode];
      if (paired) yield { action, observation: { ...this.observation(row, true), ...outcome } };
      else if (isFollowed && !(ends && this.action(row + 1)))
        yield { action, observation: { ...this.observation(row + 1), ...outcome } };
      else unseen++;
      goesOn = isFollowed && !ends;
    }
    if (unseen > 0) {
      this.warn(
        `${this.file}: the last action of ${unseen} of its episodes is left out with its reward, since no row shows what it led to. ` +
          'End each episode with a row that has no action, or add a next_ column for each reading',
      );
    }
  }

  private observation(row: number, next = false): Observation {
    const { readings, facts, nextFacts, goal } = this.columns;
    const related = this.tuples(row, next && nextFacts >= 0 ? nextFacts : facts);
    const seen: Fact[] = [];
    for (const { index, nextIndex, factOf } of readings) {
      const fact = factOf(this.sheet.rows[row][next && nextIndex >= 0 ? nextIndex : index]);
      if (fact) seen.push(fact);
    }
    const wanted = this.tuples(row, goal);
    return { facts: seen.length > 0 ? [...related, ...seen] : related, goal: wanted.length > 0 ? wanted : undefined };
  }

  private outcome(row: number): { reward: number; terminated: boolean; truncated: boolean } {
    const cells = this.sheet.rows[row];
    const amount = cells[this.columns.reward] ?? '';
    const reward = isMissing(amount) ? 0 : this.numberOf(amount);
    if (!Number.isFinite(reward)) this.fail(row, `the reward ${quote(amount)} is not a number`);
    const flag = (cell = ''): boolean =>
      truthOf(cell) ?? this.fail(row, `expected true or false, but found ${quote(cell)}`);
    return { reward, terminated: flag(cells[this.columns.terminated]), truncated: flag(cells[this.columns.truncated]) };
  }

  private action(row: number): Action | undefined {
    const cell = this.sheet.rows[row][this.columns.action];
    if (isMissing(cell)) return undefined;
    if (!/[()]/.test(cell)) {
      const number = this.numberOf(cell);
      if (Number.isFinite(number)) return this.numbered ? [`action_${number}`] : ['act', number];
      return [this.actionNames.get(cell)!];
    }
    const [action, other] = this.tuples(row, this.columns.action);
    return other ? this.fail(row, `expected one action, such as push(box, 2), but found ${quote(cell)}`) : action;
  }

  private tuples(row: number, column: number): readonly Fact[] {
    const cell = this.sheet.rows[row][column];
    if (!cell) return [];
    const tuples = this.recent.get(cell) ?? readTuples(cell);
    if (!tuples) return this.fail(row, `cannot read ${quote(cell)}. Write it like on(a, b) clear(a)`);
    if (tuples.length + this.columns.readings.length > MOST.items)
      this.fail(row, `it has more than ${MOST.items} facts`);
    if (this.recent.size === MOST_RECENT) this.recent.clear();
    this.recent.set(cell, tuples);
    return tuples;
  }

  private fail(row: number, cause: string): never {
    throw new InputError(cause, this.sheet.placeOf(row));
  }
}
