// Lays an action's steps out as cases and columns, in which `splitsFor` looks for thresholds.
import { holds } from '../../logic/bit-set.js';
import type { Row } from '../../planning/state.js';
import { isEntity, type Sort } from '../laws/signature.js';
import type { Condition } from './condition.js';
import { measure, sidesOf, type Feature } from './features.js';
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

/** The best come first. The translation must show the events. `wobble` is how far noise may move a feature. */
export function thresholdsFor(
  translation: Translation,
  moments: readonly Moment[],
  features: readonly Feature[],
  wobble: number,
): Condition[] {
  if (features.length === 0) return [];
  const sheet = new Sheet(translation, moments, features);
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

class Sheet {
  private readonly known = new Map<Sort | undefined, Column[]>();
  private readonly grouped = new Map<Sort, boolean[][][]>();

  constructor(
    private readonly translation: Translation,
    private readonly moments: readonly Moment[],
    private readonly features: readonly Feature[],
  ) {}

  columns(sort?: Sort): Column[] {
    if (!this.known.has(sort)) this.known.set(sort, sort ? this.entityColumns(sort) : this.stepColumns());
    return this.known.get(sort)!;
  }

  private stepColumns(): Column[] {
    const { moments } = this;
    const measured = this.features.flatMap((feature): Column[] => {
      if (!feature.sort)
        return [{ feature, values: Float64Array.from(moments, (moment) => measure(feature, moment, [])) }];
      const values = moments.map((moment) =>
        moment.all(feature.sort!).map((entity) => measure(feature, moment, [entity])),
      );
      return this.groups(feature.sort).flatMap((group) => {
        const among = values.map((all, step) => all.filter((value, i) => group[step][i] && !Number.isNaN(value)));
        // Where the group is empty, none is below any threshold, and none above.
        const [least, most] = [Math.min, Math.max].map((extreme) => Float64Array.from(among, (all) => extreme(...all)));
        const extremes = among.every(({ length }) => length < 2) ? [least] : [least, most];
        return extremes.map((column) => ({
          feature,
          values: column.map((value) => (Number.isFinite(value) ? value : NaN)),
        }));
      });
    });
    return [...this.tests(this.cases()), ...measured];
  }

  private entityColumns(sort: Sort): Column[] {
    const cases = this.cases(sort);
    const memberships = this.groups(sort).map((group) => ({ values: Float64Array.from(group.flat(), Number) }));
    const measured = this.features
      .filter((feature) => !feature.sort || feature.sort === sort)
      .map((feature) => ({
        feature,
        values: Float64Array.from(cases, ({ step, slots }) => measure(feature, this.moments[step], slots)),
      }));
    return [...this.tests(cases), ...memberships, ...measured];
  }

  private cases(sort?: Sort): { step: number; slots: Row }[] {
    return this.moments.flatMap((moment, step) =>
      sort ? moment.all(sort).map((entity) => ({ step, slots: [entity] })) : [{ step, slots: [] }],
    );
  }

  private tests(cases: readonly { step: number }[]): Column[] {
    const tests = new Map(
      this.translation.table.tests.filter(({ negated }) => !negated).map((test) => [test.holds.join(), test.holds]),
    );
    return [...tests.values()].map((bits) => ({
      values: Float64Array.from(cases, ({ step }) => Number(holds(bits, step))),
    }));
  }

  /** All entities of the sort, those that a reference names, and the rest: for each step, who belongs. */
  private groups(sort: Sort): boolean[][][] {
    if (this.grouped.has(sort)) return this.grouped.get(sort)!;
    const where = (isIn: (entity: number, step: number) => boolean): boolean[][] =>
      this.moments.map((moment, step) => moment.all(sort).map((entity) => isIn(entity, step)));
    const references = this.translation.table.references
      .filter((each) => isEntity(each.sort))
      .sort((a, b) => a.rank - b.rank);
    const groups = references.flatMap(({ values, single }) =>
      (single ? [true] : [true, false]).map((inside) =>
        where((entity, step) => values[step].includes(entity) === inside),
      ),
    );
    const distinct = new Map([where(() => true), ...groups].map((group) => [group.join(), group]));
    this.grouped.set(sort, [...distinct.values()].filter((group) => group.flat().includes(true)).slice(0, MOST_GROUPS));
    return this.grouped.get(sort)!;
  }
}
