import { variableName } from '../logic/canonical.js';
import { cheapest, indices, memo, numberIn, takeCheapest } from '../logic/collections.js';
import { Program } from '../logic/program.js';
import { Relation } from '../logic/relation.js';
import { sumBy } from '../logic/sums.js';
import { argsOf, indicatorOf, nameOf, variable, type Literal } from '../logic/term.js';
import { Join } from './space/join.js';
import { Meter } from './space/meter.js';
import { modeOf, type Atom, type Mode } from './space/rule.js';
import { Vocabulary } from './space/vocabulary.js';

/** Each example is one scene of ground facts. */
export interface Scenes {
  readonly positives: readonly (readonly Literal[])[];
  readonly negatives: readonly (readonly Literal[])[];
  /** Whether that argument, counted from 0, of the predicate of that name is an attribute's value, not an entity. */
  readonly isValue: (predicate: string, position: number) => boolean;
}

/** A part of the bottom clause: a fact's literal, or that a value in it is a constant, or equals another. */
interface Item {
  readonly fact: number;
  readonly slot?: Slot;
  readonly equals?: Slot;
}

interface Slot {
  readonly fact: number;
  readonly column: number;
  readonly symbol: number;
}

/** Bodies that are tested in looking for other ways to generalise, and for shorter bodies: a few milliseconds each. */
const MAX_TESTS = 250;
const EMPTY = new Program([]);

/**
 * Inverse entailment. Of the generalisations of the smallest positive's bottom clause that hold in all positives,
 * the shortest that holds in the fewest negatives. Undefined if none excludes any negative.
 */
export function induceDefinition(scenes: Scenes): Literal[] | undefined {
  if (scenes.positives.length === 0) return undefined;
  const bottom = new BottomClause(scenes);
  const candidates = mostSpecific(bottom).map((items) => ({ items, excluded: bottom.excludedBy(items) }));
  const most = Math.max(...candidates.map(({ excluded }) => excluded.length));
  const [best] = candidates
    .filter(({ excluded }) => excluded.length === most)
    .map(({ items, excluded }) => shortest(bottom, items, excluded))
    .sort((a, b) => factsIn(a).length - factsIn(b).length);
  return best.length > 0 ? bottom.literalsOf(best) : undefined;
}

const factsIn = (items: readonly Item[]): Item[] => items.filter(({ slot }) => !slot);

/** The largest sets of items that hold in all positives. Any other such set has an item that a known one lacks. */
function mostSpecific(bottom: BottomClause): Item[][] {
  if (bottom.coversPositives(bottom.items)) return [bottom.items];
  const found: Item[][] = [];
  const seeds: Item[][] = [[]];
  for (const seed of seeds) {
    if (found.length > 0 && bottom.tests > MAX_TESTS) break;
    if (!bottom.coversPositives(seed)) continue;
    let grown = found.find((known) => seed.every((item) => known.includes(item)));
    if (!grown) found.push((grown = bottom.grow(seed)));
    for (const item of bottom.items) if (!grown.includes(item)) seeds.push(bottom.withFacts([...seed, item]));
  }
  return found;
}

/** The items of the fewest facts that still exclude those negatives. */
function shortest(bottom: BottomClause, items: readonly Item[], excluded: number[]): Item[] {
  const keeping = (facts: readonly number[]): Item[] =>
    items.filter(({ fact, equals }) => facts.includes(fact) && (!equals || facts.includes(equals.fact)));
  const suffices = (facts: readonly number[]): boolean => bottom.excludesAll(keeping(facts), excluded);
  const all = factsIn(items).map(({ fact }) => fact);
  const limit = bottom.tests + MAX_TESTS;
  let best = all;
  const drop = (kept: number[], options: readonly number[]): void => {
    if (kept.length < best.length) best = kept;
    const spare = options.filter((fact) => suffices(kept.filter((other) => other !== fact)));
    for (const [i, fact] of spare.entries()) {
      if (kept.length - (spare.length - i) >= best.length || (i > 0 && bottom.tests > limit)) return;
      drop(
        kept.filter((other) => other !== fact),
        spare.slice(i + 1),
      );
    }
  };
  drop(all, all.toReversed());
  return keeping(best);
}

/** The bottom clause, and the coverage of its generalisations. Scenes are told apart by a first column, variable 0. */
class BottomClause {
  readonly items: Item[];
  tests = 0;
  private readonly vocabulary = new Vocabulary(EMPTY.given([]), new Meter());
  private readonly facts: { mode: Mode; symbols: number[]; values: boolean[] }[];
  private readonly positives: number[];
  private readonly negatives: number[];

  constructor({ positives, negatives, isValue }: Scenes) {
    const { symbols } = this.vocabulary;
    const seed = cheapest(positives, ({ length }) => length);
    const modes = new Map<string, Mode>();
    this.facts = seed.map((fact) => {
      const [name, args] = [nameOf(fact), argsOf(fact)];
      return {
        mode: memo(modes, indicatorOf(fact), () =>
          modeOf(this.vocabulary.table(name, new Relation(args.length + 1)), []),
        ),
        symbols: args.map((arg) => symbols.intern(arg)),
        values: args.map((_, i) => isValue(name, i)),
      };
    });
    for (const [scene, facts] of [...positives, ...negatives].entries()) {
      for (const fact of facts)
        modes.get(indicatorOf(fact))?.predicate.facts!.add([scene, ...argsOf(fact).map((arg) => symbols.intern(arg))]);
    }
    this.positives = indices(positives.length);
    this.negatives = indices(negatives.length).map((i) => positives.length + i);
    const slots = this.facts.flatMap((each, fact) =>
      each.symbols.flatMap((symbol, column) => (each.values[column] ? [{ fact, column, symbol }] : [])),
    );
    this.items = [
      ...this.facts.map((_, fact) => ({ fact })),
      ...slots.map((slot) => ({ fact: slot.fact, slot })),
      ...slots.flatMap((slot, i) =>
        slots
          .slice(0, i)
          .filter(({ symbol }) => symbol === slot.symbol)
          .map((equals) => ({ fact: slot.fact, slot, equals })),
      ),
    ];
  }

  coversPositives(items: readonly Item[]): boolean {
    return this.positives.every(this.tester(items));
  }

  excludedBy(items: readonly Item[]): number[] {
    const holds = this.tester(items);
    return this.negatives.filter((scene) => !holds(scene));
  }

  excludesAll(items: readonly Item[], scenes: readonly number[]): boolean {
    return !scenes.some(this.tester(items));
  }

  /** The items, with the literals that they are about. */
  withFacts(items: readonly Item[]): Item[] {
    return this.items.filter(
      (item) =>
        items.includes(item) ||
        (!item.slot && items.some(({ fact, equals }) => fact === item.fact || equals?.fact === item.fact)),
    );
  }

  /** Adds every item that leaves the positives covered, trying many at once. */
  grow(seed: Item[], rest = this.items.filter((item) => !seed.includes(item))): Item[] {
    const all = this.withFacts([...seed, ...rest]);
    if (this.coversPositives(all)) return all;
    if (rest.length <= 1) return seed;
    const half = rest.length >> 1;
    return this.grow(this.grow(seed, rest.slice(0, half)), rest.slice(half));
  }

  literalsOf(items: readonly Item[]): Literal[] {
    const body = this.bodyOf(items);
    const order = [...new Set(body.flatMap(({ args }) => args).filter((arg) => arg > 0))];
    return body.map(({ mode, args }) =>
      mode.predicate.render(
        args
          .slice(1)
          .map((arg) => (arg < 0 ? this.vocabulary.symbols.term(~arg) : variable(variableName(order.indexOf(arg))))),
      ),
    );
  }

  private tester(items: readonly Item[]): (scene: number) => boolean {
    this.tests++;
    const join = new Join(this.bodyOf(items), { bound: [0], wanted: 1 }, this.vocabulary.meter);
    const frame = [0];
    return (scene) => {
      frame[0] = scene;
      return join.run(frame, 0) === 'stopped';
    };
  }

  private bodyOf(items: readonly Item[]): Atom[] {
    const entities: number[] = [];
    let count = 1 + sumBy(this.facts, ({ symbols }) => symbols.length);
    let rows = this.facts.map(({ symbols, values }) =>
      symbols.map((symbol, i) => (values[i] ? count++ : 1 + numberIn(entities, symbol))),
    );
    for (const { slot, equals } of items) {
      if (!slot) continue;
      const pair = [rows[slot.fact][slot.column], equals ? rows[equals.fact][equals.column] : ~slot.symbol];
      const [kept, lost] = [Math.min(...pair), Math.max(...pair)];
      if (kept !== lost) rows = rows.map((row) => row.map((arg) => (arg === lost ? kept : arg)));
    }
    return connected(factsIn(items).map(({ fact }) => ({ mode: this.facts[fact].mode, args: [0, ...rows[fact]] })));
  }
}

/** Each next atom has the fewest new variables, among those that share one with the atoms before. */
function connected(left: Atom[]): Atom[] {
  const bound = new Set<number>();
  const cost = ({ args }: Atom): number => {
    const fresh = args.filter((arg) => arg > 0 && !bound.has(arg)).length;
    return args.some((arg) => arg > 0 && bound.has(arg)) ? fresh : fresh + args.length;
  };
  return indices(left.length).map(() => {
    const next = takeCheapest(left, cost);
    for (const arg of next.args) bound.add(arg);
    return next;
  });
}
