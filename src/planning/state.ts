import { memo } from '../logic/collections.js';
import { hashOf, textHash } from '../logic/hash.js';
import { sumBy } from '../logic/sums.js';
import type { Symbols } from '../logic/symbols.js';
import { argsOf, indicatorOf, literal, parseIndicator, type Literal } from '../logic/term.js';
import { Facts, HASH_RANGE, type Row } from './facts.js';

/** A fact, by its predicate's `name/arity` and its row. */
export interface Atom {
  readonly predicate: string;
  readonly row: Row;
}

const GROWTH = { factor: 4, facts: 100 };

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

  get size(): number {
    return sumBy(this.relations.values(), ({ rows }) => rows.length);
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
      for (const row of facts.minus(others)) lacking.push({ predicate, row });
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
