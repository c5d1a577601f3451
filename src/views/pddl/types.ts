// A world's sorts as PDDL types. Planners take `either` in few places, so the nearest common type stands for one.
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, type Literal } from '../../logic/term.js';
import { ANY_SORT, type Sort, type Sorts } from '../../theory/laws/signature.js';
import { ancestry, EITHER, ROOT_TYPE } from '../../worlds/pddl/domain.js';
import { typeOf, type Declarations } from '../../worlds/pddl/pddl-world.js';
import { parameter, type Rule } from './effects.js';

export class Hierarchy {
  /** Each type's parents. It grows as types are named. */
  readonly types = new Map<string, readonly string[]>();
  private readonly unions: ReadonlySet<string>;
  /** Whether the types are predicates in the domain that is written. */
  readonly isUntyped: boolean;
  private readonly isDeclared: boolean;

  constructor({ types: declared = {}, kinds = [] }: Partial<Declarations> = {}) {
    this.isUntyped = kinds.length > 0;
    this.isDeclared = Object.keys(declared).length > 0;
    this.unions = new Set(Object.keys(declared).filter((type) => type.includes(EITHER)));
    const isPlain = (type: string): boolean => !this.unions.has(type);
    for (const [type, parents] of Object.entries(declared))
      if (isPlain(type) && !this.isUntyped) this.types.set(type, parents.filter(isPlain));
  }

  /** The types of an `either`, or else the one. */
  partsOf(sort: Sort): string[] {
    const type = sort === ANY_SORT ? ROOT_TYPE : typeOf(sort);
    return this.unions.has(type) ? type.split(EITHER) : [type];
  }

  /** The narrowest type that holds all of each sort. */
  above(...sorts: Sort[]): string {
    if (this.isUntyped) return ROOT_TYPE;
    const [first, ...others] = sorts.flatMap((sort) => this.partsOf(sort)).map((type) => ancestry(this, [type]));
    return this.narrowest([...first].filter((type) => others.every((each) => each.has(type))));
  }

  /** A type below all of these, for a constant that has several. */
  below(types: readonly string[]): string {
    const narrowest = this.narrowest(types);
    if (types.every((type) => this.isWithin(narrowest, type))) return narrowest;
    const shared = types.map((type) => type.replace(/^#/, '')).join(' and ');
    this.types.set(shared, types);
    return shared;
  }

  narrowest(types: readonly string[]): string {
    return types.reduce((best, type) => (this.isWithin(type, best) ? type : best), ROOT_TYPE);
  }

  /** Whether no object of the type can be of the sort. Only a domain's own types tell. */
  excludes(sort: Sort, type: string): boolean {
    const other = this.above(sort);
    const isBoth = (each: string): boolean => this.isWithin(each, type) && this.isWithin(each, other);
    return this.isDeclared && ![type, other, ...this.types.keys()].some(isBoth);
  }

  isWithin(type: string, other: string): boolean {
    return ancestry(this, [type]).has(other);
  }
}

/** A concept has the sorts of its first use, and Prolog checks none. So each grows until it holds all that may come to it. */
export function widenConcepts(
  predicates: Map<string, readonly Sort[]>,
  clauses: readonly Rule[],
  effects: readonly Rule[],
  actions: Sorts,
  hierarchy: Hierarchy,
): void {
  type Place = { readonly name: string; readonly type: string };
  const concepts = new Set(clauses.map(({ owner }) => owner));
  const headOf = (sorts: readonly Sort[]): Place[] =>
    sorts.map((sort, i) => ({ name: parameter(i), type: hierarchy.above(sort) }));
  const placesIn = (goals: readonly Literal[]): Place[] =>
    goals.flatMap((goal) =>
      (predicates.get(indicatorOf(goal)) ?? []).flatMap((sort, i) => {
        const arg = argsOf(goal)[i];
        return isVariable(arg) ? [{ name: arg.name, type: hierarchy.above(sort) }] : [];
      }),
    );
  let hasGrown = true;
  const admit = (concept: string, names: readonly (string | false)[], places: readonly Place[]): void => {
    const sorts = predicates.get(concept)!.map((sort, i) => {
      const types = places.filter(({ name }) => name === names[i]).map(({ type }) => type);
      if (types.length === 0 || types.some((type) => hierarchy.isWithin(type, hierarchy.above(sort)))) return sort;
      hasGrown = true;
      return hierarchy.above(sort, hierarchy.narrowest(types));
    });
    predicates.set(concept, sorts);
  };
  const visit = (goals: readonly Literal[], outer: readonly Place[]): void => {
    for (const goal of goals) {
      const places = [...outer, ...placesIn(goals.filter((other) => other !== goal))];
      const names = argsOf(goal).map((arg) => isVariable(arg) && arg.name);
      if (negatedIn(goal)) visit(negatedIn(goal)!, places);
      else if (concepts.has(indicatorOf(goal))) admit(indicatorOf(goal), names, places);
    }
  };
  while (hasGrown) {
    hasGrown = false;
    for (const { owner, goals } of effects) visit(goals, headOf(actions.get(owner)!));
    for (const { owner, goals } of clauses) {
      const head = headOf(predicates.get(owner)!);
      admit(
        owner,
        head.map(({ name }) => name),
        placesIn(goals),
      );
      visit(goals, head);
    }
  }
}
