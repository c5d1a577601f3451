import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { kindOf } from '../../agent/vocabulary.js';
import type { ArgumentType } from '../../agent/world.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, nameOf, variablesOf } from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { namedByStem, stemOf } from '../../theory/concepts/fragment.js';
import type { Sort } from '../../theory/laws/signature.js';

/** A name that somebody chose, such as `Distance`, as opposed to `A` or `V3`. */
const WORD = /^[A-Z][a-z]{2,}[A-Za-z]*/;

/** What each predicate and action is about, so that variables can be named and facts put into words. */
export class Glossary {
  private readonly sorts = new Map<string, readonly (Sort | undefined)[]>();
  private readonly actions = new Map<string, readonly Sort[]>();
  private readonly invented: ReadonlySet<string>;

  constructor(
    { vocabulary, background }: PriorKnowledge,
    concepts: readonly { name: string; sorts: readonly Sort[] }[],
  ) {
    const key = (name: string, sorts: readonly unknown[]): string => `${name}/${sorts.length}`;
    const sortOf = (type: ArgumentType): Sort => (typeof type === 'string' ? type : kindOf(type));
    for (const [name, types] of Object.entries(vocabulary.description.actions))
      this.actions.set(key(name, types), types.map(sortOf));
    for (const { name, types } of vocabulary.predicates.values()) this.sorts.set(key(name, types), types.map(sortOf));
    for (const { unmet, types } of vocabulary.predicates.values()) this.sorts.set(key(unmet, types), types.map(sortOf));
    for (const { name, sorts } of concepts) this.sorts.set(key(name, sorts), sorts);
    this.invented = new Set(concepts.map(({ name }) => name));
    this.infer(background.clauses);
  }

  /** Nothing for a built-in. */
  sortsOf(fact: Literal): readonly Sort[] | undefined {
    return this.sorts.get(indicatorOf(fact))?.map((sort) => sort ?? '#value');
  }

  isInvented(fact: Literal): boolean {
    return this.invented.has(nameOf(fact));
  }

  /** For `substitute`: each variable named after its sort, as `Piece` and `Piece2`. */
  naming(actions: readonly Literal[], goals: readonly Literal[], head: Literal = 'true'): (name: string) => Term {
    const sorts = this.variableSorts(actions, goals);
    const stem = (name: string): string => {
      const [sort, word] = [sorts.get(name), WORD.exec(name)?.[0]];
      const isVague = sort === undefined || sort === 'number' || sort === 'vector';
      return isVague ? (word ?? stemOf(sort ?? 'value')) : stemOf(sort);
    };
    const { names } = namedByStem([head, ...actions, ...goals], stem);
    return (name) => ({ kind: 'variable', name: names.get(name)! });
  }

  private variableSorts(actions: readonly Literal[], goals: readonly Literal[]): Map<string, Sort> {
    const found = new Map<string, Sort>();
    const note = (args: readonly Term[], sorts: readonly (Sort | undefined)[] = []): void =>
      args.forEach((arg, i) => isVariable(arg) && sorts[i] && !found.has(arg.name) && found.set(arg.name, sorts[i]));
    const visit = (goal: Literal): void => {
      const [args, table] = [argsOf(goal), nameOf(goal) === 'did' ? this.actions : this.sorts];
      if (!isAboutHistory(goal))
        return negatedIn(goal)?.forEach(visit) ?? note(args, this.sorts.get(indicatorOf(goal)));
      note(args, ['time']);
      if (!isVariable(args[1])) note(argsOf(args[1] as Literal), table.get(indicatorOf(args[1] as Literal)));
    };
    for (const action of actions) note(argsOf(action), this.actions.get(indicatorOf(action)));
    goals.forEach(visit);
    return found;
  }

  /** A background predicate's argument has the sort that its body gives it or, failing that, is a named attribute. */
  private infer(clauses: readonly Clause[]): void {
    const rules = clauses.filter(({ head }) => !this.sorts.has(indicatorOf(head)));
    const fill = (sortFor: (name: string, sorts: Map<string, Sort>) => Sort | undefined): boolean =>
      rules.reduce((gained, { head, body }) => {
        const [known = [], sorts] = [this.sorts.get(indicatorOf(head)), this.variableSorts([], body)];
        const now = argsOf(head).map((arg, i) => known[i] ?? (isVariable(arg) ? sortFor(arg.name, sorts) : undefined));
        this.sorts.set(indicatorOf(head), now);
        return gained || now.some((sort, i) => sort !== known[i]);
      }, false);
    while (fill((name, sorts) => sorts.get(name)));
    fill((name) => `#${(WORD.exec(name)?.[0] ?? 'value').toLowerCase()}`);
  }
}

export function isAboutHistory(goal: Literal): boolean {
  return indicatorOf(goal) === 'seen/2' || indicatorOf(goal) === 'did/2';
}

/** The variables that occur only once, and so need no name. */
export function lonelyIn(terms: readonly Term[]): Set<string> {
  const counts = new Map<string, number>();
  const visit = (term: Term): void => {
    if (typeof term === 'object' && term.kind === 'compound') term.args.forEach(visit);
    else for (const name of variablesOf([term])) counts.set(name, (counts.get(name) ?? 0) + 1);
  };
  terms.forEach(visit);
  return new Set([...counts].filter(([, count]) => count === 1).map(([name]) => name));
}
