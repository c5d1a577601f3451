// Tests on numbers, made for one question at a time: of the case's own numbers, and of those of any thing in a group.
import { bitsWhere, difference, holds, include, membersOf } from '../../logic/bit-set.js';
import { cheapestFew, distinctBy, memo, once } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { countOf, type Question, shortestTests } from '../laws/conditions.js';
import { bitsOf, restsOnRoot, type Probe, type Reference, type Test } from '../laws/reference.js';
import type { Columns } from './columns.js';
import { type Expression, partsOf } from './expression.js';
import {
  featureBits,
  featuresFor,
  idOf,
  readIn,
  scaledFeatures,
  sidesOf,
  valuesOf,
  type Feature,
  type Gap,
} from './features.js';
import { slopedFeatures } from './slopes.js';
import { Column, enclosingSplit, splitsFor } from './splits.js';

/** For one question. Among noisy readings, only the strong ones can pay. */
const MOST_THRESHOLDS = { exact: 12, noisy: 4 };
/** A threshold that more of the cases are within noise of divides only noise. */
const MOST_CLOSE = 0.3;
/** The groups of things over which a feature's least and most are taken. */
const MOST_GROUPS = 12;
/** The table's own tests that rival the thresholds. The shortest are enough to set the cases apart. */
const MOST_TESTS = 60;
const TEST_BITS = 8;
/** The best gaps, which are then measured by sizes too. */
const MOST_SCALED = 3;
/** In tests weighed. */
const WORK_PER_COLUMN = 20;
const CASE_WORK = { making: 0.6, splitting: 0.2 };

/** A table with a case for each thing that a reference names in each of this table's. */
export interface Members {
  readonly range: Reference;
  readonly columns: Columns;
  /** For each of its cases, this table's. */
  readonly owners: readonly number[];
}

export class Thresholds {
  private readonly own = new Map<string, Column>();
  private readonly extremes = new Map<Members, Column[]>();
  private readonly made = new Map<Column, Map<number, Test[]>>();
  /** For a column of gaps, the same in units of each size. */
  private readonly scaled = new Map<Column, () => Column[]>();
  private features?: Column[];
  private rivals = { tests: -1, columns: [] as Column[] };

  constructor(private readonly columns: Columns) {}

  /** Adds to the table the tests that help to tell these cases apart, and gives them, the best first. With `members` the search is wide. */
  propose(
    { positives, negatives, budget }: Pick<Question, 'positives' | 'negatives' | 'budget'>,
    coming: readonly Expression[],
    members?: readonly Members[],
  ): Test[] {
    const { table, inquiry, readings } = this.columns;
    const node = { hits: membersOf(positives), misses: membersOf(negatives) };
    const sloped = members ? slopedFeatures(readings.flatMap(partsOf), node, table.size) : [];
    const columns = [
      ...this.rivalColumns(),
      ...(this.features ??= distinctColumns(
        featuresFor(this.columns, coming).map((feature) => this.columnOf(feature)),
      )),
      ...sloped.map((feature) => this.columnOf(feature)),
      ...(members ?? []).flatMap((each) => memo(this.extremes, each, () => distinctColumns(this.extremesIn(each)))),
    ];
    budget?.spend(columns.length * WORK_PER_COLUMN);
    inquiry.effort?.spend(columns.length * (node.hits.length + node.misses.length) * CASE_WORK.splitting);
    const isExact = inquiry.noise.wobble() === 0;
    const plain = splitsFor(columns, node, isExact).sort((a, b) => b.merit - a.merit);
    const best = [...new Set(plain.map(({ column }) => column))];
    const scaled = best.slice(0, MOST_SCALED).flatMap((column) => this.scaled.get(column)?.() ?? []);
    const further = scaled.length > 0 ? splitsFor([...this.rivalColumns(), ...best, ...scaled], node, isExact) : [];
    const splits = [...plain, ...further].sort((a, b) => b.merit - a.merit);
    const kept = new Set<Test[]>();
    for (const { column, low, high } of splits.toSpliced(1, 0, ...enclosingSplit(this.features, node, isExact))) {
      if (kept.size === MOST_THRESHOLDS[isExact ? 'exact' : 'noisy']) break;
      const known = memo(this.made, column, () => new Map<number, Test[]>());
      const sides = memo(known, low, () => {
        const tests = column.sidesOf!({ low, high });
        const isMostlyClear = countOf(tests[0].close!) <= MOST_CLOSE * table.size;
        if (isMostlyClear) table.tests.push(...tests);
        return isMostlyClear ? tests : [];
      });
      if (sides.length > 0) kept.add(sides);
    }
    return [...kept].flat();
  }

  /** For when the table has gained readings. */
  forgetFeatures(): void {
    this.features = undefined;
  }

  private columnOf(feature: Feature): Column {
    return memo(this.own, idOf(feature), () => {
      const values = valuesOf(feature, this.columns.table.size);
      this.columns.inquiry.effort?.spend(values.length * CASE_WORK.making);
      const sides = (gap: Gap): Test[] => sidesOf(feature, gap, this.columns);
      const column = new Column(values, featureBits(feature), sides, !!feature.right);
      this.scaled.set(
        column,
        once(() => scaledFeatures(feature, this.columns).map((each) => this.columnOf(each))),
      );
      return column;
    });
  }

  private rivalColumns(): Column[] {
    const { tests, size } = this.columns.table;
    const plain = tests.filter(({ negated, close }) => !negated && !close);
    if (plain.length === this.rivals.tests) return this.rivals.columns;
    const columns = shortestTests(plain, MOST_TESTS).map((test) => {
      const values = new Float64Array(size).map((_, i) => Number(holds(test.holds, i)));
      return new Column(values, TEST_BITS);
    });
    return (this.rivals = { tests: plain.length, columns }).columns;
  }

  /** For each group, a feature's least and most in each case. An empty group has none on either side of any threshold. */
  private extremesIn(members: Members): Column[] {
    const { table } = members.columns;
    const isAboutMember = (reference?: Reference): boolean => !!reference && restsOnRoot(reference, table.lastRoot);
    const marks = table.tests.filter(({ probe, close }) => !close && probe.args.some(isAboutMember));
    const groups = [undefined, ...shortestTests(marks, MOST_GROUPS)].map((mark) => ({
      marks: mark ? [mark] : [],
      cases: membersOf(mark?.holds ?? table.everything),
    }));
    const columnOf = (feature: Feature, values: Float64Array, group: (typeof groups)[number], sign: number): Column => {
      const extremes = new Float64Array(this.columns.table.size).fill(sign * Infinity);
      for (const i of group.cases)
        if (sign * values[i] < sign * extremes[members.owners[i]]) extremes[members.owners[i]] = values[i];
      this.columns.inquiry.effort?.spend(extremes.length * CASE_WORK.making);
      const bits = featureBits(feature) + bitsOf(group.marks.flatMap(({ probe }) => probe.needs));
      const sides = (gap: Gap): Test[] =>
        this.quantified(members, [...group.marks, sidesOf(feature, gap, members.columns)[sign > 0 ? 0 : 1]]);
      const column = new Column(extremes, bits, sides, !!feature.right);
      const scaled = (): Column[] =>
        scaledFeatures(feature, members.columns).map((each) => columnOf(each, valuesOf(each, table.size), group, sign));
      this.scaled.set(column, once(scaled));
      return column;
    };
    return featuresFor(members.columns, [])
      .filter((feature) => readIn(feature).some(isAboutMember))
      .flatMap((feature) => {
        const values = valuesOf(feature, table.size);
        return groups.flatMap((group) =>
          (feature.absolute ? [1] : [1, -1]).map((sign) => columnOf(feature, values, group, sign)),
        );
      });
  }

  /** That some member passes the tests, and that none does. The last is a threshold. */
  private quantified({ range, owners }: Members, tests: readonly Test[]): Test[] {
    const { everything } = this.columns.table;
    const [some, close] = [0, 1].map(() => bitsWhere(this.columns.table.size, () => false));
    owners.forEach((owner, i) => {
      if (!tests.slice(0, -1).every((test) => holds(test.holds, i))) return;
      if (holds(tests.at(-1)!.holds, i)) include(some, owner);
      if (holds(tests.at(-1)!.close!, i)) include(close, owner);
    });
    const needs: Probe[] = [];
    const bits = bitsOf([...new Set(tests.flatMap(({ probe }) => probe.needs))]);
    const probe: Probe = {
      predicate: '$some/0',
      args: [],
      bits,
      needs,
      single: true,
      write: (to) => to.askOfSome(range, tests),
    };
    needs.push(probe);
    return [
      { probe, negated: false, holds: some, close },
      { probe, negated: true, holds: difference(everything, some), close },
    ];
  }
}

/** Of columns that order the cases alike, the cheapest. */
function distinctColumns(columns: readonly Column[]): Column[] {
  const varied = columns.filter(({ levels }) => levels.filter(Number.isFinite).length > 1);
  const ordered = cheapestFew(varied, varied.length, ({ bits, isDifference }) => bits - Number(isDifference));
  return distinctBy(ordered, ({ ranks }) => hashOf(ranks));
}
