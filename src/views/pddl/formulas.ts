// Bodies and effects as PDDL formulas.
import { distinctBy } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isVariable, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { isQuantity, type Sort } from '../../theory/laws/signature.js';
import { ROOT_TYPE } from '../../worlds/pddl/domain.js';
import { Namespace, type Spelling } from './spelling.js';

/** A word, or a list of formulas. */
export type Formula = string | readonly Formula[];

/** The variables in scope, each with its name in PDDL. */
export type Scope = ReadonlyMap<string, string>;

const EQUAL = new Map([
  ['=/2', true],
  ['==/2', true],
  ['\\=/2', false],
  ['\\==/2', false],
]);

/** Writes one action or one clause. */
export class Writer {
  private readonly names = new Namespace();
  /** Of each variable, by its name in PDDL. */
  private readonly types = new Map<string, string>();

  constructor(
    private readonly spelling: Spelling,
    /** What is being written, for messages. */
    private readonly subject: string,
  ) {}

  /** The typed list of new variables, and the scope with them. */
  declare(variables: readonly (readonly [string, Sort])[], outer: Scope): { typed: string[]; scope: Scope } {
    const scope = new Map(outer);
    const typed = variables.map(([name, sort]) => {
      if (isQuantity(sort)) this.refuse(`a ${sort}`);
      const type = this.spelling.type(sort);
      scope.set(name, `?${this.names.of(String(this.types.size), type)}`);
      this.types.set(scope.get(name)!, this.spelling.hierarchy.above(sort));
      return `${scope.get(name)} - ${type}`;
    });
    return { typed, scope };
  }

  /** True where the goals have a solution. */
  condition(given: readonly Literal[], outer: Scope): Formula {
    const [goals] = this.spelling.withConstants(given, [], (name) => outer.has(name));
    const { typed, scope } = this.declare(this.boundIn(goals, outer), outer);
    const formula = all('and', this.conjuncts(goals, outer, scope));
    return typed.length > 0 ? ['exists', typed, formula] : formula;
  }

  /** What happens for every solution of the goals. */
  effects(goals: readonly Literal[], results: readonly Literal[], outer: Scope): Formula[] {
    if (results.length === 0) return [];
    const { typed, scope } = this.declare(this.boundIn(goals, outer), outer);
    const facts = results.map((result) =>
      negatedIn(result) ? ['not', this.fact(negatedIn(result)![0], scope)] : this.fact(result, scope),
    );
    if (goals.length === 0) return facts;
    const conditional = ['when', all('and', this.conjuncts(goals, outer, scope)), all('and', facts)];
    return [typed.length > 0 ? ['forall', typed, conditional] : conditional];
  }

  /** True of an object of this sort. */
  membership(object: string, sort: Sort): Formula {
    const { hierarchy } = this.spelling;
    const [own, parts] = [this.types.get(object), hierarchy.partsOf(sort)];
    if (own && parts.some((type) => hierarchy.isWithin(own, type))) return ['and'];
    const ways = parts.map((type) => {
      const { typed, scope } = this.declare([['', type]], new Map());
      return ['exists', typed, ['=', object, scope.get('')!]];
    });
    return all('or', ways);
  }

  /** As in Prolog, a negation's variable is its own unless an earlier goal has bound it. */
  private conjuncts(goals: readonly Literal[], outer: Scope, scope: Scope): Formula[] {
    const bound = new Map(outer);
    return goals.map((goal) => {
      const denied = negatedIn(goal);
      if (denied) return not(this.condition(denied, bound));
      for (const name of variablesOf([goal])) bound.set(name, scope.get(name)!);
      return this.fact(goal, scope);
    });
  }

  private fact(goal: Literal, scope: Scope): Formula {
    const predicate = indicatorOf(goal);
    const [sorts, mark] = [this.spelling.predicates.get(predicate), this.spelling.marks.get(predicate)];
    if (!sorts && !EQUAL.has(predicate)) this.refuse(`${predicate}, which is arithmetic or background knowledge`);
    const args = argsOf(goal).map((arg, i) => this.argument(arg, sorts?.[i] ?? ROOT_TYPE, scope));
    if (!sorts) return EQUAL.get(predicate) ? ['=', ...args] : ['not', ['=', ...args]];
    if (!mark) return [this.spelling.predicate(predicate), ...args];
    if ('constant' in mark) return ['=', args[0], this.spelling.constant(mark.constant, sorts[0])];
    return this.membership(args[0], sorts[0]);
  }

  private argument(arg: Term, sort: Sort, scope: Scope): string {
    if (isVariable(arg)) return scope.get(arg.name)!;
    if (typeof arg === 'object' || isQuantity(sort)) this.refuse(`the value ${printTerm(arg)}`);
    return this.spelling.constant(arg, sort);
  }

  private boundIn(goals: readonly Literal[], outer: Scope): [string, Sort][] {
    const { hierarchy } = this.spelling;
    const positive = goals.filter((goal) => !negatedIn(goal));
    const sortsOf = (name: string): Sort[] =>
      positive.flatMap((goal) =>
        (this.spelling.predicates.get(indicatorOf(goal)) ?? []).filter((_, i) =>
          variablesOf([argsOf(goal)[i]]).has(name),
        ),
      );
    return [...variablesOf(positive)]
      .filter((name) => !outer.has(name))
      .map((name) => [name, hierarchy.narrowest(sortsOf(name).map((sort) => hierarchy.above(sort)))]);
  }

  private refuse(what: string): never {
    throw new InputError(`${this.subject} cannot be written as PDDL: it uses ${what}`);
  }
}

function not(formula: Formula): Formula {
  return typeof formula !== 'string' && formula[0] === 'not' ? formula[1] : ['not', formula];
}

/** A conjunction or disjunction, flattened, and without repeats. */
export function all(connective: 'and' | 'or', parts: readonly Formula[]): Formula {
  const flat = parts.flatMap((part) => (typeof part !== 'string' && part[0] === connective ? part.slice(1) : [part]));
  const distinct = distinctBy(flat, (part) => JSON.stringify(part));
  return distinct.length === 1 ? distinct[0] : [connective, ...distinct];
}
