/** As a world describes it: a kind of entity (`piece`), an attribute (`#shape`), `number` or `vector`. */
export type Sort = string;

/** The sorts of each predicate's or action's arguments, by `name/arity`. */
export type Sorts = ReadonlyMap<string, readonly Sort[]>;

/** What laws may speak of. */
export interface Signature {
  readonly actions: Sorts;
  /** The predicates that states store, whose changes the laws must explain. */
  readonly perceived: Sorts;
  /** Further predicates that a body may call: listable background knowledge, and concepts. */
  readonly derived: Sorts;
  /** Perceived predicates whose changes are for other laws to explain. */
  readonly given?: ReadonlySet<string>;
  /** Whether entities come into sight and go out of it. */
  readonly partial: boolean;
  /** What a body pays for calling a predicate, beyond the literal. At `Infinity`, it may not call it. */
  readonly premiums?: ReadonlyMap<string, number>;
}

/** Where background knowledge does not tell whether it lists entities or attribute values. */
export const ANY_SORT = '?';

/** All that a body may call. */
export function callable({ perceived, derived, premiums }: Signature): Sorts {
  return new Map([...perceived, ...derived].filter(([predicate]) => premiums?.get(predicate) !== Infinity));
}

/** Kinds of entity may overlap, as a crate is also a surface, so only the facts can tell them apart. */
export function areAkin(a: Sort, b: Sort): boolean {
  if (isQuantity(a) || isQuantity(b)) return false;
  return a === b || a === ANY_SORT || b === ANY_SORT || !(isAttribute(a) || isAttribute(b));
}

export function isQuantity(sort: Sort): boolean {
  return sort === 'number' || sort === 'vector';
}

export function isAttribute(sort: Sort): boolean {
  return sort.startsWith('#');
}

export function isEntity(sort: Sort): boolean {
  return !isQuantity(sort) && !isAttribute(sort);
}
