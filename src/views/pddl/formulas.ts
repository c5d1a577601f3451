// Bodies and effects as PDDL formulas.
import { distinctBy } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, nameOf, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import type { Sort } from '../../theory/laws/signature.js';
import { ROOT_TYPE, type Words } from '../../worlds/pddl/domain.js';
import { casesOf, changeOf, combined, type Case } from './amounts.js';
import type { Effect } from './effects.js';
import { ASSIGN, EQUAL, RELATIONS, textOf } from './inlining.js';
import { Namespace, type Spelling } from './spelling.js';

/** The variables in scope, each with its name in PDDL. */
export type Scope = ReadonlyMap<string, string>;

/** Writes one action or one clause. */
export class Writer {
  private readonly names = new Namespace();
  /** Of each variable, by its name in PDDL. */
  private readonly types = new Map<string, string>();

  constructor(
    private readonly spelling: Spelling,
    /** Changes that several laws make. A value is replaced once however many hold, where increases would add up. */
    private readonly shared: ReadonlySet<string> = new Set(),
  ) {}

  /** The typed list of new variables, and the scope with them. */
  declare(variables: readonly (readonly [string, Sort])[], outer: Scope): { typed: string[]; scope: Scope } {
    const scope = new Map(outer);
    const typed = variables.map(([name, sort]) => {
      const type = this.spelling.type(sort);
      scope.set(name, `?${this.names.of(String(this.types.size), type)}`);
      this.types.set(scope.get(name)!, this.spelling.hierarchy.above(sort));
      return `${scope.get(name)} - ${type}`;
    });
    return { typed, scope };
  }

  /** True where the goals have a solution. */
  condition(given: readonly Literal[], outer: Scope): Words {
    const [goals] = this.spelling.withConstants(given, [], (name) => outer.has(name));
    const { typed, scope } = this.declare(this.boundIn(goals, outer), outer);
    const formula = all('and', this.conjuncts(goals, outer, scope));
    if (typed.length === 0 || isFalse(formula)) return formula;
    // VAL reads no empty conjunction here.
    const own = [...scope.values()].at(-1)!;
    return ['exists', typed, isTrue(formula) ? ['=', own, own] : formula];
  }

  /** What happens for every solution of the goals. A chance that is drawn once is left to the caller. */
  effects({ goals, changes, probability, each }: Omit<Effect, 'owner'>, outer: Scope): readonly Words[] {
    if (changes.length === 0) return [];
    const isDrawn = each && probability < 1;
    const [own, changed] = [this.boundIn(goals, outer), variablesOf(changes)];
    // A function must not be changed once for each of several solutions.
    const hasValues = !isDrawn && changes.some((change) => nameOf(change) === ASSIGN);
    const ranged = hasValues ? own.filter(([name]) => changed.has(name)) : own;
    const { typed, scope } = this.declare(ranged, outer);
    const condition =
      ranged.length < own.length ? this.condition(goals, scope) : all('and', this.conjuncts(goals, outer, scope));
    const cases = changes.flatMap((change) =>
      this.change(
        change,
        ranged.map(([name]) => name),
        scope,
      ),
    );
    const always = cases.filter(({ conditions }) => conditions.length === 0).map(({ value }) => value);
    const under = (common: Words): Words[] => [
      ...where(common, always),
      ...cases.flatMap(({ conditions, value }) =>
        conditions.length > 0 ? where(all('and', [common, ...conditions]), [value]) : [],
      ),
    ];
    const effects = isDrawn ? where(condition, [chanceOf([[probability, under(['and'])]])]) : under(condition);
    return typed.length > 0 && effects.length > 0 ? [['forall', typed, together(effects)]] : effects;
  }

  /** True of an object of this sort. */
  membership(object: string, sort: Sort): Words {
    const { hierarchy } = this.spelling;
    const [own, parts] = [this.types.get(object), hierarchy.partsOf(sort)];
    if (hierarchy.isUntyped && !parts.includes(ROOT_TYPE))
      return all(
        'or',
        parts.map((kind) => [kind, object]),
      );
    if (own && parts.some((type) => hierarchy.isWithin(own, type))) return ['and'];
    const ways = parts.map((type) => {
      const { typed, scope } = this.declare([['', type]], new Map());
      return ['exists', typed, ['=', object, scope.get('')!]];
    });
    return all('or', ways);
  }

  /** As in Prolog, a negation's variable is its own unless an earlier goal has bound it. */
  private conjuncts(goals: readonly Literal[], outer: Scope, scope: Scope): Words[] {
    const bound = new Map(outer);
    return goals.map((goal) => {
      const denied = negatedIn(goal);
      if (denied) return not(this.condition(denied, bound));
      for (const name of variablesOf([goal])) bound.set(name, scope.get(name)!);
      return this.fact(goal, scope);
    });
  }

  private change(change: Literal, ranged: readonly string[], scope: Scope): Case[] {
    const [denied] = negatedIn(change) ?? [];
    if (this.isMistyped(denied ?? change, scope)) return [];
    if (denied) return [{ conditions: [], value: ['not', this.term(denied, scope)] }];
    if (nameOf(change) !== ASSIGN) return [{ conditions: [], value: this.term(change, scope) }];
    const [target, amount] = argsOf(change);
    const fluent = this.term(target as Literal, scope);
    const isOnce = !this.shared.has(textOf(change)) && ranged.every((name) => variablesOf([target]).has(name));
    return casesOf(amount, this.fluents(scope)).map(({ conditions, value }) => ({
      conditions,
      value: isOnce ? changeOf(fluent, value) : ['assign', fluent, value],
    }));
  }

  private fact(goal: Literal, scope: Scope): Words {
    const predicate = indicatorOf(goal);
    if (this.isMistyped(goal, scope)) return ['or'];
    const [relation, numeric] = [RELATIONS.get(predicate), this.spelling.functions.get(predicate)];
    if (predicate === 'true/0' || numeric?.isTotal) return ['and'];
    // No comparison holds of a function that has no value.
    if (numeric) return ['=', this.term(goal, scope), this.term(goal, scope)];
    if (relation) {
      const cases = combined(argsOf(goal), this.fluents(scope), (a, b) => [
        { conditions: [], value: [relation, a, b] },
      ]);
      return all(
        'or',
        cases.map(({ conditions, value }) => all('and', [...conditions, value])),
      );
    }
    const [sorts, mark] = [this.spelling.predicates.get(predicate), this.spelling.marks.get(predicate)];
    if (sorts && !mark) return this.term(goal, scope);
    const args = this.args(goal, scope);
    if (!mark) return EQUAL.get(predicate) ? ['=', ...args] : ['not', ['=', ...args]];
    if ('constant' in mark) return ['=', args[0], this.spelling.constant(mark.constant, sorts![0])];
    const members = args.map((arg, i) => this.membership(arg, sorts![i]));
    return all('and', 'denies' in mark ? [...members, ['not', [mark.denies, ...args]]] : members);
  }

  /** Prolog may ask a fact of a thing of the wrong type, and fails. A planner refuses the whole domain. */
  private isMistyped(fact: Literal, scope: Scope): boolean {
    return (this.spelling.predicates.get(indicatorOf(fact)) ?? []).some((sort, i) => {
      const arg = argsOf(fact)[i];
      return isVariable(arg) && this.spelling.hierarchy.excludes(sort, this.types.get(scope.get(arg.name)!)!);
    });
  }

  private fluents(scope: Scope): (term: Literal) => Words | undefined {
    return (term) => (this.spelling.functions.has(indicatorOf(term)) ? this.term(term, scope) : undefined);
  }

  private term(term: Literal, scope: Scope): Words {
    return [this.spelling.predicate(indicatorOf(term)), ...this.args(term, scope)];
  }

  private args(term: Literal, scope: Scope): string[] {
    const sorts = this.spelling.predicates.get(indicatorOf(term));
    // In an equality, a constant has the type of the variable beside it.
    const [beside = ROOT_TYPE] = [...variablesOf([term])].map((name) => this.types.get(scope.get(name)!));
    return argsOf(term).map((arg, i) =>
      isVariable(arg)
        ? scope.get(arg.name)!
        : this.spelling.constant(arg as Exclude<Term, object>, sorts?.[i] ?? beside),
    );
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
}

function where(condition: Words, effects: readonly Words[]): readonly Words[] {
  if (isFalse(condition)) return [];
  return effects.length === 0 || isTrue(condition) ? effects : [['when', condition, all('and', effects)]];
}

/** VAL reads a change of a function only inside an `and` or a `when`. */
export function together(effects: readonly Words[]): Words {
  const effect = all('and', effects);
  return ['assign', 'increase', 'decrease'].includes(String(effect[0])) ? ['and', effect] : effect;
}

function isTrue(condition: Words): boolean {
  return condition.length === 1 && condition[0] === 'and';
}

function isFalse(condition: Words): boolean {
  return condition.length === 1 && condition[0] === 'or';
}

/** Each is rounded down, so that rivals never add up to more than 1. */
export function chanceOf(ways: readonly (readonly [probability: number, effects: readonly Words[]])[]): Words {
  const decimal = (probability: number): string => String(Math.floor(probability * 1e6 + 1e-6) / 1e6);
  return ['probabilistic', ...ways.flatMap(([probability, effects]) => [decimal(probability), all('and', effects)])];
}

function not(formula: Words): Words {
  if (isFalse(formula)) return ['and'];
  return typeof formula !== 'string' && formula[0] === 'not' ? formula[1] : ['not', formula];
}

/** A conjunction or disjunction, flattened, and without repeats. */
export function all(connective: 'and' | 'or', parts: readonly Words[]): Words {
  if (connective === 'and' && parts.some(isFalse)) return ['or'];
  const flat = parts.flatMap((part) => (typeof part !== 'string' && part[0] === connective ? part.slice(1) : [part]));
  const distinct = distinctBy(flat, (part) => JSON.stringify(part));
  return distinct.length === 1 ? distinct[0] : [connective, ...distinct];
}
