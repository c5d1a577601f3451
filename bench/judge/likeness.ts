// When a predicted state counts as the one that came.
import type { Action, Description, Fact } from '../../src/index.js';
import type { Outcome } from './prolog.js';

type Value = Fact[number];

export interface Leeway {
  /** How far a number may be off. Without it, only by rounding. */
  readonly tolerance?: number;
  /** Facts that nothing could predict, or that a theory need not. */
  readonly isIrrelevant?: (fact: Fact, action: Action) => boolean;
  /** Kinds of entity of which it does not matter which one is used up. */
  readonly interchangeable?: readonly string[];
}

export interface Step {
  readonly before: readonly Fact[];
  readonly action: Action;
  readonly after: readonly Fact[];
}

const ROUNDING = 1e-6;
export const NOTHING: Outcome = { probability: 1, added: [], deleted: [] };

/** Of an argument's type: neither an attribute nor a quantity. */
export function isEntity(type: unknown): boolean {
  return typeof type === 'string' && !/^(#|number$|vector$)/.test(type);
}

export function isNear(a: unknown, b: unknown, tolerance = ROUNDING): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= tolerance;
  if (!Array.isArray(a) || !Array.isArray(b)) return String(a) === String(b);
  return a.length === b.length && a.every((part, i) => isNear(part, b[i], tolerance));
}

export function applied(before: readonly Fact[], { added, deleted }: Outcome): Fact[] {
  const gone = new Set(deleted.map(String));
  const next = [...before.filter((fact) => !gone.has(String(fact))), ...added];
  return [...new Map(next.map((fact) => [String(fact), fact])).values()];
}

/**
 * Tells whether an outcome is what happened in a step. A thing that is made may have any new name. Under a partial
 * view, only facts about things that were in sight both before and after count.
 */
export function likeness(
  { predicates, partial }: Description,
  { tolerance, isIrrelevant, interchangeable = [] }: Leeway,
  { before, action, after }: Step,
): (outcome: Outcome) => boolean {
  const kindAt = ([name]: Fact, place: number): string | undefined => {
    const type = predicates[name]?.[place - 1];
    return isEntity(type) ? (type as string) : undefined;
  };
  const entitiesOf = (fact: Fact): string[] => fact.filter((_, place) => kindAt(fact, place)).map(String);
  const [known, still] = [before, after].map((facts) => new Set(facts.flatMap(entitiesOf)));
  const isInSight = (fact: Fact): boolean => entitiesOf(fact).every((name) => known.has(name) && still.has(name));
  const namesOf = new Set([...known, ...action.slice(1).map(String)]);
  const isNameless = (kind: string | undefined, value: Value): boolean =>
    kind !== undefined && (interchangeable.includes(kind) || !namesOf.has(String(value)));
  const counted = (facts: readonly Fact[]): Value[][] =>
    facts
      .filter((fact) => !isIrrelevant?.(fact, action) && (!partial || isInSight(fact)))
      .map((fact) => fact.map((value, place) => (isNameless(kindAt(fact, place), value) ? '*' : value)));
  const came = counted(after);
  return (outcome) => {
    const left = counted(applied(before, outcome));
    const takes = (fact: Value[]): boolean => {
      const index = left.findIndex((other) => other[0] === fact[0] && isNear(fact, other, tolerance));
      return index >= 0 && left.splice(index, 1).length > 0;
    };
    return left.length === came.length && came.every(takes);
  };
}
