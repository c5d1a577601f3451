// Before PDDL had types, a domain said what a parameter is by a precondition such as `(truck ?t)`.
import { grouped, memo } from '../../logic/collections.js';
import { contentsOf, EITHER, factsIn, ROOT_TYPE, staticIn } from './domain.js';
import type { Domain, Formula, Problem } from './domain.js';

export interface Kinded {
  readonly domain: Domain;
  readonly problems: readonly Problem[];
  /** The predicates that are types too. */
  readonly kinds: readonly string[];
}

/**
 * Gives a domain without types the coarsest ones that it implies. A kind is an unchanging predicate of one argument
 * that a precondition asks of a parameter. Kinds whose objects can stand in the same place of a predicate share one
 * type, so which of them an action needs is left for the agent to learn.
 */
export function withKinds(domain: Domain, problems: readonly Problem[]): Kinded {
  if (domain.types.size > 1) return { domain, problems, kinds: [] };
  const [fixed, sortOf] = [staticIn(domain), sortsIn(domain)];
  const isKind = ({ predicate, args, positive }: Formula): boolean =>
    positive && args.length === 1 && fixed.has(predicate) && predicate !== ROOT_TYPE;
  const asked = domain.operators.flatMap(({ name: action, parameters, preconditions }) => {
    const tests = preconditions.filter((each) => each.kind === 'fact').filter(isKind);
    return parameters.map(({ name }) => ({
      sort: sortOf(`${action} ${name}`),
      kinds: tests.filter(({ args }) => args[0] === name).map(({ predicate }) => predicate),
    }));
  });

  const [types, typeOfSort, kinds] = [new Map(domain.types), new Map<unknown, string>(), new Set<string>()];
  for (const [sort, parameters] of grouped(asked, (each) => each.sort)) {
    // Such a parameter may take any object.
    if (parameters.some((each) => each.kinds.length === 0)) continue;
    const own = [...new Set(parameters.flatMap((each) => each.kinds))].sort();
    const type = own.join(EITHER);
    for (const kind of own) {
      types.set(kind, [type]);
      kinds.add(kind);
    }
    types.set(type, []);
    typeOfSort.set(sort, type);
  }
  const typeAt = (place: string): string => typeOfSort.get(sortOf(place)) ?? ROOT_TYPE;
  const operators = domain.operators.map((operator) => ({
    ...operator,
    parameters: operator.parameters.map(({ name }) => ({ name, type: typeAt(`${operator.name} ${name}`) })),
  }));
  const predicates = new Map(
    [...domain.predicates].map(([name, own]) => [name, own.map((_, i) => typeAt(`${name} ${i}`))]),
  );
  const sorted = (problem: Problem): Problem => {
    const objects = new Map(problem.objects);
    for (const { predicate, args } of problem.init)
      if (kinds.has(predicate)) objects.set(args[0], [...objects.get(args[0])!, predicate]);
    return { ...problem, objects };
  };
  return { domain: { ...domain, types, predicates, operators }, problems: problems.map(sorted), kinds: [...kinds] };
}

/** For a predicate's place, as in `at 0`, or an action's variable, as in `fly ?a`: all that variables link it to. */
function sortsIn({ operators, axioms }: Domain): (place: string) => ReadonlySet<string> {
  const sorts = new Map<string, Set<string>>();
  const sortOf = (place: string): Set<string> => memo(sorts, place, () => new Set([place]));
  const link = (owner: string, facts: readonly Pick<Formula, 'predicate' | 'args'>[]): void => {
    for (const { predicate, args } of facts) {
      for (const [i, arg] of args.entries()) {
        if (predicate === '=' || !arg.startsWith('?')) continue;
        const [kept, joined] = [sortOf(`${predicate} ${i}`), sortOf(`${owner} ${arg}`)].sort((a, b) => b.size - a.size);
        if (kept !== joined) for (const place of joined) sorts.set(place, kept.add(place));
      }
    }
  };
  for (const operator of operators) {
    const { conditions, results } = contentsOf([operator]);
    link(
      operator.name,
      [...conditions, ...results].filter((each) => each.kind === 'fact'),
    );
  }
  for (const [i, { predicate, parameters, conditions }] of axioms.flat().entries())
    link(`rule ${i}`, [{ predicate, args: parameters.map(({ name }) => name) }, ...factsIn(conditions)]);
  return sortOf;
}
