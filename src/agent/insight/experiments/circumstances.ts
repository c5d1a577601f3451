// The circumstances of an action: what holds of its arguments, and of the things that its laws refer to.
// They are name-free, so one that was tried in one place counts as tried everywhere.
import { maskOf } from '../../../logic/mask.js';
import type { Facts, Row } from '../../../planning/facts.js';
import type { Language } from '../../../planning/language.js';
import type { Atom, State } from '../../../planning/state.js';
import { isAttribute, isEntity, isQuantity, type Sorts } from '../../../theory/laws/signature.js';
import type { Landmark } from './landmarks.js';

/** A relation of a few facts says something about the moment even where it touches no landmark. */
const FEW_FACTS = 6;
/** A landmark that names more things than this, or a thing with more facts, is looked at only this far. */
const MOST_NAMED = 4;
const MOST_FACTS_EACH = 48;
const MOST_FILLED = 4;
const OPEN = -1;
/** In place of a predicate's number. */
const EQUALITY = -1;

/** One literal over landmarks and attribute values. Equal ones are one object. */
export interface Circumstance {
  readonly hash: number;
  readonly predicate: string;
  /** A landmark's index, `OPEN`, or for an attribute value `-2 - symbol`. */
  readonly args: readonly number[];
  /** Whether it is about the action's own landmarks, as opposed to those of other actions or the scene at large. */
  readonly near: boolean;
  /** Whether it is all about the action's arguments, as the preconditions of an operator are. */
  readonly closed: boolean;
  /** Whether some action changes facts of its predicate. */
  readonly changes: boolean;
  lastSeen: number;
}

/** Whether it is about something that the action or its laws name, as opposed to there being such a fact anywhere. */
export function isCentral({ near, closed, args }: Circumstance): boolean {
  return near && (closed || args.some((arg) => arg >= 0));
}

/** The landmark that a circumstance is about, if it is about just one. */
export function subjectOf({ args }: Circumstance): number | undefined {
  const [subject, other] = args.filter((arg) => arg >= 0);
  return other === undefined ? subject : undefined;
}

/** Whether it is central and, unless it is closed, names no attribute value. */
export function isPlain(circumstance: Circumstance): boolean {
  return circumstance.closed || (isCentral(circumstance) && circumstance.args.every((arg) => arg >= OPEN));
}

interface Column {
  readonly number: number;
  readonly predicate: string;
  readonly factsIn: (state: State) => Facts;
  readonly kinds: readonly ('entity' | 'attribute' | 'quantity')[];
  /** Whether it is a map: fixed links between like things. That a cell has a neighbour is no news, so only links between landmarks count. */
  readonly isMap: boolean;
  /** The positions of its quantities. */
  readonly numbers: readonly number[];
  readonly pattern: number[];
}

export class Circumstances {
  private readonly known = new Map<number, Circumstance>();
  private readonly columns: readonly Column[];
  private looks = 0;
  private found: Circumstance[] = [];
  /** In the present look, what each landmark names: `symbols[i]` is named by `names[i]`. */
  private readonly symbols: number[] = [];
  private readonly names: number[] = [];

  constructor(
    /** The action's arguments come first. */
    private readonly landmarks: readonly Landmark[],
    predicates: Sorts,
    private readonly language: Language,
    /** The predicates whose facts no action has changed. */
    private readonly fixed: ReadonlySet<string>,
    /** The facts that the action's laws would add, where those move something. */
    private readonly arrivalsIn: (state: State, args: Row) => readonly Atom[],
  ) {
    this.columns = [...predicates].map(([predicate, sorts], number) => ({
      number,
      predicate,
      factsIn: language.lookup(predicate),
      kinds: sorts.map((sort) => (isQuantity(sort) ? 'quantity' : isAttribute(sort) ? 'attribute' : 'entity')),
      isMap: fixed.has(predicate) && new Set(sorts.filter(isEntity)).size < sorts.filter(isEntity).length,
      numbers: [...sorts.keys()].filter((position) => isQuantity(sorts[position])),
      pattern: sorts.map(() => OPEN),
    }));
  }

  /** Until the next call, `holds` tells which circumstances are among these. */
  of(state: State, args: Row): Circumstance[] {
    const { symbols, names } = this;
    this.looks++;
    this.found = [];
    symbols.length = names.length = 0;
    this.landmarks.forEach((landmark, index) => {
      for (const symbol of landmark.valuesIn(state, args).slice(0, MOST_NAMED)) {
        if (landmark.isArgument) {
          symbols.forEach((other, i) => other === symbol && this.note(EQUALITY, [names[i], index]));
          if (isAttribute(landmark.sort)) this.note(EQUALITY, [index, -2 - symbol]);
        }
        symbols.push(symbol);
        names.push(index);
      }
    });
    for (const column of this.columns) this.look(column, column.factsIn(state));
    for (const fact of this.arrivalsIn(state, args)) this.meet(fact, state);
    return this.found;
  }

  holds(circumstance: Circumstance): boolean {
    return circumstance.lastSeen === this.looks;
  }

  /** Its arguments as symbols, or nothing where any will do. */
  valuesOf({ args }: Circumstance, state: State, actionArgs: Row): (number | undefined)[] {
    return args.map((arg) =>
      arg === OPEN ? undefined : arg < 0 ? -2 - arg : this.landmarks[arg].valuesIn(state, actionArgs)[0],
    );
  }

  /** Notes what else is at the numbers that a fact comes to have, as a wall or a crate may be where a crate is pushed. */
  private meet({ predicate, row }: Atom, state: State): void {
    const own = this.columns.find((column) => column.predicate === predicate);
    const place = own?.numbers.map((position) => row[position]) ?? [];
    for (const column of this.columns) {
      if (place.length === 0 || column.numbers.length !== place.length) continue;
      const key = column.kinds.map((_, position) => place[column.numbers.indexOf(position)] ?? 0);
      const mask = maskOf(column.kinds, (kind) => kind === 'quantity');
      if (this.language.facts(state, column.predicate).some(mask, key, () => true))
        this.note(column.number, column.pattern, own);
    }
  }

  private look(column: Column, facts: Facts): void {
    const { kinds, isMap, pattern } = column;
    // No action is tried in each row and column of a map.
    if (
      facts.rows.length === 0 ||
      (facts.rows.length > MOST_FACTS_EACH && !isMap && kinds.includes('attribute') && this.fixed.has(column.predicate))
    )
      return;
    this.note(column.number, pattern);
    if (facts.rows.length <= FEW_FACTS && !isMap) return facts.rows.forEach((row) => this.fill(column, row, true));
    const key = kinds.map(() => 0);
    const entities = [...kinds.keys()].filter((i) => kinds[i] === 'entity');
    const isLink = (row: Row): boolean => entities.filter((i) => this.symbols.includes(row[i])).length > 1;
    for (const position of entities.length > 0 ? entities.slice(0, isMap ? -1 : undefined) : kinds.keys()) {
      this.symbols.forEach((symbol, i) => {
        if (this.symbols.indexOf(symbol) < i) return;
        let room = MOST_FACTS_EACH;
        key[position] = symbol;
        facts.some(1 << position, key, (row) => {
          if (!isMap || isLink(row)) this.fill(column, row, false);
          return --room === 0;
        });
      });
    }
  }

  /** Notes each way to state the row by landmarks and one attribute value: their combinations are many, and seldom matter. */
  private fill(column: Column, row: Row, standsAlone: boolean, from = 0, marks = 0, hasValue = false): void {
    const { kinds, pattern, isMap } = column;
    if (marks > Number(isMap) || (standsAlone && hasValue)) this.note(column.number, pattern);
    for (let i = from; i < row.length && marks < MOST_FILLED; i++) {
      if (kinds[i] === 'quantity') continue;
      for (let k = this.symbols.indexOf(row[i]); k >= 0; k = this.symbols.indexOf(row[i], k + 1)) {
        pattern[i] = this.names[k];
        this.fill(column, row, standsAlone, i + 1, marks + 1, hasValue);
      }
      if (kinds[i] === 'attribute' && !hasValue) {
        pattern[i] = -2 - row[i];
        this.fill(column, row, standsAlone, i + 1, marks, true);
      }
      pattern[i] = OPEN;
    }
  }

  /** With `arrival`, the fact is at the place where one of that column comes to be. */
  private note(number: number, pattern: readonly number[], arrival?: Column): void {
    let key = number + 2 + (arrival ? (1 + arrival.number) << 12 : 0);
    for (const arg of pattern) key = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + arg;
    key = Math.imul(key ^ (key >>> 13), 0x297a2d39) >> 2;
    let circumstance = this.known.get(key);
    if (!circumstance) {
      const marks = pattern.filter((arg) => arg >= 0).map((arg) => this.landmarks[arg]);
      // A fact of attributes alone, such as `water(full)`, is as much a part of the moment as one with no arguments.
      const isBare = pattern.every((arg) => arg === OPEN) || pattern.every((arg) => arg < OPEN);
      const near = isBare || (marks.length > 0 && marks.every(({ isOwn }) => isOwn));
      const closed =
        arrival !== undefined ||
        (number !== EQUALITY &&
          !pattern.includes(OPEN) &&
          (isBare || marks.length > 0) &&
          marks.every(({ isArgument }) => isArgument));
      const predicate = number === EQUALITY ? '==/2' : this.columns[number].predicate;
      this.known.set(
        key,
        (circumstance = {
          hash: key,
          predicate,
          args: [...pattern],
          near,
          closed,
          changes: !this.fixed.has(predicate),
          lastSeen: 0,
        }),
      );
    }
    if (circumstance.lastSeen !== this.looks) this.found.push(circumstance);
    circumstance.lastSeen = this.looks;
  }
}
