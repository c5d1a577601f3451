import { memo } from '../../logic/collections.js';
import { has, maskOf } from '../../logic/mask.js';
import { NIL } from '../../logic/symbols.js';
import { Columns, type Column } from './columns.js';
import type { Examples } from './examples.js';
import type { Mode, Predicate } from './rule.js';
import { Prober, type Usage } from './usages.js';
import type { Vocabulary } from './vocabulary.js';

/** A type with more values than this is one of things, not of attributes, unless each value is common. */
const FEW_VALUES = 24;
/** More numbers than this are compared, not matched, unless they are whole, common and still few. */
const FEW_NUMBERS = 8;
/** Even things may be named in a rule when there are this few, as the players of a game are. */
const VERY_FEW_VALUES = 3;
/** A value that occurs this many times more often than is usual in its column is a landmark, as `floor` is. */
const LANDMARK = 2.5;
/** A rule's outputs may be of a type that only another rule takes, so probing goes round twice. */
const PROBING_ROUNDS = 2;

/** What the data say about types, directions and constants. */
export class Survey {
  readonly columns: Columns;
  private readonly heads = new Map<Examples, Column[]>();
  private readonly usages = new Map<Predicate, Usage[]>();
  private readonly scenes = new Map<string, boolean>();
  private readonly values = new Map<string, number[]>();

  /** `probed` maps each predicate that rules define to its declared inputs, if any. */
  constructor(
    private readonly vocabulary: Vocabulary,
    examples: readonly Examples[],
    private readonly tables: readonly Predicate[],
    probed: ReadonlyMap<Predicate, number | undefined>,
  ) {
    const columns = (this.columns = new Columns(vocabulary, probed.size > 0));
    for (const group of examples)
      this.heads.set(group, columns.read(group.name, [group.positives, group.negatives], false));
    for (const table of tables.filter(({ arity }) => arity > 1)) {
      this.usages.set(table, [{ inputs: 0, columns: columns.read(table.name, [table.facts!], true) }]);
    }
    columns.settle([...this.heads.values()].flat());
    const prober = new Prober(vocabulary, columns);
    for (let round = 0, types = -1; round < PROBING_ROUNDS && types !== this.typeCount(); round++) {
      types = this.typeCount();
      for (const [predicate, inputs] of probed) this.usages.set(predicate, prober.usagesOf(predicate, inputs));
    }
  }

  headOf(examples: Examples): readonly Column[] {
    return this.heads.get(examples)!;
  }

  /** The ways to call a predicate. A unary table has one for each type that it meets, since it must not join them. */
  modesOf(
    predicate: Predicate,
    constants: boolean,
  ): Pick<Mode, 'types' | 'inputs' | 'optional' | 'measures' | 'allows'>[] {
    if (predicate.facts && predicate.arity === 1) {
      const types = new Set(predicate.facts.data.flatMap((symbol) => this.columns.typesOf(symbol)));
      return [...types].map((type) => ({ types: [type], inputs: 0, optional: 0, measures: 0 }));
    }
    return (this.usages.get(predicate) ?? []).map(({ inputs, columns }) => {
      // A rule that needs inputs was only sampled, so its outputs are judged by the rest of their type.
      const allowedIn = (column: Column): Set<number> =>
        this.constantsOf(inputs === 0 ? column : this.columns.pooled(column));
      const allowed = columns.map((column, i) =>
        constants && !has(inputs, i) ? allowedIn(column) : new Set<number>(),
      );
      return {
        types: columns.map(({ type }) => type),
        inputs,
        optional: predicate.arity > 1 ? maskOf(allowed, ({ size }) => size > 0) : 0,
        measures: maskOf(columns, (column) => this.columns.isMeasure(column)),
        allows: (column, symbol) => allowed[column].has(symbol),
      };
    });
  }

  /** The values that a rule may name in that column: attributes and landmarks, but not the things of one scene. */
  constantsOf(column: Column): Set<number> {
    if (this.isScene(column.type) || this.columns.typesOf(NIL).includes(column.type)) return new Set();
    const subjects = this.subjects().filter(({ root }) => root === column.root);
    const { size } = column.counts;
    const usual = column.rows / size;
    const attribute = this.columns.isMeasure(column)
      ? size <= FEW_NUMBERS || (size <= FEW_VALUES && usual >= size && this.columns.isWhole(column))
      : subjects.length > 0
        ? this.valuesOf(column.type).length <= VERY_FEW_VALUES
        : size <= FEW_VALUES || usual * usual >= size;
    const isLandmark = (symbol: number, count: number): boolean =>
      count >= LANDMARK * usual && count >= LANDMARK ** 2 && !subjects.some(({ counts }) => counts.has(symbol));
    const allowed = [...column.counts].filter(
      ([symbol, count]) => (attribute && usual > 1) || isLandmark(symbol, count),
    );
    return new Set(allowed.map(([symbol]) => symbol));
  }

  /** Where recursion over the column's type may end. */
  endsOf(column: Column): number[] {
    const ends = [NIL, this.vocabulary.symbols.intern(0)];
    return ends.filter((end) => this.columns.typesOf(end).includes(column.type));
  }

  valuesOf(type: string): number[] {
    return memo(this.values, type, () => {
      const kin = this.columns.all.filter((column) => column.type === type);
      return [...new Set(kin.flatMap(({ counts }) => [...counts.keys()]))];
    });
  }

  /** Whether the type numbers separate scenes: facts have it only as their first argument, before a relation. */
  isScene(type: string): boolean {
    return memo(this.scenes, type, () => this.isOnlyFirst(type));
  }

  private isOnlyFirst(type: string): boolean {
    const masks = this.tables.map((table) =>
      maskOf(this.usages.get(table)?.[0].columns ?? [], (column) => column.type === type),
    );
    const inHead = [...this.heads.values()].some(
      (head) => head[0]?.type === type && head.every((column, i) => i === 0 || column.type !== type),
    );
    return (
      inHead && masks.every((mask) => mask <= 1) && this.tables.some(({ arity }, i) => arity > 2 && masks[i] === 1)
    );
  }

  /** The columns that say what facts are about: the first, or the first after a scene. */
  private subjects(): Column[] {
    return this.tables.flatMap((table) => {
      const columns = this.usages.get(table)?.[0].columns ?? [];
      const own = columns.length > 0 && this.isScene(columns[0].type) ? columns.slice(1) : columns;
      return own.length > 1 ? [own[0]] : [];
    });
  }

  private typeCount(): number {
    return new Set(this.columns.all.map(({ root }) => root)).size;
  }
}
