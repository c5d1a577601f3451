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
  /** Whether entities come into sight and go out of it. */
  readonly partial: boolean;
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
