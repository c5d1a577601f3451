// Turns cases into a table of tests, so that the search for a body is set cover over bit sets. A chain of references
// that shows no gain until its last link costs the search no more than one literal does.
import { bitsWhere, difference, include, type Bits } from '../../logic/bit-set.js';
import { literalBits, NEGATION_BITS } from '../../logic/bits.js';
import { addNew, cheapestFew, memo } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import { halvesOf, hashOf, textHash } from '../../logic/hash.js';
import { maskOf } from '../../logic/mask.js';
import { sumBy } from '../../logic/sums.js';
import type { Language } from '../../planning/language.js';
import type { Atom, Facts, Row, State } from '../../planning/state.js';
import { ASIDE_BITS, BREADTH_BITS } from '../priors.js';
import { narrowed, valuesAt, without, type Matches } from './matches.js';
import { bitsOf, denied, EQUALITY, MEMBERSHIP, probeOf } from './reference.js';
import type { Case, Probe, Reference, Test, Way } from './reference.js';
import { areAkin, callable, isAttribute, isEntity, isQuantity, type Signature, type Sort } from './signature.js';

/** A probe with more matches than this in the mean describes the map, not the moment. */
const MOST_MATCHES = 64;
/** An attribute with more values than this is a name in all but sort. */
const MOST_CONSTANTS = 64;
/** Joining three found things in one literal is rare, and cubic in the references. */
const MOST_FOUND_ARGUMENTS = 2;
/** Bounds time and memory where many things go by many names. */
const MOST_TESTS = 12_000;
/** Puts references that name several things behind those that name one, by this much for each doubling. */
const SPREAD_RANK = 5;
/** Of two ways to the same thing, the one that reads from left to right wins. */
const FORWARD_RANK = 0.01;
/** And one that starts from the action's argument, which a world with more things will need. */
const ANCHOR_RANK = 0.3;
/** The references whose quantities are read without following them. */
const MOST_READ = 12;

export interface Layout {
  readonly cases: readonly Case[];
  readonly rootSorts: readonly Sort[];
  readonly signature: Signature;
  readonly language: Language;
  /** For each case, the symbols in the facts that changed. */
  readonly touched?: readonly ReadonlySet<number>[];
  /** The facts that came. Their attribute values may be in no case's state. */
  readonly news?: readonly Atom[];
}

interface Column {
  readonly predicate: string;
  readonly sorts: readonly Sort[];
  readonly facts: readonly Facts[];
  /** Whether the world is partial, and this links each thing to several. */
  readonly isMap: boolean;
  /** For each position, the followed references that some fact has there. */
  readonly fitting: Reference[][];
}

export class Table {
  readonly tests: Test[] = [];
  /** One for each distinct column of values. */
  readonly references: Reference[] = [];
  /** The same of the numbers and vectors that there is one of in a case. They are not followed. */
  readonly readings: Reference[] = [];
  readonly roots: readonly Reference[];
  readonly everything: Bits;
  readonly size: number;
  private readonly columns: readonly Column[];
  private readonly places = new Map<number, number>();
  private readonly waiting = new Set<number>();
  private readonly readingPlaces = new Map<number, number>();
  private readonly alreadyRead = new Set<Reference>();
  private followed = 0;

  constructor(private readonly layout: Layout) {
    const { cases, signature, language, rootSorts } = layout;
    this.size = cases.length;
    this.everything = bitsWhere(this.size, () => true);
    this.columns = [...callable(signature)].map(([predicate, sorts]) => ({
      predicate,
      sorts,
      facts: cases.map(({ state }) => language.facts(state, predicate)),
      isMap: signature.partial && cases.slice(-3).some(({ state }) => branches(language.facts(state, predicate))),
      fitting: sorts.map(() => []),
    }));
    const given = (way: Way, sort: Sort, values: Row[]): Reference => ({
      way,
      sort,
      values,
      single: true,
      needs: [],
      rank: 0,
    });
    this.roots = rootSorts.map((sort, index) => {
      const values = cases.map(({ roots }) => [roots[index]]);
      return given({ kind: 'root', index }, sort, values);
    });
    const roots = this.roots.filter(({ sort }) => !isQuantity(sort));
    this.readings.push(...this.roots.filter(({ sort }) => isQuantity(sort)));
    const constants = this.constants().map(([sort, symbol]) =>
      given({ kind: 'constant', symbol }, sort, Array.from<Row>({ length: this.size }).fill([symbol])),
    );
    for (const reference of [...roots, ...constants]) {
      const key = keyOf(reference.values);
      if (!this.places.has(key)) this.places.set(key, this.references.length);
      this.references.push(reference);
    }
    for (const column of this.columns)
      this.probeFrom(
        column,
        column.sorts.map(() => undefined),
      );
    for (const reference of [...constants, ...roots]) this.follow(reference);
    roots.forEach((root, i) => [...roots.slice(i + 1), ...constants].forEach((other) => this.compare(root, other)));
  }

  get lastRoot(): number {
    return this.roots.length - 1;
  }

  rootsAt(index: number): Row {
    return this.layout.cases[index].roots;
  }

  stateAt(index: number): State {
    return this.layout.cases[index].state;
  }

  /** Reads the quantities and attributes of the nearest references that name one thing, though they have not been followed. */
  read(): void {
    const waiting = [...this.waiting].map((place) => this.references[place]).filter(({ single }) => single);
    for (const reference of cheapestFew(waiting, MOST_READ, ({ rank }) => rank)) {
      if (!addNew(this.alreadyRead, reference)) continue;
      for (const column of this.columns.filter(({ sorts }) => !sorts.every(isEntity))) {
        column.sorts.forEach((sort, position) => {
          const args = column.sorts.map((_, i) => (i === position ? reference : undefined));
          if (areAkin(reference.sort, sort)) this.probeFrom(column, args, position);
        });
      }
    }
  }

  /** Makes the probes that have these numbers as arguments. */
  lookUp(predicate: string, args: readonly (Reference | undefined)[]): void {
    const column = this.columns.find((each) => each.predicate === predicate)!;
    const [mask, matches]: [number, Matches] = [maskOf(args, Boolean), { cases: [], rows: [] }];
    for (let i = 0; i < this.size; i++) {
      const key = args.map((arg) => (arg ? (arg.values[i][0] ?? -1) : 0));
      column.facts[i].some(mask, key, (row) => (matches.cases.push(i), matches.rows.push(row), false));
    }
    if (matches.rows.length > 0) this.refine(column, args, matches, 0);
  }

  growBy(count: number): boolean {
    return this.grow(this.followed + count);
  }

  /** Follows references, nearest first, until so many have been. A large set counts as several. False if none was left. */
  grow(count: number): boolean {
    const before = this.followed;
    for (; this.followed < count && this.waiting.size > 0 && this.tests.length < MOST_TESTS;) {
      const next = [...this.waiting].reduce((a, b) => (this.references[b].rank < this.references[a].rank ? b : a));
      this.waiting.delete(next);
      const { values } = this.references[next];
      this.followed += Math.max(1, sumBy(values, ({ length }) => length) / this.size / 2);
      this.follow(this.references[next]);
    }
    return this.followed > before;
  }

  /** Follows these now, whatever their rank. False if all had been followed. */
  pursue(wanted: readonly Reference[]): boolean {
    const places = [...this.waiting].filter((place) => wanted.includes(this.references[place]));
    for (const place of places) this.waiting.delete(place);
    for (const place of places) this.follow(this.references[place]);
    return places.length > 0;
  }

  private constants(): [Sort, number][] {
    const found = new Map<Sort, Set<number>>();
    const note = (sorts: readonly Sort[], rows: readonly Row[]): void =>
      sorts.forEach((sort, position) => {
        if (!isAttribute(sort)) return;
        const symbols = found.get(sort) ?? new Set();
        found.set(sort, symbols);
        for (const row of rows) symbols.add(row[position]);
      });
    for (const { sorts, facts } of this.columns) for (const { rows } of new Set(facts)) note(sorts, rows);
    note(
      this.layout.rootSorts,
      this.layout.cases.map(({ roots }) => roots),
    );
    for (const { predicate, row } of this.layout.news ?? [])
      note(this.layout.signature.perceived.get(predicate)!, [row]);
    return [...found].flatMap(([sort, symbols]) =>
      symbols.size > MOST_CONSTANTS ? [] : [...symbols].map((symbol): [Sort, number] => [sort, symbol]),
    );
  }

  private compare(root: Reference, other: Reference): void {
    if (!areAkin(root.sort, other.sort)) return;
    const holds = bitsWhere(this.size, (i) => root.values[i][0] === other.values[i][0]);
    if (holds.some(Boolean)) this.addTests(probeOf(EQUALITY, [root, other], true), holds);
  }

  /** Makes every probe that has this reference, and otherwise only those followed before. */
  private follow(reference: Reference): void {
    for (const column of this.columns) {
      for (let position = column.sorts.length - 1; position >= 0; position--) {
        if (!areAkin(reference.sort, column.sorts[position])) continue;
        const args = column.sorts.map((_, i) => (i === position ? reference : undefined));
        if (this.probeFrom(column, args, position)) column.fitting[position].push(reference);
      }
    }
  }

  /** Looks up a probe with one argument or none, and refines it. False if nothing matches. */
  private probeFrom(column: Column, args: readonly (Reference | undefined)[], position?: number): boolean {
    const matches: Matches = { cases: [], rows: [] };
    const key = args.map(() => 0);
    let i = 0;
    const keep = (row: Row): boolean => (matches.cases.push(i), matches.rows.push(row), false);
    for (; i < this.size; i++) {
      if (position === undefined) column.facts[i].some(0, key, keep);
      else {
        for (const value of args[position]!.values[i]) {
          key[position] = value;
          column.facts[i].some(1 << position, key, keep);
        }
      }
      if (matches.rows.length > MOST_MATCHES * (i + 4)) return true;
    }
    if (matches.rows.length > 0) this.refine(column, args, matches, position === undefined ? args.length : 0);
    return matches.rows.length > 0;
  }

  /** Records a probe, then fills its open positions from `from` on. */
  private refine(column: Column, args: readonly (Reference | undefined)[], matches: Matches, from: number): void {
    this.record(column, args, matches);
    const found = args.filter((arg) => arg?.way.kind === 'probe').length;
    for (let position = from; position < args.length; position++) {
      if (args[position]) continue;
      for (const reference of column.fitting[position]) {
        const isFound = reference.way.kind === 'probe';
        if (isFound && (found >= MOST_FOUND_ARGUMENTS || this.tests.length >= MOST_TESTS)) continue;
        const kept = narrowed(matches, position, reference);
        const idle = kept.rows.length === matches.rows.length && reference.way.kind !== 'root';
        if (kept.rows.length > 0 && !idle) this.refine(column, args.with(position, reference), kept, position + 1);
      }
    }
  }

  private record(
    { predicate, sorts, isMap }: Column,
    args: readonly (Reference | undefined)[],
    matches: Matches,
  ): void {
    checkpoint(this.size);
    const holds = this.everything.map(() => 0);
    for (const i of matches.cases) include(holds, i);
    const isAside =
      this.layout.rootSorts.length > 1 && args.length > 0 && args.every((arg) => !arg || arg.way.kind === 'constant');
    const breadth = args.every((arg) => arg?.way.kind === 'root')
      ? (BREADTH_BITS * matches.cases.length) / this.size
      : 0;
    const probe = probeOf(
      predicate,
      args,
      matches.cases.every((i, k) => i !== matches.cases[k + 1]),
      (this.layout.signature.premiums?.get(predicate) ?? 0) + (isAside ? ASIDE_BITS : 0) + breadth,
    );
    // On a map that is partly seen, whether a link leads anywhere says only how far the agent has looked.
    if (!isMap || args.every((arg, i) => arg ?? sorts.indexOf(sorts[i]) === sorts.lastIndexOf(sorts[i])))
      this.addTests(probe, holds);
    // A premium prices the goals behind a predicate. It does not put what the predicate names any further off.
    const nearness = probe.bits - (this.layout.signature.premiums?.get(predicate) ?? 0);
    const rank = args.reduce(
      (sum, arg) => sum + (arg?.way.kind === 'root' ? -ANCHOR_RANK : (arg?.rank ?? 0)),
      nearness,
    );
    args.forEach((arg, position) => {
      if (arg?.single || (isQuantity(sorts[position]) && !probe.single)) return;
      const values = valuesAt(matches, position, this.size);
      if (isQuantity(sorts[position]))
        return this.addReading({ kind: 'probe', probe, position }, sorts[position], values, rank);
      this.addReference({ kind: 'probe', probe, position }, sorts[position], values, rank - position * FORWARD_RANK);
      if (!arg) return;
      const failing = bitsWhere(this.size, (i) => values[i].length < arg.values[i].length);
      if (!failing.some(Boolean)) return;
      this.addTests(probe, failing, position);
      const others = arg.values.map((named, i) => without(named, values[i]));
      this.addReference(
        { kind: 'probe', probe, position, failing: true },
        sorts[position],
        others,
        rank + NEGATION_BITS,
      );
    });
  }

  private addTests(probe: Probe, holds: Bits, failingAt?: number): void {
    const fails = difference(this.everything, holds);
    if (!fails.some(Boolean)) return;
    this.tests.push({ probe, failingAt, negated: false, holds }, { probe, failingAt, negated: true, holds: fails });
  }

  /** Of ways to the same readings, the shortest stands for all, and of those one from the action's arguments. */
  private addReading(way: Way & { kind: 'probe' }, sort: Sort, values: Row[], rank: number): void {
    const { needs } = way.probe;
    const key = hashOf(halvesOf(keyOf(values)), textHash(way.probe.predicate) + way.position);
    const place = memo(this.readingPlaces, key, () => this.readings.length);
    const isAnchored = (probes: readonly Probe[]): number =>
      Number(probes.some((each) => each.args.some((arg) => arg?.way.kind === 'root')));
    const rival = this.readings[place];
    if (!rival || (bitsOf(needs) - bitsOf(rival.needs) || isAnchored(rival.needs) - isAnchored(needs)) < 0)
      this.readings[place] = { way, sort, values, single: true, needs, rank };
  }

  /** Of references that name the same things in every case, the nearest stands for all. */
  private addReference(way: Way & { kind: 'probe' }, sort: Sort, values: Row[], distance: number): void {
    let [named, defined, changed, hits] = [0, 0, 0, 0];
    for (let i = 0; i < values.length; i++) {
      const row = values[i];
      const touched = this.layout.touched?.[i];
      named += row.length;
      defined += Math.sign(row.length);
      if (!touched?.size) continue;
      changed++;
      let inside = 0;
      while (inside < row.length && touched.has(row[inside])) inside++;
      if (inside > 0 && inside === row.length) hits++;
    }
    const single = named === defined;
    // What is one of the roots wherever it is anything says no more than a test of that root.
    const isRoot = ({ way: { kind }, values: own }: Reference): boolean =>
      kind === 'root' && values.every((row, i) => row.length === 0 || row[0] === own[i][0]);
    if (single && this.roots.some(isRoot)) return;
    const spread = single ? 0 : SPREAD_RANK * (1 + Math.log2(named / defined));
    const rank = (distance + spread) * (1 - hits / (2 * changed || 1));
    const key = keyOf(values);
    const place = this.places.get(key) ?? this.references.length;
    if (place < this.references.length && !(this.waiting.has(place) && rank < this.references[place].rank)) return;
    this.places.set(key, place);
    const needs = way.failing ? denied(way.probe) : way.probe.needs;
    this.references[place] = { way, sort, values, single, needs, rank };
    this.waiting.add(place);
    if (way.probe.args[way.position]) this.exclude(this.references[place]);
  }

  /** That a root is not among things with two marks, which no conjunction of tests could say. */
  private exclude(reference: Reference): void {
    for (const root of this.roots) {
      if (root.way.kind !== 'root' || root.sort !== reference.sort) continue;
      const among = bitsWhere(this.size, (i) => reference.values[i].includes(root.values[i][0]));
      if (!among.some(Boolean)) continue;
      const probe = probeOf(MEMBERSHIP, [root, reference], true, -literalBits(2));
      this.tests.push({ probe, negated: true, holds: difference(this.everything, among) });
    }
  }
}

function branches({ rows }: Facts): boolean {
  return rows.length > 2 * new Set(rows.map(([first]) => first)).size;
}

function keyOf(values: readonly Row[]): number {
  const hashes = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const row = values[i];
    for (let k = 0; k < row.length; k++) hashes[i] = Math.imul(hashes[i] ^ (hashes[i] >>> 15), 0x9e3779b1) + row[k] + 1;
  }
  return hashOf(hashes);
}
