import { increment } from '../../logic/collections.js';
import type { Relation } from '../../logic/relation.js';
import { CONS, NIL } from '../../logic/symbols.js';
import type { Vocabulary } from './vocabulary.js';

/** The values in one argument of a predicate, and the type that they suggest. */
export class Column {
  /** How often each symbol occurs. */
  readonly counts = new Map<number, number>();
  rows = 0;
  /** Whether it says what a fact is about, as the first argument of `colour(block, red)` does. */
  subject = false;
  /** Whether its numbers name things, so that their order means nothing. */
  identifier = false;
  private parent: Column = this;

  constructor(readonly name: string) {}

  /** Columns of one type have one root. */
  get root(): Column {
    return this.parent === this ? this : (this.parent = this.parent.root);
  }

  get type(): string {
    return this.root.name;
  }

  add(symbol: number, times = 1): void {
    increment(this.counts, symbol, times);
    this.rows += times;
  }

  merge(other: Column): void {
    other.root.parent = this.root;
  }

  /** The share of its values that the other has too. */
  shareIn(other: Column): number {
    const [few, many] = this.counts.size < other.counts.size ? [this, other] : [other, this];
    let shared = 0;
    for (const symbol of few.counts.keys()) if (many.counts.has(symbol)) shared++;
    return shared / this.counts.size;
  }
}

/** Two columns with this share of their values in common hold the same things. */
const SAME_VALUES = 0.9;
/** Whole numbers that all lie this far below the largest identifier are quantities that meet identifiers by chance. */
const LOW_END = 1 / 4;

/** Infers types: columns that share a value have one type, and so have all lists, and all terms of one functor. */
export class Columns {
  readonly all: Column[] = [];
  /** The first column to hold each atom, or each shape of term. */
  private readonly owners = new Map<number | string, Column>();
  /** The largest value of each column that holds numbers alone. */
  private readonly largest = new Map<Column, number>();
  private readonly items = new Column('item');

  /** With `arithmetic`, rules may compute any number from any other, so all numbers have one type. */
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly arithmetic: boolean,
  ) {}

  read(name: string, relations: readonly Relation[], facts: boolean): Column[] {
    const { arity } = relations[0];
    return Array.from({ length: arity }, (_, i) => {
      const column = new Column(`${name}.${i + 1}`);
      for (const { data } of relations) for (let at = i; at < data.length; at += arity) column.add(data[at]);
      column.subject = facts && i === 0 && arity > 1;
      this.register(column);
      return column;
    });
  }

  /** Settles the types, once every table and every target has been read. */
  settle(heads: readonly Column[]): void {
    if (this.items.rows > 0) this.register(this.items);
    const numeric = [...this.largest.keys()];
    const keys = numeric.filter((column) => column.subject && this.isWhole(column));
    for (const column of numeric) {
      column.identifier = keys.some(
        (key) => column.shareIn(key) >= SAME_VALUES && (heads.includes(column) || key.shareIn(column) >= SAME_VALUES),
      );
    }
    const apart = (small: Column, key: Column): boolean =>
      !small.identifier && key.identifier && this.largest.get(small)! < LOW_END * this.largest.get(key)!;
    const holding = this.all.filter((column) => [...column.counts.keys()].some((symbol) => this.isNumber(symbol)));
    for (const [i, a] of holding.entries()) {
      for (const b of holding.slice(0, i)) {
        if (a.root !== b.root && !apart(a, b) && !apart(b, a) && (this.arithmetic || a.shareIn(b) > 0)) b.merge(a);
      }
    }
  }

  /** The types whose columns hold the value, or one of its shape. */
  typesOf(symbol: number): string[] {
    const owner = this.owners.get(this.shapeOf(symbol));
    if (owner) return [owner.type];
    if (!this.isNumber(symbol)) return [];
    const holders = this.all.filter(
      (column) => column.counts.has(symbol) || (this.arithmetic && this.isMeasure(column)),
    );
    return [...new Set(holders.map(({ type }) => type))];
  }

  /** The type of values that a rule gave. It joins the types that they fall in, or makes a new one. */
  typeOfAll(name: string, symbols: readonly number[]): Column {
    const column = new Column(name);
    for (const symbol of symbols) column.add(symbol);
    const known = new Set(symbols.flatMap((symbol) => this.typesOf(symbol)));
    for (const other of this.all) if (known.has(other.name)) other.merge(column);
    this.register(column);
    return column;
  }

  /** All the columns of that one's type, as one. */
  pooled({ root }: Column): Column {
    const pool = new Column(root.name);
    const kin = this.all.filter((column) => column.root === root);
    for (const { counts } of kin) for (const [symbol, count] of counts) pool.add(symbol, count);
    if (kin.every((column) => this.isMeasure(column))) this.largest.set(pool, Infinity);
    root.merge(pool);
    return pool;
  }

  /** False for a list that does not end in `[]`, or that holds a list where the data's lists hold none. */
  isWellFormed(symbol: number): boolean {
    const { symbols } = this.vocabulary;
    if (symbols.cell(symbol)?.name !== CONS) return true;
    const nested = this.items.root === this.owners.get(CONS)?.root;
    const { items, tails } = symbols.unrolled(symbol);
    return tails.at(-1) === NIL && (nested || items.every((item) => this.shapeOf(item) !== CONS));
  }

  isMeasure(column: Column): boolean {
    return this.largest.has(column) && !column.identifier;
  }

  isWhole(column: Column): boolean {
    return [...column.counts.keys()].every((symbol) => Number.isInteger(this.vocabulary.numberOf(symbol)));
  }

  private isNumber(symbol: number): boolean {
    return !Number.isNaN(this.vocabulary.numberOf(symbol));
  }

  private register(column: Column): void {
    const { symbols, meter } = this.vocabulary;
    this.all.push(column);
    let largest = -Infinity;
    for (const symbol of column.counts.keys()) {
      largest = Math.max(largest, this.vocabulary.numberOf(symbol));
      if (this.isNumber(symbol)) continue;
      const shape = this.shapeOf(symbol);
      const owner = this.owners.get(shape);
      if (owner) owner.merge(column);
      else this.owners.set(shape, column);
      if (column === this.items) continue;
      if (shape === CONS) for (const item of symbols.unrolled(symbol).items) this.items.add(item);
    }
    if (Number.isFinite(largest)) this.largest.set(column, largest);
    meter.add(column.rows);
  }

  private shapeOf(symbol: number): number | string {
    return symbol === NIL ? CONS : (this.vocabulary.symbols.cell(symbol)?.name ?? symbol);
  }
}
