// The circumstances of an action: what holds of its arguments, and of the things that its laws refer to.
// They are name-free, so one that was tried in one place counts as tried everywhere.
import type { Language } from '../../../planning/language.js';
import type { Row, State } from '../../../planning/state.js';
import { isAttribute, isEntity, isQuantity, type Sort, type Sorts } from '../../../theory/laws/signature.js';
import type { Landmark } from './landmarks.js';

/** A relation of a few facts says something about the moment even where it touches no landmark. */
const FEW_FACTS = 6;
/** A landmark that names more things than this, or a thing with more facts, is looked at only this far. */
const MOST_NAMED = 4;
const MOST_FACTS_EACH = 48;
const MOST_FILLED = 4;
const OPEN = -1;

/** One literal over landmarks and attribute values. Equal ones are one object. */
export interface Circumstance {
  readonly predicate: string;
  /** A landmark's index, `OPEN`, or for an attribute value `-2 - symbol`. */
  readonly args: readonly number[];
  /** Whether it is about the action's own landmarks, as opposed to those of other actions or the scene at large. */
  readonly near: boolean;
  /** Whether it is all about the action's arguments, as the preconditions of an operator are. */
  readonly closed: boolean;
  /** Whether it only says how the map goes on from here, as that a cell has a neighbour. */
  readonly isLayout: boolean;
  lastSeen: number;
}

export class Circumstances {
  private readonly known = new Map<number, Circumstance>();
  private readonly predicates: readonly { predicate: string; sorts: readonly Sort[] }[];
  private looks = 0;

  constructor(
    /** The action's arguments come first. */
    private readonly landmarks: readonly Landmark[],
    predicates: Sorts,
    private readonly language: Language,
    /** The predicates whose facts no action has changed. */
    private readonly fixed: ReadonlySet<string>,
  ) {
    this.predicates = [...predicates].map(([predicate, sorts]) => ({ predicate, sorts }));
  }

  /** Until the next call, `holds` tells which circumstances are among these. */
  of(state: State, args: Row): Circumstance[] {
    this.looks++;
    const found: Circumstance[] = [];
    const namesOf = new Map<number, number[]>();
    this.landmarks.forEach((landmark, index) => {
      for (const symbol of landmark.valuesIn(state, args).slice(0, MOST_NAMED)) {
        const others = namesOf.get(symbol) ?? [];
        for (const other of others) if (landmark.isArgument) this.note(found, -1, [other, index]);
        if (landmark.isArgument && isAttribute(landmark.sort)) this.note(found, -1, [index, -2 - symbol]);
        namesOf.set(symbol, [...others, index]);
      }
    });
    this.predicates.forEach(({ predicate, sorts }, number) => {
      const facts = this.language.facts(state, predicate);
      const pattern = sorts.map(() => OPEN);
      // One attribute value at a time: their combinations are many, and seldom matter.
      const fill = (row: Row, from = 0, filled = 0, hasValue = false): void => {
        this.note(found, number, pattern);
        for (let i = from; i < row.length && filled < MOST_FILLED; i++) {
          if (isQuantity(sorts[i])) continue;
          const values = isAttribute(sorts[i]) && !hasValue ? [-2 - row[i]] : [];
          for (const name of [...(namesOf.get(row[i]) ?? []), ...values]) {
            pattern[i] = name;
            fill(row, i + 1, filled + 1, hasValue || name < 0);
          }
          pattern[i] = OPEN;
        }
      };
      if (facts.rows.length <= FEW_FACTS) return facts.rows.forEach((row) => fill(row));
      sorts.forEach((sort, position) => {
        if (isQuantity(sort) || (isAttribute(sort) && !sorts.every(isAttribute))) return;
        const key = sorts.map(() => 0);
        for (const symbol of namesOf.keys()) {
          let room = MOST_FACTS_EACH;
          key[position] = symbol;
          facts.some(1 << position, key, (row) => (fill(row), --room === 0));
        }
      });
      this.note(found, number, pattern);
    });
    return found;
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

  /** Predicate -1 is equality. */
  private note(found: Circumstance[], number: number, pattern: readonly number[]): void {
    let key = number + 2;
    for (const arg of pattern) key = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + arg;
    key = Math.imul(key ^ (key >>> 13), 0x297a2d39) >> 2;
    let circumstance = this.known.get(key);
    if (!circumstance) {
      const marks = pattern.filter((arg) => arg >= 0).map((arg) => this.landmarks[arg]);
      const isBare = pattern.every((arg) => arg === OPEN);
      const near = isBare || (marks.length > 0 && marks.every(({ isOwn }) => isOwn));
      const closed =
        number >= 0 &&
        !pattern.includes(OPEN) &&
        (isBare || marks.length > 0) &&
        marks.every(({ isArgument }) => isArgument);
      const predicate = number < 0 ? '==/2' : this.predicates[number].predicate;
      const kinds = this.fixed.has(predicate) ? this.predicates[number].sorts.filter(isEntity) : [];
      const isLink = new Set(kinds).size < kinds.length;
      const isLayout = isLink && !closed && (!near || pattern.some((arg) => arg < 0));
      this.known.set(key, (circumstance = { predicate, args: [...pattern], near, closed, isLayout, lastSeen: 0 }));
    }
    if (circumstance.lastSeen !== this.looks) found.push(circumstance);
    circumstance.lastSeen = this.looks;
  }
}
