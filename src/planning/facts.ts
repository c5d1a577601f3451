import { grouped } from '../logic/collections.js';
import { halvesOf, hashOf, textHash } from '../logic/hash.js';
import { bitsIn, fullMask } from '../logic/mask.js';
import { Relation } from '../logic/relation.js';

/** The symbols of one fact's arguments. */
export type Row = readonly number[];

/** Up to this many rows, a scan beats building an index. */
export const SCANNED_ROWS = 8;
/** And so many changes are compared row by row. */
const FEW_CHANGES = 16;
/** With more rows, an index for each state of a search would be its whole cost. */
const LARGE = 48;
/** Hashes are sums below this, so they do not depend on order and stay exact. */
export const HASH_RANGE = 2 ** 52;

export function sumOfHashes(hashes: readonly number[]): number {
  return hashes.reduce((sum, each) => (sum + (each % HASH_RANGE)) % HASH_RANGE, 0);
}

/** The distinct rows of one predicate. It never changes, so states share it and its indexes. */
export class Facts {
  static readonly none = new Facts([]);
  readonly rows: readonly Row[];
  readonly hash: number;
  private relation?: Relation;
  /** Large facts from which these differ by a few rows, and whose index serves for them too. */
  private origin?: { facts: Facts; gained: readonly Row[]; lost: readonly Row[] };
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
    if (this.rows.length > LARGE) return this.amended(gained, lost);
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
    const { origin } = this;
    if (!origin) return this.some(fullMask(row.length), row, () => true);
    return isAmong(row, origin.gained) || (!isAmong(row, origin.lost) && origin.facts.has(row));
  }

  /** Its rows that the others lack. */
  minus(others: Facts): Row[] {
    const isKin = (this.origin?.facts ?? this) === (others.origin?.facts ?? others);
    const rows = isKin ? [...(this.origin?.gained ?? []), ...(others.origin?.lost ?? [])] : this.rows;
    return (isKin ? new Facts(rows).rows : rows).filter((row) => (!isKin || this.has(row)) && !others.has(row));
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

  private amended(gained: readonly Row[], lost: readonly Row[]): Facts {
    const come = new Facts(gained).rows.filter((row) => !this.has(row));
    const gone = new Facts(lost).rows.filter((row) => this.has(row) && !isAmong(row, gained));
    if (come.length + gone.length === 0) return this;
    const hash = sumOfHashes([
      this.hash,
      ...come.map((row) => hashOf(row)),
      ...gone.map((row) => HASH_RANGE - hashOf(row)),
    ]);
    const facts = new Facts(
      (gone.length > 0 ? this.rows.filter((row) => !isAmong(row, gone)) : this.rows).concat(come),
      hash,
    );
    const from = this.origin ?? { facts: this, gained: [], lost: [] };
    const origin = {
      facts: from.facts,
      gained: [...from.gained.filter((row) => !isAmong(row, gone)), ...come],
      lost: [...from.lost.filter((row) => !isAmong(row, come)), ...gone],
    };
    if (origin.gained.length + origin.lost.length <= FEW_CHANGES) facts.origin = origin;
    return facts;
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
    const isWhole = mask === fullMask(key.length);
    if (isWhole && this.origin) return this.has(key) && visit(key);
    if (!isWhole && (mask & (mask - 1)) === 0) {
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
