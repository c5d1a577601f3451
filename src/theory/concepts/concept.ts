import { canonicalClause } from '../../logic/canonical.js';
import { argsOf, isVariable, type Literal } from '../../logic/term.js';

/** A concept about one moment, or about an action and the moments before and after it. */
export type Span = 'moment' | 'transition';

/** A definition never changes. A group that generalises further gets a new concept. */
export interface Concept {
  readonly id: number;
  readonly span: Span;
  /** In terms of perceived facts alone. Lower concepts are folded in when the theory is printed. */
  readonly body: readonly Literal[];
  /** The variables that stand for entities. */
  readonly parameters: readonly string[];
  /** The instances that it was formed from. */
  support: number;
  /** The distinct subgraphs among those instances. With one it is a singleton concept, with more a general one. */
  subgraphs: number;
}

/** Equal for two bodies exactly when they are equal up to renaming. */
export function bodyKey(span: Span, body: readonly Literal[]): string {
  return canonicalClause({ head: span, body }).key;
}

/** Whether the concept says no more than one perceived predicate does, and so needs no name or clause of its own. */
export function isBare({ body }: Concept): boolean {
  const args = argsOf(body[0]);
  return body.length === 1 && new Set(args.filter(isVariable).map(({ name }) => name)).size === args.length;
}
