/** A fact or its denial. An argument that begins with `?` is a variable, and the predicate `=` is equality. */
export interface Formula {
  readonly kind: 'fact';
  readonly predicate: string;
  readonly args: readonly string[];
  readonly positive: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type: string;
}

export interface Fluent {
  readonly name: string;
  readonly args: readonly string[];
}

export type Amount = number | Fluent | { readonly operation: '+' | '-' | '*' | '/'; readonly parts: readonly Amount[] };

export interface Comparison {
  readonly kind: 'comparison';
  readonly relation: '<' | '<=' | '=' | '>=' | '>';
  readonly sides: readonly [Amount, Amount];
  readonly positive: boolean;
}

/** Only facts and comparisons are denied, and no two variables have one name. */
export type Condition =
  | Formula
  | Comparison
  | { readonly kind: 'and' | 'or'; readonly parts: readonly Condition[] }
  | { readonly kind: 'exists' | 'forall'; readonly variables: readonly Parameter[]; readonly body: Condition };

export interface Update {
  readonly kind: 'update';
  readonly operation: 'assign' | 'increase' | 'decrease' | 'scale-up' | 'scale-down';
  readonly fluent: Fluent;
  readonly amount: Amount;
}

/** At most one of the ways happens. */
export interface Chance {
  readonly kind: 'chance';
  readonly ways: readonly { readonly probability: number; readonly outcomes: readonly Outcome[] }[];
}

/** For all values of the variables, where the conditions hold. */
export interface Outcome {
  readonly variables: readonly Parameter[];
  readonly conditions: readonly Condition[];
  readonly results: readonly (Formula | Update | Chance)[];
}

export interface Operator {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly preconditions: readonly Condition[];
  readonly outcomes: readonly Outcome[];
}

/** A rule for a derived predicate. */
export interface Axiom {
  readonly predicate: string;
  readonly parameters: readonly Parameter[];
  readonly conditions: readonly Condition[];
  /** Its `:derived` section. */
  readonly written: Words;
}

/** A word, or a list of them at any depth. */
export type Words = string | readonly Words[];

export interface Domain {
  readonly name: string;
  /** Each type with its parents. An `(either a b)` is the type `a or b`, a further parent of both. */
  readonly types: ReadonlyMap<string, readonly string[]>;
  /** Each with its types. */
  readonly constants: ReadonlyMap<string, readonly string[]>;
  /** Each with the types of its arguments. */
  readonly predicates: ReadonlyMap<string, readonly string[]>;
  /** Likewise. */
  readonly functions: ReadonlyMap<string, readonly string[]>;
  /** In strata: each denies only what earlier ones derive. */
  readonly axioms: readonly (readonly Axiom[])[];
  readonly operators: readonly Operator[];
}

export interface Problem {
  readonly name: string;
  /** Each with its types. The domain's constants are among them. */
  readonly objects: ReadonlyMap<string, readonly string[]>;
  readonly init: readonly Formula[];
  readonly values: readonly (readonly [Fluent, number])[];
  readonly goal: readonly Condition[];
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

/** The conditions and all that they are made of. */
export function partsIn(conditions: readonly Condition[]): Condition[] {
  return conditions.flatMap((each) => [
    each,
    ...partsIn('parts' in each ? each.parts : 'body' in each ? [each.body] : []),
  ]);
}

export function factsIn(conditions: readonly Condition[]): Formula[] {
  return partsIn(conditions).filter((each) => each.kind === 'fact');
}

export function fluentsIn(amount: Amount): Fluent[] {
  return typeof amount === 'number' ? [] : 'name' in amount ? [amount] : amount.parts.flatMap(fluentsIn);
}

/** These and the outcomes of their chances. */
export function outcomesIn(outcomes: readonly Outcome[]): Outcome[] {
  return outcomes.flatMap((outcome) => [
    outcome,
    ...outcome.results.flatMap((each) => ('ways' in each ? each.ways.flatMap((way) => outcomesIn(way.outcomes)) : [])),
  ]);
}

/** All that the operators ask, and all that they do. */
export function contentsOf(operators: readonly Operator[]): { conditions: Condition[]; results: Outcome['results'] } {
  const outcomes = operators.flatMap((each) => outcomesIn(each.outcomes));
  return {
    conditions: partsIn([
      ...operators.flatMap(({ preconditions }) => preconditions),
      ...outcomes.flatMap(({ conditions }) => conditions),
    ]),
    results: outcomes.flatMap(({ results }) => results),
  };
}

export function derivedIn({ axioms }: Pick<Domain, 'axioms'>): Set<string> {
  return new Set(axioms.flat().map(({ predicate }) => predicate));
}

/** The predicates whose facts stay as a problem states them. */
export function staticIn(domain: Domain): Set<string> {
  const changing = derivedIn(domain);
  for (const each of contentsOf(domain.operators).results) if (each.kind === 'fact') changing.add(each.predicate);
  return new Set([...domain.predicates.keys()].filter((predicate) => !changing.has(predicate)));
}

export function denialOf(condition: Condition): Condition {
  if ('positive' in condition) return { ...condition, positive: !condition.positive };
  if ('parts' in condition)
    return { kind: condition.kind === 'and' ? 'or' : 'and', parts: condition.parts.map(denialOf) };
  return { ...condition, kind: condition.kind === 'exists' ? 'forall' : 'exists', body: denialOf(condition.body) };
}
