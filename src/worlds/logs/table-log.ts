// A log as a table. A moment holds a state, the action that was taken in it, and what that action brought.
import type { Action, Description, Fact, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { isMissing } from '../../logic/numerals.js';
import type { Sheet } from '../../logic/sheet.js';
import { sumBy } from '../../logic/sums.js';
import { quote } from '../../logic/text.js';
import { argumentNamesIn, momentActions, rowActions } from './actions.js';
import { WAIT, type Entry, type Log, type Warn } from './log.js';
import { truthOf } from './readings.js';
import { rolesOf, type Roles } from './roles.js';
import { States } from './states.js';
import { tableIn, type Table } from './table.js';
import type { TableOptions } from './table-options.js';
import { episodesOf, type Rows } from './timeline.js';
import { SAMPLE, Typing, type Misspelling } from './typing.js';

const MOST_DOUBTS = 20;
/** Of each column. */
const STRAYS_SHOWN = 3;
const LEFT_OUT = ', so the steps into and out of this row are left out';
/** Where this share of the moments with no action is followed by another, they do not end episodes. */
const IDLE_SHARE = 0.1;

export function tableLog(sheet: Sheet, name: string, warn: Warn, options: TableOptions = {}): Log {
  const log = new TableLog(tableIn(sheet, warn), options);
  return {
    description: { protocol: 1, name, ...log.declarations() },
    entries: log.entries(),
    isPassive: log.isPassive,
  };
}

class TableLog {
  readonly isPassive: boolean;
  private readonly roles: Roles;
  private readonly states: States;
  private readonly moments: readonly Rows[];
  /** The last moment of each episode. */
  private readonly lasts = new Set<number>();
  /** By moment, as they are written. */
  private readonly actions: readonly (Action | undefined)[];
  /** How many moments after a state its action and reward are written. */
  private readonly lag: number;
  private readonly idles: boolean;
  /** Moments whose state holds a slip. No step leads into them or out of them. */
  private readonly spoilt = new Set<number>();

  constructor(
    private readonly table: Table,
    options: TableOptions,
  ) {
    const { sheet, say } = table;
    if (sheet.rows.length === 0) throw new InputError('the table has no rows under its header', { file: sheet.file });
    for (const note of sheet.notes) say(note);
    const roles = (this.roles = rolesOf(table, options));
    const episodes = episodesOf(table, roles, options.time !== undefined);
    this.moments = episodes.flat();
    let count = 0;
    for (const { length } of episodes) this.lasts.add((count += length) - 1);
    const states = (this.states = new States(table, roles, this.moments));
    const byRow = rowActions(table, roles, states.labels);
    this.actions =
      roles.object < 0
        ? this.moments.map(([row]) => byRow[row])
        : momentActions(table, this.moments, byRow, (row) => states.objectOf(row));
    this.isPassive = roles.action.length === 0;
    if (this.isPassive)
      say('no column holds actions, so it learns only what goes on by itself. If one does, give --action');
    else if (!this.actions.some(Boolean)) throw new InputError('no row has an action', { file: sheet.file });
    this.idles = this.isPassive || (options.idle ?? this.seemsIdle());
    this.lag = Number(options.after ?? this.seemsAfter());
    if (this.lag > 0 && states.isPaired) table.fail(-1, '--after does not go with next_ columns');
  }

  private seemsIdle(): boolean {
    const empty = [...this.moments.keys()].filter((at) => !this.actions[at] && !this.lasts.has(at));
    const twice = empty.filter((at) => !this.actions[at + 1]);
    const idles = twice.length > Math.max(1, IDLE_SHARE * empty.length);
    if (idles) this.table.say(`rows with no action are steps of "${WAIT[0]}". If they end episodes, give --no-idle`);
    else if (empty.length > 0 && this.roles.episode.length > 0 && empty.some((at) => at > 0 && !this.lasts.has(at - 1)))
      this.table.say('a row with no action ends its episode. If time only passes in it, give --idle');
    return idles;
  }

  /** Each episode starts with no action, and ends with one. */
  private seemsAfter(): boolean {
    const firsts = [0, ...[...this.lasts].map((last) => last + 1).slice(0, -1)];
    const isAfter =
      !this.idles &&
      !this.states.isPaired &&
      firsts.every((at) => !this.actions[at]) &&
      [...this.lasts].every((at) => this.actions[at]);
    if (isAfter) this.table.say('it takes a row to show the state after its action. If that is wrong, give --no-after');
    return isAfter;
  }

  /** What was done in the moment's state. */
  private actionIn(at: number): Action | undefined {
    if (this.lasts.has(at) && !this.states.isPaired) return this.lag > 0 ? undefined : this.actions[at];
    return this.actions[at + this.lag] ?? (this.idles ? WAIT : undefined);
  }

  declarations(): Omit<Description, 'protocol' | 'name'> {
    const typing = new Typing(this.states.kinds);
    for (const [at, [row]] of this.moments.entries()) {
      this.visit(at, (role, tuple, own = row) => {
        const fault = typing.notice(role, tuple);
        if (fault) this.table.fail(own, fault);
      });
      const action = this.actionIn(at);
      if (action && (action.length > 1 || at < SAMPLE))
        typing.noticeStep(action, this.states.at(this.moments[at]).facts);
    }
    this.pointOutStrays();
    this.pointOut(typing.misspellings().slice(0, MOST_DOUBTS));
    const declarations = typing.declarations();
    if (Object.keys(declarations.actions).length === 0)
      throw new InputError('the log holds no step', { file: this.table.sheet.file });
    const argumentNames = argumentNamesIn(this.table, this.roles, this.actions, this.moments);
    return { ...declarations, ...(Object.keys(argumentNames).length > 0 && { argumentNames }) };
  }

  /** Each fact of the moment, and its action. */
  private visit(at: number, notice: (role: Misspelling['role'], tuple: Fact, row?: number) => void): void {
    for (const row of this.moments[at]) for (const fact of this.states.allIn(row)) notice('predicates', fact, row);
    const action = this.actionIn(at);
    if (action) notice('actions', action, this.moments[at + this.lag][0]);
  }

  private pointOutStrays(): void {
    const { rows } = this.table.sheet;
    for (const { name, type, index, nextIndex, strays } of this.states.readings) {
      const found = [];
      for (const [at, moment] of strays.size > 0 ? this.moments.entries() : []) {
        for (const row of moment) {
          const cell = [rows[row][index], rows[row][nextIndex]].find((each) => strays.has(each));
          if (cell !== undefined) found.push({ at, row, cell });
        }
      }
      const fault = type === 'truth' ? 'neither true nor false' : 'no number';
      for (const { row, cell } of found.slice(0, STRAYS_SHOWN))
        this.table.say(
          `${cell === '' ? 'an empty cell' : quote(cell)} is ${fault}, unlike the other cells of ${name}${LEFT_OUT}`,
          row,
        );
      if (found.length > STRAYS_SHOWN) this.table.say(`so are those of ${found.length - STRAYS_SHOWN} more rows`);
      for (const { at } of found) this.spoilt.add(at);
    }
  }

  /** One wrong state would contradict the laws of two steps, while a wrong action is only one more that was hardly tried. */
  private pointOut(misspellings: readonly Misspelling[]): void {
    const waiting = new Set(misspellings);
    for (let at = 0; waiting.size > 0 && at < this.moments.length; at++) {
      this.visit(at, (role, tuple, row) => {
        for (const each of waiting) {
          if (each.role !== role || !each.isIn(tuple)) continue;
          waiting.delete(each);
          const spoils = each.isSlip && role === 'predicates';
          if (spoils) this.spoilt.add(at);
          const doubt = each.isSlip ? 'occurs only here, and looks like a slip for' : 'is kept apart from';
          this.table.say(`${quote(each.rare)} ${doubt} ${quote(each.usual)}${spoils ? LEFT_OUT : ''}`, row);
        }
      });
    }
  }

  *entries(): Generator<Entry> {
    const { moments, states } = this;
    /** What the last step led to, if its episode goes on. */
    let reached: Observation | undefined;
    let unseen = 0;
    for (const [at, moment] of moments.entries()) {
      const isSpoilt = this.spoilt.has(at) || (!states.isPaired && this.spoilt.has(at + 1));
      const action = isSpoilt ? undefined : this.actionIn(at);
      const earlier = reached;
      reached = undefined;
      if (!action) continue;
      if (!earlier || states.isPaired) {
        // Rows that hold their own next state need not follow each other.
        const start = states.at(moment);
        if (!earlier || JSON.stringify(earlier.facts) !== JSON.stringify(start.facts)) yield { observation: start };
      }
      const outcome = this.outcome(moments[at + this.lag]);
      const ends = outcome.terminated || outcome.truncated;
      const isFollowed = !this.lasts.has(at);
      const isShown = isFollowed && (!ends || this.lag > 0 || (!this.isPassive && !this.actions[at + 1]));
      const next = states.isPaired ? states.at(moment, true) : isShown ? states.at(moments[at + 1]) : undefined;
      if (next) yield { action, observation: { ...next, ...outcome } };
      else if (action !== WAIT) unseen++;
      if (isFollowed && !ends) reached = next;
    }
    if (unseen > 0) {
      this.table.say(
        `the last action of ${unseen} of its episodes is left out with its reward, since no row shows what it led to. ` +
          'End each episode with a row that has no action, or add a next_ column for each reading',
      );
    }
  }

  /** Rewards that differ among the objects add up, and an episode ends when it has for all of them. */
  private outcome(moment: Rows): { reward: number; terminated: boolean; truncated: boolean } {
    const { sheet, numberOf, fail } = this.table;
    const { reward, terminated, truncated } = this.roles;
    const rowsWith = (at: number): Rows => (at < 0 ? [] : moment.filter((row) => sheet.rows[row][at] !== ''));
    const amountIn = (row: number): number => {
      const cell = sheet.rows[row][reward];
      const amount = isMissing(cell) ? 0 : numberOf(cell);
      return Number.isFinite(amount) ? amount : fail(row, `the reward ${quote(cell)} is not a number`);
    };
    const flag = (at: number): boolean => {
      const truths = rowsWith(at).map(
        (row) =>
          truthOf(sheet.rows[row][at]) ?? fail(row, `expected true or false, but found ${quote(sheet.rows[row][at])}`),
      );
      return truths.length > 0 && truths.every(Boolean);
    };
    const paid = rowsWith(reward).slice(0, this.states.isShared(reward) ? 1 : undefined);
    return { reward: sumBy(paid, amountIn), terminated: flag(terminated), truncated: flag(truncated) };
  }
}
