// What laws may speak of, read off a world's description and its background knowledge.
import { callsIn, conjunctsOf } from '../../logic/goals.js';
import { argsOf, indicatorOf, isLiteral, isVariable, type Clause, type Literal } from '../../logic/term.js';
import { ANY_SORT, isQuantity, type Signature, type Sort } from '../../theory/laws/signature.js';
import type { PriorKnowledge } from '../prior-knowledge.js';
import { sortOf } from '../vocabulary.js';
import type { ArgumentType } from '../world.js';

export function signatureOf({ vocabulary, background, derived, consumed }: PriorKnowledge): Signature {
  const { actions, partial = false } = vocabulary.description;
  const keyed = (name: string, types: readonly ArgumentType[]): [string, Sort[]] => [
    `${name}/${types.length}`,
    types.map(sortOf),
  ];
  const reported = new Map([...vocabulary.predicates.values()].map(({ name, types }) => keyed(name, types)));
  const sorts = inferredSorts(background.clauses, reported);

  // Where the view is partial, readings cannot be foreseen, and what the background makes of them takes their place.
  const readings = [...reported.keys()].filter(
    (key) => partial && consumed.has(key) && reported.get(key)!.some(isQuantity),
  );
  const isSensed = (key: string): boolean =>
    readings.some((reading) => background.program.reachedFrom(key).has(reading));
  const listable = derived.map(indicatorOf).filter((key) => !reported.has(key));
  const tables = [...sorts.keys()].filter(
    (key) =>
      !reported.has(key) &&
      background.clauses.every(
        ({ head, body }) =>
          indicatorOf(head) !== key || (body.length === 0 && argsOf(head).every((arg) => typeof arg !== 'object')),
      ),
  );
  const sorted = (keys: readonly string[]): Map<string, readonly Sort[]> =>
    new Map(keys.map((key) => [key, sorts.get(key)!]));
  return {
    actions: new Map(Object.entries(actions).map(([name, types]) => keyed(name, types))),
    perceived: sorted([...[...reported.keys()].filter((key) => !readings.includes(key)), ...listable.filter(isSensed)]),
    derived: sorted([...listable.filter((key) => !isSensed(key)), ...tables]),
    partial,
  };
}

/** An argument takes the sort of wherever else its variable stands. */
export function inferredSorts(
  clauses: readonly Clause[],
  reported: ReadonlyMap<string, readonly Sort[]>,
): Map<string, readonly Sort[]> {
  const sorts = new Map(reported);
  for (const { head } of clauses)
    if (!sorts.has(indicatorOf(head)))
      sorts.set(
        indicatorOf(head),
        argsOf(head).map(() => ANY_SORT),
      );
  const goalsIn = (goal: Literal): Literal[] =>
    conjunctsOf(goal).flatMap((each) =>
      sorts.has(indicatorOf(each)) || indicatorOf(each) === 'is/2'
        ? [each]
        : argsOf(each).filter(isLiteral).flatMap(goalsIn),
    );
  const sortsOf = (goal: Literal): readonly Sort[] => sorts.get(indicatorOf(goal)) ?? ['number'];
  for (let changed = true; changed;) {
    changed = false;
    for (const { head, body } of clauses) {
      const goals = body.flatMap(goalsIn);
      const found = argsOf(head).map((arg, i) => {
        const known = sortsOf(head)[i];
        if (known !== ANY_SORT || typeof arg === 'string') return known;
        if (!isVariable(arg)) return typeof arg === 'object' && arg.kind === 'list' ? 'vector' : 'number';
        const uses = goals.flatMap((goal) => sortsOf(goal).filter((_, k) => isSameVariable(argsOf(goal)[k], arg.name)));
        return uses.find((sort) => sort !== ANY_SORT) ?? ANY_SORT;
      });
      changed ||= found.some((sort, i) => sort !== sortsOf(head)[i]);
      sorts.set(indicatorOf(head), found);
    }
  }
  // What a rule concludes and no fact of the world supplies is a name that the rule gives, such as a colour.
  for (const { head, body } of clauses) {
    const key = indicatorOf(head);
    if (body.flatMap(callsIn).length > 0)
      sorts.set(
        key,
        sorts.get(key)!.map((sort, i) => (sort === ANY_SORT ? `#${key}:${i}` : sort)),
      );
  }
  return sorts;
}

function isSameVariable(term: Parameters<typeof isVariable>[0], name: string): boolean {
  return isVariable(term) && term.name === name;
}
