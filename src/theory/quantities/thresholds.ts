// Lays an action's steps out as cases and columns, in which `splitsFor` looks for thresholds.
import { holds } from '../../logic/bit-set.js';
import { cheapestFew, distinctBy, memo } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { bitsOf } from '../laws/reference.js';
import { isEntity, type Sort } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import type { Condition } from './condition.js';
import { measuresIn, sidesOf, type Feature } from './features.js';
import type { Moment } from './moment.js';
import { questionsAbout } from './questions.js';
import { splitsFor, type Column } from './splits.js';
import type { Translation } from './translation.js';

/** Each is two more predicates for the law learner. Among noisy readings, only the strong ones can pay. */
const MOST_THRESHOLDS = { exact: 12, noisy: 4 };
/** A threshold that more of the steps are within noise of divides only noise. */
const MOST_CLOSE = 0.3;
/** The sets of entities over which a feature's least and most are taken. */
const MOST_GROUPS = 18;
/** The law learner's own tests that rival the thresholds. The shortest are enough to set the steps apart. */
const MOST_TESTS = 60;

/** The best come first. The translation must show the events. `wobble` is how far noise may move a feature. */
export function thresholdsFor(
  translation: Translation,
  moments: readonly Moment[],
  features: readonly Feature[],
  wobble: number,
): Condition[] {
  if (features.length === 0) return [];
  const sheet = new Sheet(translation.table, moments, features);
  const splits = questionsAbout(translation.inquiry, moments, new Set(features.map(({ sort }) => sort))).flatMap(
    ({ sort, outcomes }) => splitsFor(sheet.columns(sort), outcomes, wobble === 0),
  );
  const isMostlyClear = ({ isCloseIn }: Condition): boolean =>
    moments.filter((moment) => isCloseIn?.(moment)).length <= MOST_CLOSE * moments.length;
  const kept = new Map<string, Condition[]>();
  for (const split of splits.sort((a, b) => b.merit - a.merit)) {
    if (kept.size === MOST_THRESHOLDS[wobble === 0 ? 'exact' : 'noisy']) break;
    const sides = sidesOf(split.column.feature!, split, wobble);
    if (isMostlyClear(sides[0])) kept.set(`${features.indexOf(split.column.feature!)} ${split.low}`, sides);
  }
  return [...kept.values()].flat();
}

/** The entities of one sort, step after step: entity `i` is in step `steps[i]`. */
interface Population {
  readonly steps: readonly number[];
  /** Sets of them, each with 1 for a member. */
  readonly groups: readonly Float64Array[];
}

class Sheet {
  private readonly known = new Map<Sort | undefined, Column[]>();
  private readonly populations = new Map<Sort, Population>();
  private readonly measured = new Map<Feature, Float64Array>();

  constructor(
    private readonly table: Table,
    private readonly moments: readonly Moment[],
    private readonly features: readonly Feature[],
  ) {}

  columns(sort?: Sort): Column[] {
    return memo(this.known, sort, () => (sort ? this.entityColumns(sort) : this.stepColumns()));
  }

  private stepColumns(): Column[] {
    const measured = this.features.flatMap((feature) =>
      (feature.sort ? this.extremesOf(feature, feature.sort) : [this.valuesOf(feature)]).map((values) => ({
        feature,
        values,
      })),
    );
    return [...this.tests([...this.moments.keys()]), ...measured];
  }

  private entityColumns(sort: Sort): Column[] {
    const { steps, groups } = this.population(sort);
    const measured = this.features
      .filter((feature) => !feature.sort || feature.sort === sort)
      .map((feature) => {
        const own = this.valuesOf(feature);
        return { feature, values: feature.sort ? own : columnOf(steps, (step) => own[step]) };
      });
    return [...this.tests(steps), ...groups.map((values) => ({ values })), ...measured];
  }

  /** For each step or, if the feature has a sort, for each entity. */
  private valuesOf(feature: Feature): Float64Array {
    return memo(this.measured, feature, () => {
      const values: number[] = [];
      for (const moment of this.moments) values.push(...measuresIn(moment, feature));
      return new Float64Array(values);
    });
  }

  /** For each group, the feature's least and most in each step. An empty group is on neither side of any threshold. */
  private extremesOf(feature: Feature, sort: Sort): Float64Array[] {
    const [values, { steps, groups }] = [this.valuesOf(feature), this.population(sort)];
    return groups.flatMap((group) => {
      const least = new Float64Array(this.moments.length).fill(NaN);
      const most = least.slice();
      let isMany = false;
      for (let i = 0; i < values.length; i++) {
        if (!group[i] || !Number.isFinite(values[i])) continue;
        const step = steps[i];
        isMany ||= !Number.isNaN(least[step]);
        if (!(least[step] < values[i])) least[step] = values[i];
        if (!(most[step] > values[i])) most[step] = values[i];
      }
      return isMany ? [least, most] : [least];
    });
  }

  private tests(steps: readonly number[]): Column[] {
    const stated = this.table.tests.filter(({ negated }) => !negated);
    const shortest = cheapestFew(stated, stated.length, ({ probe }) => bitsOf(probe.needs));
    return distinctBy(shortest, (test) => hashOf(test.holds))
      .slice(0, MOST_TESTS)
      .map((test) => ({ values: columnOf(steps, (step) => Number(holds(test.holds, step))) }));
  }

  /** The groups are all entities of the sort, those that a reference names, and the rest. */
  private population(sort: Sort): Population {
    if (this.populations.has(sort)) return this.populations.get(sort)!;
    const entities = this.moments.flatMap((moment) => moment.all(sort));
    const steps = this.moments.flatMap((moment, step) => moment.all(sort).map(() => step));
    const groups = [columnOf(steps, () => 1)];
    const references = this.table.references.filter((each) => isEntity(each.sort)).sort((a, b) => a.rank - b.rank);
    for (const { values, single } of references) {
      if (groups.length >= MOST_GROUPS) break;
      const inside = columnOf(steps, (step, i) => Number(values[step].includes(entities[i])));
      for (const group of single ? [inside] : [inside, inside.map((member) => 1 - member)]) {
        const isNew = groups.every((other) => other.some((member, i) => member !== group[i]));
        if (isNew && group.includes(1)) groups.push(group);
      }
    }
    return this.populations.set(sort, { steps, groups: groups.slice(0, MOST_GROUPS) }).get(sort)!;
  }
}

function columnOf(steps: readonly number[], valueAt: (step: number, index: number) => number): Float64Array {
  const column = new Float64Array(steps.length);
  for (let i = 0; i < steps.length; i++) column[i] = valueAt(steps[i], i);
  return column;
}
