import { grouped, memo } from '../logic/collections.js';
import { halvesOf, hashOf, textHash } from '../logic/hash.js';
import { bitsIn, fullMask } from '../logic/mask.js';
import { Relation } from '../logic/relation.js';
import type { Symbols } from '../logic/symbols.js';
import { argsOf, indicatorOf, literal, parseIndicator, type Literal } from '../logic/term.js';

/** The symbols of one fact's arguments. */
export type Row = readonly number[];

/** A fact, by its predicate's `name/arity` and its row. */
export interface Atom {
  readonly predicate: string;
  readonly row: Row;
}

/** Up to this many rows, a scan beats building an index. */
export const SCANNED_ROWS = 8;
/** And so many changes are compared row by row. */
const FEW_CHANGES = 16;
const GROWTH = { factor: 4, facts: 100 };
/** Hashes are sums below this, so they do not depend on order and stay exact. */
const HASH_RANGE = 2 ** 52;

/** The distinct rows of one predicate. It never changes, so states share it and its indexes. */
export class Facts {
  static readonly none = new Facts([]);
  readonly rows: readonly Row[];
  readonly hash: number;
  private relation?: Relation;
  private named?: { predicate: string; hash: number };
  private columns?: Map<number, Row[]>[];

  /** With their hash, the rows are taken to be distinct. */
  constructor(rows: readonly Row[], hash?: number) {
    if (hash !== undefined) {
      [this.rows, this.hash] = [rows, hash];
      return;
    }
    const byHash = new Map<number, Row>();
    for (const row of rows) byHash.set(hashOf(row), row);
    this.rows = byHash.size === rows.length ? rows : [...byHash.values()];
    this.hash = 0;
    for (const each of byHash.keys()) this.hash = (this.hash + each) % HASH_RANGE;
  }

  /** The rows less those lost, plus those gained. */
  changed(gained: readonly Row[], lost: readonly Row[]): Facts {
    if (gained.length + lost.length > FEW_CHANGES) {
      const gone = new Facts(lost);
      return new Facts([...this.rows.filter((row) => !gone.has(row)), ...gained]);
    }
    let { hash } = this;
    const rows: Row[] = [];
    for (const row of this.rows) {
      if (isAmong(row, lost)) hash = (hash + HASH_RANGE - hashOf(row)) % HASH_RANGE;
      else rows.push(row);
    }
    for (const row of gained) {
      if (isAmong(row, rows)) continue;
      rows.push(row);
      hash = (hash + hashOf(row)) % HASH_RANGE;
    }
    return new Facts(rows, hash);
  }

  has(row: Row): boolean {
    return this.some(fullMask(row.length), row, () => true);
  }

  /** Of these rows as the facts of a predicate. */
  hashAs(predicate: string): number {
    if (this.rows.length === 0) return 0;
    if (this.named?.predicate !== predicate)
      this.named = { predicate, hash: hashOf(halvesOf(this.hash), textHash(predicate)) };
    return this.named.hash;
  }

  /** The rows with this symbol in the column. */
  having(column: number, symbol: number): readonly Row[] {
    return this.by(column).get(symbol) ?? Facts.none.rows;
  }

  /** The symbols in the column, of which few repeat. */
  symbolsAt(column: number): Iterable<number> {
    return this.rows.length > SCANNED_ROWS ? this.by(column).keys() : this.rows.map((row) => row[column]);
  }

  private by(column: number): ReadonlyMap<number, Row[]> {
    return ((this.columns ??= [])[column] ??= grouped(this.rows, (row) => row[column]));
  }

  /** Visits the rows that agree with `key` in the columns of the bit mask, until `visit` says true. */
  some(mask: number, key: Row, visit: (row: Row) => boolean): boolean {
    const { rows } = this;
    if (mask === 0 || rows.length <= SCANNED_ROWS) {
      scan: for (const row of rows) {
        for (let i = 0; i < row.length; i++) if ((mask >> i) & 1 && row[i] !== key[i]) continue scan;
        if (visit(row)) return true;
      }
      return false;
    }
    if ((mask & (mask - 1)) === 0) {
      const column = 31 - Math.clz32(mask);
      for (const row of this.having(column, key[column])) if (visit(row)) return true;
      return false;
    }
    if (!this.relation) {
      this.relation = new Relation(rows[0].length);
      for (const row of rows) this.relation.add(row);
    }
    const index = this.relation.index(mask);
    for (let r = index.first(key, 0, (COLUMNS[mask] ??= bitsIn(mask))); r >= 0; r = index.next[r]) {
      if (visit(rows[r])) return true;
    }
    return false;
  }
}

const COLUMNS: number[][] = [];

function isAmong(row: Row, rows: readonly Row[]): boolean {
  scan: for (const other of rows) {
    for (let i = 0; i < row.length; i++) if (row[i] !== other[i]) continue scan;
    return true;
  }
  return false;
}

/** The facts of one moment. It never changes. */
export class State {
  private knownHash?: number;

  constructor(readonly relations: ReadonlyMap<string, Facts>) {}

  /** Where a predicate's facts are as in `like`, the two states share them. */
  static of(atoms: Iterable<Atom>, like?: State): State {
    const relations = new Map<string, Facts>();
    for (const [predicate, rows] of byPredicate(atoms)) {
      const [facts, earlier] = [new Facts(rows), like?.facts(predicate)];
      relations.set(predicate, earlier?.hash === facts.hash ? earlier : facts);
    }
    return new State(relations);
  }

  /** Equal for states with equal facts, and for others with a chance of 2^-52. */
  get hash(): number {
    if (this.knownHash === undefined) {
      this.knownHash = 0;
      for (const [predicate, facts] of this.relations) {
        const own = facts.hashAs(predicate);
        this.knownHash = (this.knownHash + own) % HASH_RANGE;
      }
    }
    return this.knownHash;
  }

  facts(predicate: string): Facts {
    return this.relations.get(predicate) ?? Facts.none;
  }

  has({ predicate, row }: Atom): boolean {
    return this.facts(predicate).has(row);
  }

  /** Laws that give one reading two values double its facts at each step, so an imagined future ends at such a state. */
  hasOutgrown(start: State, slack = GROWTH.facts): boolean {
    for (const [predicate, { rows }] of this.relations)
      if (rows.length > slack && rows.length > GROWTH.factor * start.facts(predicate).rows.length + slack) return true;
    return false;
  }

  atoms(): Atom[] {
    return [...this.relations].flatMap(([predicate, { rows }]) => rows.map((row) => ({ predicate, row })));
  }

  /** Its facts that the other state lacks. */
  minus(other: State): Atom[] {
    const lacking: Atom[] = [];
    for (const [predicate, facts] of this.relations) {
      const others = other.facts(predicate);
      if (others.hash === facts.hash) continue;
      for (const row of facts.rows) if (!others.has(row)) lacking.push({ predicate, row });
    }
    return lacking;
  }

  without(predicates: ReadonlySet<string>): State {
    return predicates.size === 0
      ? this
      : new State(new Map([...this.relations].filter(([each]) => !predicates.has(each))));
  }

  only(isKept: (predicate: string) => boolean): State {
    return this.without(new Set([...this.relations.keys()].filter((each) => !isKept(each))));
  }

  /** With the other's facts too. */
  joined(other: State): State {
    if (other.relations.size === 0) return this;
    const relations = new Map(this.relations);
    for (const [predicate, facts] of other.relations)
      relations.set(predicate, relations.get(predicate)?.changed(facts.rows, []) ?? facts);
    return new State(relations);
  }

  /** With the other's facts of these predicates in place of its own. */
  taking(predicates: Iterable<string>, other: State): State {
    return new State(
      new Map([...this.relations, ...[...predicates].map((each) => [each, other.facts(each)] as const)]),
    );
  }

  /** The facts less those deleted, plus those added. */
  changed(added: readonly Atom[], deleted: readonly Atom[] = []): State {
    if (added.length + deleted.length === 0) return this;
    const [gained, lost] = [byPredicate(added), byPredicate(deleted)];
    const relations = new Map(this.relations);
    for (const [predicate, rows] of gained)
      relations.set(predicate, this.facts(predicate).changed(rows, lost.get(predicate) ?? []));
    for (const [predicate, rows] of lost)
      if (!gained.has(predicate)) relations.set(predicate, this.facts(predicate).changed([], rows));
    return new State(relations);
  }
}

export function atomOf(fact: Literal, symbols: Symbols): Atom {
  return { predicate: indicatorOf(fact), row: argsOf(fact).map((arg) => symbols.intern(arg)) };
}

export function literalOf({ predicate, row }: Atom, symbols: Symbols): Literal {
  return literal(
    parseIndicator(predicate).name,
    row.map((symbol) => symbols.term(symbol)),
  );
}

export function atomHash({ predicate, row }: Atom): number {
  return hashOf(row, textHash(predicate));
}

function byPredicate(atoms: Iterable<Atom>): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const { predicate, row } of atoms) memo(groups, predicate, () => []).push(row);
  return groups;
}
