// Ways from one entity to another, and tests of the entities on the way, as goals over `From`, `To` and `Key`.
import { negationOf } from '../../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  type Literal,
  literal,
  nameOf,
  substitute,
  type Term,
  variable,
} from '../../../logic/term.js';
import { stemOf } from '../../concepts/fragment.js';
import type { Inquiry } from '../../laws/inquiry.js';
import { callable, isAttribute, isEntity, type Sort } from '../../laws/signature.js';
import { callOf } from '../../laws/phrasing.js';
import { givenPredicates, valuesIn } from '../vocabulary.js';

export const [FROM, TO, KEY] = ['From', 'To', 'Key'].map(variable);
const VIA = variable('Via');

export interface Link {
  readonly from: Sort;
  readonly to: Sort;
  readonly goals: readonly Literal[];
  /** The action's argument that `Key` stands for, such as a direction. */
  readonly key?: number;
}

/** The goals with other terms for `From` and `To`. */
export function between(goals: readonly Literal[], from: Term, to: Term): Literal[] {
  return goals.map((goal) =>
    substitute(goal, (name) => (name === FROM.name ? from : name === TO.name ? to : undefined)),
  );
}

/** Single goals between two entities. A third argument is left open, or is one value, or is an argument of the action. */
export function linksOf(inquiry: Inquiry, tag: string): Link[] {
  const named = inquiry.signature.actions.get(inquiry.action)!;
  return givenPredicates(inquiry).flatMap(([predicate, sorts]) => {
    const entities = [...sorts.keys()].filter((column) => isEntity(sorts[column]));
    const pairs = entities.flatMap((from) => entities.filter((to) => to !== from).map((to) => [from, to]));
    return pairs.flatMap(([from, to]) => {
      const link = (third: Record<number, Term>, key?: number): Link => ({
        from: sorts[from],
        to: sorts[to],
        goals: [callOf(predicate, { [from]: FROM, [to]: TO, ...third }, tag)],
        key,
      });
      const narrowed = sorts.flatMap((sort, column) => {
        if (column === from || column === to) return [];
        const values = isAttribute(sort) ? valuesIn(inquiry, predicate, column) : [];
        const keyed = named.includes(sort) ? [link({ [column]: KEY }, named.lastIndexOf(sort))] : [];
        return [...keyed, ...values.map((value) => link({ [column]: value }))];
      });
      return [link({}), ...narrowed];
    });
  });
}

/** Links from a sort to itself: directly, or through an entity of another sort. */
export function stepsOf(inquiry: Inquiry): Link[] {
  const [firsts, seconds] = [linksOf(inquiry, 'a'), linksOf(inquiry, 'b')];
  const detours = firsts.flatMap((first) =>
    seconds
      .filter(({ from, to }) => from === first.to && to === first.from && from !== to)
      .map((second) => ({
        from: first.from,
        to: first.from,
        goals: [...between(first.goals, FROM, VIA), ...between(second.goals, VIA, TO)],
        key: first.key ?? second.key,
      })),
  );
  const direct = firsts.filter(({ from, to }) => from === to);
  return [...direct, ...direct.flatMap((link) => gated(link, inquiry)), ...detours];
}

/** The link where the thing that makes it, such as a switch or a door, passes a test. */
function gated({ goals: [goal], ...link }: Link, inquiry: Inquiry): Link[] {
  const sorts = callable(inquiry.signature).get(indicatorOf(goal))!;
  return argsOf(goal).flatMap((arg, column) => {
    if (!isEntity(sorts[column]) || [FROM, TO, KEY].includes(arg as typeof FROM)) return [];
    const through = literal(nameOf(goal), argsOf(goal).with(column, VIA));
    return testsOf(inquiry, sorts[column], VIA, 'g')
      .filter((test) => nameOf(test) !== nameOf(goal))
      .flatMap((test) => [test, negationOf([test])])
      .map((test) => ({ ...link, goals: [through, test] }));
  });
}

/** Goals about one entity of the sort. */
export function testsOf(inquiry: Inquiry, sort: Sort, entity: Term, tag: string): Literal[] {
  return givenPredicates(inquiry).flatMap(([predicate, sorts], index) =>
    sorts.flatMap((own, column) => {
      if (own !== sort) return [];
      const test = (value: Record<number, Term>): Literal =>
        callOf(predicate, { [column]: entity, ...value }, `${tag}${index}_${column}_`);
      const valued = sorts.flatMap((other, place) =>
        isAttribute(other) ? valuesIn(inquiry, predicate, place).map((value) => test({ [place]: value })) : [],
      );
      return [test({}), ...valued];
    }),
  );
}

/** What a step may ask: something of either end, or that both ends agree in an attribute. */
export function guardsOf(inquiry: Inquiry, sort: Sort): Literal[][] {
  const tests = [...testsOf(inquiry, sort, TO, 't'), ...testsOf(inquiry, sort, FROM, 'f')];
  const alike = givenPredicates(inquiry).flatMap(([predicate, sorts], index) =>
    sorts.flatMap((other, place) => {
      if (!isAttribute(other) || !sorts.includes(sort)) return [];
      const value = variable(`Same${stemOf(other)}`);
      const has = (end: typeof FROM): Literal =>
        callOf(predicate, { [sorts.indexOf(sort)]: end, [place]: value }, `${end.name}${index}_${place}_`);
      return [[has(FROM), has(TO)]];
    }),
  );
  return [...tests.map((test) => [test]), ...tests.map((test) => [negationOf([test])]), ...alike];
}
