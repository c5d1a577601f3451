// Turns cases into a table of tests, so that the search for a body is set cover over bit sets. A chain of references
// that shows no gain until its last link costs the search no more than one literal does.
import { bitsWhere, difference, include, type Bits } from '../../logic/bit-set.js';
import { literalBits, NEGATION_BITS } from '../../logic/bits.js';
import { addNew, ascending, cheapest, cheapestFew, grouped, memo } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import { halvesOf, hashOf, textHash } from '../../logic/hash.js';
import { maskOf } from '../../logic/mask.js';
import { sumBy } from '../../logic/sums.js';
import type { Facts, Row } from '../../planning/facts.js';
import type { Language } from '../../planning/language.js';
import type { Atom, State } from '../../planning/state.js';
import { ASIDE_BITS, BREADTH_BITS } from '../priors.js';
import { countTests } from './counts.js';
import { branches, isMap, isTwoWay } from './maps.js';
import { type Matches, matchesOf, narrowed, valuesAt, without } from './matches.js';
import { bitsOf, denied, EQUALITY, MEMBERSHIP, probeOf } from './reference.js';
import type { Case, Probe, Reference, Test, Way } from './reference.js';
import { areAkin, callable, isAttribute, isEntity, isQuantity, type Signature, type Sort } from './signature.js';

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

/** The probes behind two things that are sought on a map together. */
const MOST_LINKED_NEEDS = 2;
/** What following a way between two things on a map, or a coordinate, counts for. */
const ATTRIBUTE_SHARE = 0.25;
/** Of the steps in which anything changes, the share in which a thing is touched if that is often. */
const HAUNT_SHARE = 0.25;
/** The things around a root whose marks are counted. */
const MOST_COUNTED = 12;
/** About one goal. */
const DETOUR_BITS = 6;

export interface Layout {
  readonly cases: readonly Case[];
  readonly rootSorts: readonly Sort[];
  readonly signature: Signature;
  readonly language: Language;
  /** For each case, the symbols in the facts that changed. */
  readonly touched?: readonly ReadonlySet<number>[];
  /** The facts that came. Their attribute values may be in no case's state. */
  readonly news?: readonly Atom[];
  /** With these tests of the scene at large, it makes only those about its root. */
  readonly distant?: readonly Test[];
}

interface Column {
  readonly predicate: string;
  readonly sorts: readonly Sort[];
  readonly facts: readonly Facts[];
  /** Whether the world is partial, and this links each thing to several. */
  readonly isSketch: boolean;
  readonly isMap: boolean;
  /** Whether it is a map that has the way back for each of its links. */
  readonly isTwoWay: boolean;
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
  /** The references that name one thing, which is often among those that change. */
  readonly affected = new Set<Reference>();
  readonly everything: Bits;
  readonly size: number;
  readonly hasMap: boolean;
  private readonly columns: readonly Column[];
  private readonly slots = new Map<number, number>();
  private readonly waiting = new Set<number>();
  private readonly readingPlaces = new Map<number, number>();
  private readonly alreadyRead = new Set<Reference>();
  private readonly glanced = new Set<Reference>();
  private followed = 0;

  constructor(private readonly layout: Layout) {
    const { cases, signature, language, rootSorts } = layout;
    this.size = cases.length;
    this.everything = bitsWhere(this.size, () => true);
    this.columns = [...callable(signature)].map(([predicate, sorts]) => {
      const facts = cases.map(({ state }) => language.facts(state, predicate));
      const form = { isMap: isMap(facts), isSketch: signature.partial && facts.slice(-3).some(branches) };
      return {
        predicate,
        sorts,
        facts,
        ...form,
        isTwoWay: form.isMap && isTwoWay(facts[0]),
        fitting: sorts.map(() => []),
      };
    });
    this.hasMap = this.columns.some((column) => column.isMap);
    this.roots = rootSorts.map((sort, index) => {
      const values = cases.map(({ roots }) => [roots[index]]);
      return given({ kind: 'root', index }, sort, values);
    });
    const roots = this.roots.filter(({ sort }) => !isQuantity(sort));
    this.readings.push(...this.roots.filter(({ sort }) => isQuantity(sort)));
    const constants = this.constants().map(([sort, symbol]) => this.constant(symbol, sort));
    for (const reference of [...roots, ...constants]) {
      const key = keyOf(reference.values);
      if (!this.slots.has(key)) this.slots.set(key, this.references.length);
      this.references.push(reference);
    }
    if (layout.distant) this.keepToRoot(layout.distant, constants);
    else
      for (const column of this.columns)
        this.probeFrom(
          column,
          column.sorts.map(() => undefined),
        );
    for (const reference of layout.distant ? roots : [...constants, ...roots]) this.follow(reference);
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

  /** Asks what is at the nearest places, and all around a root, without going on from there. */
  glance(count: number): void {
    const waiting = [...this.waiting].map((place) => this.references[place]).filter(({ sort }) => isEntity(sort));
    const nearest = cheapestFew(
      waiting.filter(({ single }) => single),
      count,
      ({ rank }) => rank,
    );
    this.pursue(this.linesThroughHaunts(waiting));
    for (const reference of [...nearest, ...waiting.filter((each) => isAroundRoot(each) || isListing(each))]) {
      if (!addNew(this.glanced, reference)) continue;
      for (const column of this.columns) {
        const { sorts } = column;
        const fits =
          sorts.filter(isEntity).length === 1 &&
          areAkin(reference.sort, sorts[0]) &&
          (sorts.length === 1 || (column.isMap ? !this.layout.distant && !isAroundRoot(reference) : reference.single));
        if (fits)
          this.probeFrom(
            column,
            sorts.map((_, i) => (i === 0 ? reference : undefined)),
            0,
          );
      }
    }
  }

  /** For the places at which things change most, a set such as a row, from which one more step names them. */
  private linesThroughHaunts(waiting: readonly Reference[]): Reference[] {
    const touched = this.roots.length > 0 ? [] : (this.layout.touched ?? []).filter(({ size }) => size > 0);
    const haunts = [
      ...grouped(
        touched.flatMap((each) => [...each]),
        (symbol) => symbol,
      ),
    ].filter(([, { length }]) => length > HAUNT_SHARE * touched.length);
    const lines = waiting.filter(
      ({ way }) =>
        way.kind === 'probe' &&
        way.probe.args.some(Boolean) &&
        way.probe.args.every((arg) => !arg || arg.way.kind === 'constant'),
    );
    return haunts.flatMap(([symbol]) => lines.find(({ values }) => values.every((row) => row.includes(symbol))) ?? []);
  }

  /** Every place of its map. */
  get places(): Reference | undefined {
    const listings = this.columns.filter((column) => column.isMap && isEntity(column.sorts[0]));
    if (listings.length === 0) return undefined;
    const { predicate, sorts, facts } = cheapest(listings, (column) => column.facts[0].rows.length);
    const probe = probeOf(
      predicate,
      sorts.map(() => undefined),
      false,
    );
    const all = [...new Set(facts[0].rows.map(([first]) => first))].sort(ascending);
    return {
      way: { kind: 'probe', probe, position: 0 },
      sort: sorts[0],
      values: facts.map(() => all),
      single: false,
      needs: probe.needs,
      rank: 0,
    };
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

  /** Lets a number in the second place of the predicate stand as an attribute's value does. */
  addLevel(predicate: string, symbol: number): void {
    const level = this.constant(symbol, 'number');
    this.lookUp(predicate, [undefined, level]);
    this.columns.find((each) => each.predicate === predicate)!.fitting[1].push(level);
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
      const { values, sort, single } = this.references[next];
      this.followed +=
        this.hasMap && single && isAttribute(sort)
          ? ATTRIBUTE_SHARE
          : Math.max(1, sumBy(values, ({ length }) => length) / this.size / 2);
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

  private constant(symbol: number, sort: Sort): Reference {
    return given({ kind: 'constant', symbol }, sort, Array.from<Row>({ length: this.size }).fill([symbol]));
  }

  private keepToRoot(distant: readonly Test[], constants: readonly Reference[]): void {
    for (const { sorts, fitting } of this.columns)
      sorts.forEach((sort, position) =>
        fitting[position].push(...constants.filter((each) => areAkin(each.sort, sort))),
      );
    this.tests.push(...distant);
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
      if (column.sorts.length === 1 && this.glanced.has(reference)) continue;
      // All the neighbours of a crowd are most of the map.
      if (column.isMap && !reference.single && (column.isTwoWay || this.layout.distant)) continue;
      for (let position = column.sorts.length - 1; position >= 0; position--) {
        if (!areAkin(reference.sort, column.sorts[position])) continue;
        const args = column.sorts.map((_, i) => (i === position ? reference : undefined));
        if (this.probeFrom(column, args, position)) column.fitting[position].push(reference);
      }
    }
  }

  /** Looks up a probe with one argument or none, and refines it. False if nothing matches. */
  private probeFrom(column: Column, args: readonly (Reference | undefined)[], position?: number): boolean {
    const matches = matchesOf(column.facts, position, position === undefined ? undefined : args[position]);
    if (matches?.rows.length === 0) return false;
    if (matches) this.refine(column, args, matches, position === undefined ? args.length : 0);
    else if (position !== undefined && args[position]!.single) this.pair(column, args, position);
    return true;
  }

  /** A way, such as north, matches all over a map. It is tried from each single thing that was followed before it. */
  private pair(column: Column, args: readonly (Reference | undefined)[], position: number): void {
    column.fitting.forEach((references, other) => {
      for (const reference of other === position ? [] : references) {
        const all = reference.single && isEntity(reference.sort) && matchesOf(column.facts, other, reference);
        const kept = all && narrowed(all, position, args[position]!);
        if (kept && kept.rows.length > 0) this.refine(column, args.with(other, reference), kept, other + 1);
      }
    });
  }

  /** Two places that are reached from one root are always related alike, and far ones through what is at them. */
  private mayLink(a: Reference, b: Reference): boolean {
    if (!isEntity(a.sort) || !isEntity(b.sort)) return true;
    return !this.layout.distant && a.needs.length + b.needs.length <= MOST_LINKED_NEEDS;
  }

  /** Records a probe, then fills its open positions from `from` on. */
  private refine(column: Column, args: readonly (Reference | undefined)[], matches: Matches, from: number): void {
    const isBackwards =
      column.isTwoWay &&
      !args[0] &&
      args.at(-1) &&
      args.slice(1, -1).every((arg) => !arg || arg.way.kind === 'constant');
    if (!isBackwards) this.record(column, args, matches);
    const found = args.filter((arg) => arg?.way.kind === 'probe').length;
    for (let position = from; position < args.length; position++) {
      if (args[position]) continue;
      for (const reference of column.fitting[position]) {
        const isFound = reference.way.kind === 'probe';
        // That all of them are of one kind, as three in a line are, is common.
        const isAlike = args.every((arg) => !arg || arg === reference);
        if (isFound && ((found >= MOST_FOUND_ARGUMENTS && !isAlike) || this.tests.length >= MOST_TESTS)) continue;
        if (column.isMap && args.some((arg) => arg && !this.mayLink(arg, reference))) continue;
        const kept = narrowed(matches, position, reference);
        const idle = kept.rows.length === matches.rows.length && reference.way.kind !== 'root';
        if (kept.rows.length > 0 && !idle) this.refine(column, args.with(position, reference), kept, position + 1);
      }
    }
  }

  private record(
    { predicate, sorts, isMap: isOnMap, isSketch }: Column,
    args: readonly (Reference | undefined)[],
    matches: Matches,
  ): void {
    checkpoint(this.size);
    const holds = this.everything.map(() => 0);
    let [single, last] = [true, -1];
    for (const i of matches.cases) {
      include(holds, i);
      if (i === last) single = false;
      last = i;
    }
    const isAside =
      this.layout.rootSorts.length > 1 && args.length > 0 && args.every((arg) => !arg || arg.way.kind === 'constant');
    const breadth = args.every((arg) => arg?.way.kind === 'root')
      ? (BREADTH_BITS * matches.cases.length) / this.size
      : 0;
    const probe = probeOf(
      predicate,
      args,
      single,
      (this.layout.signature.premiums?.get(predicate) ?? 0) + (isAside ? ASIDE_BITS : 0) + breadth,
    );
    // On a map that is partly seen, whether a link leads anywhere says only how far the agent has looked.
    if (!isSketch || args.every((arg, i) => arg ?? sorts.indexOf(sorts[i]) === sorts.lastIndexOf(sorts[i])))
      this.addTests(probe, holds);
    if (args.length === 1 && args[0] && isAroundRoot(args[0]))
      this.tests.push(...countTests(probe, matches, this.size));
    // A premium prices the goals behind a predicate. It does not put what the predicate names any further off.
    const nearness = probe.bits - (this.layout.signature.premiums?.get(predicate) ?? 0);
    const rank = args.reduce(
      (sum, arg) => sum + (arg?.way.kind === 'root' ? -ANCHOR_RANK : (arg?.rank ?? 0)),
      nearness,
    );
    args.forEach((arg, position) => {
      if (arg?.single || (isQuantity(sorts[position]) && !probe.single)) return;
      if (this.layout.distant && !probe.single && !args.every((each) => !each || each.way.kind === 'root')) return;
      const values = valuesAt(matches, position, this.size);
      if (isQuantity(sorts[position]))
        return this.addReading({ kind: 'probe', probe, position }, sorts[position], values, rank);
      // The way from one thing to another is no further off than they are.
      const isWay = isOnMap && isAttribute(sorts[position]) && args.filter((each) => each?.single).length > 1;
      const distance = isWay ? Math.max(...args.map((each) => each?.rank ?? 0)) : rank;
      this.addReference(
        { kind: 'probe', probe, position },
        sorts[position],
        values,
        distance - position * FORWARD_RANK,
      );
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

  /** Of references that name the same things in every case, the nearest stands for all, unless it takes a detour. */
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
    const place = this.slots.get(key) ?? this.references.length;
    const needs = way.failing ? denied(way.probe) : way.probe.needs;
    const rival: Reference | undefined = this.references[place];
    const detour = rival ? bitsOf(needs) - bitsOf(rival.needs) : 0;
    const isBetter =
      !rival || (this.waiting.has(place) && (Math.abs(detour) > DETOUR_BITS ? detour < 0 : rank < rival.rank));
    if (!isBetter) return;
    this.slots.set(key, place);
    this.references[place] = { way, sort, values, single, needs, rank: Math.min(rank, rival?.rank ?? rank) };
    this.waiting.add(place);
    if (single && hits > HAUNT_SHARE * changed) this.affected.add(this.references[place]);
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

function given(way: Way, sort: Sort, values: Row[]): Reference {
  return { way, sort, values, single: true, needs: [], rank: 0 };
}

/** Whether it names all that one predicate holds of. */
export function isListing({ way, single }: Reference): boolean {
  return !single && way.kind === 'probe' && !way.failing && way.probe.args.every((arg) => !arg);
}

/** Whether it names the few things that one fact links a root to. */
function isAroundRoot({ way, single, values }: Reference): boolean {
  if (single || way.kind !== 'probe' || way.failing) return false;
  const given = way.probe.args.filter(Boolean);
  return given.length === 1 && given[0]!.way.kind === 'root' && values.every(({ length }) => length <= MOST_COUNTED);
}

function keyOf(values: readonly Row[]): number {
  const hashes = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const row = values[i];
    for (let k = 0; k < row.length; k++) hashes[i] = Math.imul(hashes[i] ^ (hashes[i] >>> 15), 0x9e3779b1) + row[k] + 1;
  }
  return hashOf(hashes);
}
