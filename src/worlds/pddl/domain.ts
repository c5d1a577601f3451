/** A fact or its denial. An argument that begins with `?` is a variable, and the predicate `=` is equality. */
export interface Formula {
  readonly predicate: string;
  readonly args: readonly string[];
  readonly positive: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type: string;
}

/** For all values of the variables, where the conditions hold. */
export interface Outcome {
  readonly variables: readonly Parameter[];
  readonly conditions: readonly Formula[];
  readonly result: Formula;
}

export interface Operator {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly preconditions: readonly Formula[];
  readonly outcomes: readonly Outcome[];
}

export interface Domain {
  readonly name: string;
  /** Each type with its parents. An `(either a b)` is the type `a or b`, a further parent of both. */
  readonly types: ReadonlyMap<string, readonly string[]>;
  /** Each with its types. */
  readonly constants: ReadonlyMap<string, readonly string[]>;
  /** Each with the types of its arguments. */
  readonly predicates: ReadonlyMap<string, readonly string[]>;
  /** Likewise. They only state costs. */
  readonly functions: ReadonlyMap<string, readonly string[]>;
  readonly operators: readonly Operator[];
}

export interface Problem {
  readonly name: string;
  /** Each with its types. The domain's constants are among them. */
  readonly objects: ReadonlyMap<string, readonly string[]>;
  readonly init: readonly Formula[];
  readonly goal: readonly Formula[];
}

export const ROOT_TYPE = 'object';
export const EITHER = ' or ';

/** These types and all above them. */
export function ancestry({ types }: Pick<Domain, 'types'>, own: readonly string[]): Set<string> {
  const all = new Set([...own, ROOT_TYPE]);
  for (const type of all) for (const parent of types.get(type) ?? []) all.add(parent);
  return all;
}

/** The objects of each type, with those of the types below it. */
export function objectsByType(domain: Domain, objects: Problem['objects']): Map<string, string[]> {
  const byType = new Map([...domain.types.keys()].map((type): [string, string[]] => [type, []]));
  for (const [name, types] of objects) for (const type of ancestry(domain, types)) byType.get(type)!.push(name);
  return byType;
}
