// Lays an action's steps out as cases and columns, in which `splitsFor` looks for thresholds.
import type { Row } from '../../planning/state.js';
import { holds } from '../../rules/search/bits.js';
import { Showing } from '../laws/changes.js';
import { isEntity, type Sort } from '../laws/signature.js';
import type { Condition } from './condition.js';
import { measure, sidesOf, type Feature } from './features.js';
import type { Moment } from './moment.js';
import { splitsFor, type Column, type Split } from './splits.js';
import type { Translation } from './translation.js';

/** Each is two more predicates for the law learner. Among noisy readings, only the strong ones can pay. */
const MOST_THRESHOLDS = { exact: 12, noisy: 4 };
/** A threshold that more of the steps are within noise of divides only noise. */
const MOST_CLOSE = 0.3;
/** The sets of entities over which a feature's least and most are taken. */
const MOST_GROUPS = 12;

/** The best come first. The translation must show the events. `blur` is how far noise may move a feature. */
export function thresholdsFor(
  translation: Translation,
  moments: readonly Moment[],
  features: readonly Feature[],
  blur: number,
): Condition[] {
  if (features.length === 0) return [];
  const sheet = new Sheet(translation, moments, features);
  const splits = sheet
    .questions()
    .flatMap(({ sort, outcomes }) => splitsFor(sheet.columns(sort), outcomes, blur === 0));
  const distinct = new Map<string, Split>();
  for (const split of splits.sort((a, b) => b.merit - a.merit)) {
    const key = `${features.indexOf(split.column.feature!)} ${split.low}`;
    if (!distinct.has(key) && distinct.size < MOST_THRESHOLDS[blur === 0 ? 'exact' : 'noisy']) distinct.set(key, split);
  }
  const isMostlyClear = ({ isCloseIn }: Condition): boolean =>
    moments.filter((moment) => isCloseIn?.(moment)).length <= MOST_CLOSE * moments.length;
  return [...distinct.values()].flatMap((split) => sidesOf(split.column.feature!, split, blur)).filter(isMostlyClear);
}

/** Whether a kind of change happened in each step or, with a sort, to each entity in each step. */
interface Question {
  readonly sort?: Sort;
  readonly outcomes: Int8Array;
}

class Sheet {
  private readonly known = new Map<Sort | undefined, Column[]>();

  constructor(
    private readonly translation: Translation,
    private readonly moments: readonly Moment[],
    private readonly features: readonly Feature[],
  ) {}

  questions(): Question[] {
    const { evidence, signature } = this.translation.inquiry;
    const changes = evidence.map((step) => new Showing(step, signature).changes());
    const kinds = new Map(changes.flat().map(({ added, atom }) => [`${added} ${atom.predicate}`, { added, ...atom }]));
    const questions = [...kinds.values()].flatMap(({ added, predicate }): Question[] => {
      const made = changes.map((all) =>
        all
          .filter((change) => change.added === added && change.atom.predicate === predicate)
          .map(({ atom }) => atom.row),
      );
      const sorts = signature.perceived.get(predicate)!;
      // An event that was harmless is in the state already.
      const isMoot = (step: number, isAbout: (row: Row) => boolean): boolean =>
        added &&
        signature.premiums?.get(predicate) === Infinity &&
        evidence[step].before.facts(predicate).rows.some(isAbout);
      const outcome = (step: number, isAbout: (row: Row) => boolean): number =>
        made[step].some(isAbout) ? 1 : isMoot(step, isAbout) ? -1 : 0;
      const subjects = new Set(made.flat().map(([subject]) => subject));
      const place = evidence[0].action.row.findIndex((_, i) =>
        made.every((rows, step) => rows.every(([subject]) => subject === evidence[step].action.row[i])),
      );
      const concerns =
        (step: number) =>
        ([subject]: Row): boolean =>
          sorts.length === 0 || (place < 0 ? subjects.has(subject) : subject === evidence[step].action.row[place]);
      const ofBystanders = sorts.flatMap((sort, column): Question[] => {
        const isNamed = made.every((rows, step) =>
          rows.every((row) => evidence[step].action.row.includes(row[column])),
        );
        if (isNamed || !this.features.some((feature) => feature.sort === sort)) return [];
        const outcomes = Int8Array.from(this.cases(sort), ({ step, slots }) =>
          outcome(step, (row) => row[column] === slots[0]),
        );
        return [{ sort, outcomes }];
      });
      return [{ outcomes: Int8Array.from(evidence, (_, step) => outcome(step, concerns(step))) }, ...ofBystanders];
    });
    const isOpen = ({ outcomes }: Question): boolean => outcomes.includes(0) && outcomes.includes(1);
    return [
      ...new Map(questions.filter(isOpen).map((each) => [`${each.sort} ${each.outcomes.join('')}`, each])).values(),
    ];
  }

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

  private readonly grouped = new Map<Sort, boolean[][][]>();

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
