import { inferredSorts } from '../../agent/insight/signature.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { sortOf } from '../../agent/vocabulary.js';
import { negatedIn, totalIn } from '../../logic/goals.js';
import { countVariables } from '../../logic/syntax/variable-names.js';
import {
  argsOf,
  indicatorOf,
  isLiteral,
  isVariable,
  list,
  literal,
  nameOf,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { askedBy, DONE } from '../../planning/context.js';
import { namedByStem, stemOf } from '../../theory/concepts/fragment.js';
import { isEntity, isQuantity, type Sort, type Sorts } from '../../theory/laws/signature.js';

/** A name that somebody chose, such as `Distance`, as opposed to `A` or `V3`. */
const WORD = /^[A-Z][a-z]{2,}[A-Za-z]*/;
export const PREPOSITION =
  /(?:^|[ _])(?:on|in|at|of|to|by|with|from|than|above|below|under|over|near|behind|beside|inside)$/;
const UNNAMED = '#value';

/** What each predicate and action is about, so that variables can be named and facts put into words. */
export class Glossary {
  private readonly sorts: Sorts;
  private readonly actions = new Map<string, readonly Sort[]>();
  private readonly invented: ReadonlySet<string>;

  constructor(
    { vocabulary, background }: PriorKnowledge,
    concepts: readonly { name: string; sorts: readonly Sort[] }[],
  ) {
    const key = (name: string, sorts: readonly unknown[]): string => `${name}/${sorts.length}`;
    for (const [name, types] of Object.entries(vocabulary.description.actions))
      this.actions.set(key(name, types), types.map(sortOf));
    const reported = [...vocabulary.predicates.values()].flatMap(({ name, unmet, types }) =>
      [name, unmet].map((each) => [key(each, types), types.map(sortOf)] as const),
    );
    const given = withBackground(background.clauses, new Map(reported));
    const known = new Set([...given.values(), ...this.actions.values(), ['number', 'vector']].flat());
    const invented = concepts.map(
      ({ name, sorts }) =>
        [key(name, sorts), sorts.map((sort) => (known.has(sort) || isEntity(sort) ? sort : UNNAMED))] as const,
    );
    this.sorts = new Map([...given, ...invented]);
    this.invented = new Set(concepts.map(({ name }) => name));
  }

  /** Nothing for a built-in. */
  sortsOf(fact: Literal): readonly Sort[] | undefined {
    return this.sorts.get(indicatorOf(fact));
  }

  isInvented(fact: Literal): boolean {
    return this.invented.has(nameOf(fact));
  }

  /** For `substitute`: each variable named after its sort, as `Piece` and `Piece2`. */
  naming(actions: readonly Literal[], goals: readonly Literal[], head: Literal = 'true'): (name: string) => Term {
    const sorts = this.variableSorts(actions, goals);
    const stem = (name: string): string => {
      const [sort, word] = [sorts.get(name), WORD.exec(name)?.[0]];
      const isVague = sort === undefined || isQuantity(sort);
      return isVague ? (word ?? stemOf(this.measuredBy(name, goals) ?? sort ?? 'value')) : stemOf(sort);
    };
    // A variable that occurs once is printed as a blank, so it comes last and takes no number from the others.
    const all = [head, ...actions, ...goals];
    const [lonely, shown] = [lonelyIn(all), variablesOf([head, ...actions])];
    const early = [...variablesOf(all)].filter((name) => shown.has(name) || !lonely.has(name));
    const { names } = namedByStem([literal('first', early.map(variable)), ...all], stem);
    return (name) => variable(names.get(name)!);
  }

  /** What the variable is the only quantity of: `angle` in `angle(Ball, A)`, and `place` in `at(Ball, P)`. */
  private measuredBy(name: string, goals: readonly Literal[]): string | undefined {
    const fact = goals.find((goal) => {
      const [only, another] = argsOf(goal).filter((_, i) => isQuantity(this.sortsOf(goal)?.[i] ?? ''));
      return (
        !this.isInvented(goal) && another === undefined && only !== undefined && isVariable(only) && only.name === name
      );
    });
    return fact && (PREPOSITION.test(nameOf(fact)) ? 'place' : nameOf(fact));
  }

  private variableSorts(actions: readonly Literal[], goals: readonly Literal[]): Map<string, Sort> {
    const found = new Map<string, Sort>();
    const note = (args: readonly Term[], sorts: readonly Sort[] = []): void => {
      for (const [i, arg] of args.entries())
        if (isVariable(arg) && sorts[i] && sorts[i] !== UNNAMED && !found.has(arg.name)) found.set(arg.name, sorts[i]);
    };
    const visit = (goal: Literal): void => {
      const asked = askedBy(goal);
      if (asked && !isLiteral(asked.what)) return note([asked.what], ['way']);
      if (asked)
        return note(
          argsOf(goal),
          (asked.prefix === DONE ? this.actions : this.sorts).get(indicatorOf(asked.what as Literal)),
        );
      const [args, table] = [argsOf(goal), nameOf(goal) === 'did' ? this.actions : this.sorts];
      if (!isAboutHistory(goal))
        return (
          (negatedIn(goal) ?? totalIn(goal)?.goals)?.forEach(visit) ?? note(args, this.sorts.get(indicatorOf(goal)))
        );
      note(args, ['time']);
      if (isLiteral(args[1])) note(argsOf(args[1]), table.get(indicatorOf(args[1])));
    };
    for (const action of actions) note(argsOf(action), this.actions.get(indicatorOf(action)));
    goals.forEach(visit);
    return found;
  }
}

/** An argument that only the background knowledge gives values to is named as its clauses name it. */
function withBackground(clauses: readonly Clause[], reported: Sorts): Sorts {
  const known = new Set([...[...reported.values()].flat(), 'number', 'vector']);
  const named = (key: string, place: number): Sort => {
    const args = clauses.flatMap(({ head }) => (indicatorOf(head) === key ? [argsOf(head)[place]] : []));
    const word = args.map((arg) => isVariable(arg) && WORD.exec(arg.name)?.[0]).find(Boolean);
    return word ? `#${word.toLowerCase()}` : UNNAMED;
  };
  return new Map(
    [...inferredSorts(clauses, reported)].map(([key, sorts]) => [
      key,
      sorts.map((sort, place) => (known.has(sort) ? sort : named(key, place))),
    ]),
  );
}

export function isAboutHistory(goal: Literal): boolean {
  return indicatorOf(goal) === 'seen/2' || indicatorOf(goal) === 'did/2';
}

/** The variables that occur only once, and so need no name. */
export function lonelyIn(terms: readonly Term[]): Set<string> {
  const counts = countVariables(list(terms), new Map());
  return new Set([...counts].filter(([, count]) => count === 1).map(([name]) => name));
}
