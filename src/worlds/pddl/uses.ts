// Where the rules of derived predicates use a fact, so that a new one need not set them all going again.
import { grouped, memo } from '../../logic/collections.js';
import { factsIn } from './domain.js';
import type { Axiom, Condition, Formula, Parameter } from './domain.js';

/** A condition narrowed to the alternative in which the fact stands, with the `exists` around it opened. */
interface Route {
  readonly fact: Formula;
  readonly conditions: readonly Condition[];
  readonly variables: readonly Parameter[];
}

type Uses = ReadonlyMap<string, readonly (Route & { readonly axiom: Axiom })[]>;

const known = new WeakMap<readonly Axiom[], Uses>();

/** By the fact's predicate. */
export function usesIn(stratum: readonly Axiom[]): Uses {
  const usesOf = (axiom: Axiom): (Route & { axiom: Axiom })[] =>
    routesIn({ kind: 'and', parts: axiom.conditions }).map((route) => ({ ...route, axiom }));
  return memo(known, stratum, () => grouped(stratum.flatMap(usesOf), ({ fact }) => fact.predicate));
}

function routesIn(condition: Condition): Route[] {
  switch (condition.kind) {
    case 'or':
      return condition.parts.flatMap(routesIn);
    case 'and':
      return condition.parts.flatMap((part, i) =>
        routesIn(part).map((route) => ({
          ...route,
          conditions: condition.parts.toSpliced(i, 1, ...route.conditions),
        })),
      );
    case 'exists':
      return routesIn(condition.body).map((route) => ({
        ...route,
        variables: [...condition.variables, ...route.variables],
      }));
    default:
      return factsIn([condition]).flatMap((fact) =>
        fact.positive ? { fact, conditions: [condition], variables: [] } : [],
      );
  }
}
