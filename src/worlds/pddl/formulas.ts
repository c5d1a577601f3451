// Conditions and effects, checked against what has been declared.
import { isPlainNumber } from '../../logic/numerals.js';
import { sumBy } from '../../logic/sums.js';
import { MOST } from '../protocol.js';
import { ancestry, denialOf, ROOT_TYPE } from './domain.js';
import type { Amount, Chance, Condition, Domain, Fluent, Formula, Outcome, Parameter, Update } from './domain.js';
import { atMost, fail, headOf, isWord, listIn, typedList, wordIn } from './syntax.js';
import type { Expression, List, Typed, Word } from './syntax.js';

export const COST = 'total-cost';
/** PPDDL's own function, which no domain declares. */
const REWARD = 'reward';
const RELATIONS = ['<', '<=', '=', '>=', '>'] as const;
const OPERATIONS = ['+', '-', '*', '/'] as const;
const UPDATES = ['assign', 'increase', 'decrease', 'scale-up', 'scale-down'] as const;
const OF_CONDITIONS = ['and', 'or', 'imply', 'exists', 'forall', ...RELATIONS];
const OF_EFFECTS = ['when', 'probabilistic', ...UPDATES];
/** What is recognised but not supported, with the requirement that it belongs to. */
const UNSUPPORTED = new Map([
  ['preference', ':preferences'],
  ['oneof', ':non-deterministic'],
]);
/** Chances are often written to a few digits, as with thirds. */
const ROUNDING = 1e-3;

interface Declared extends Pick<Domain, 'types' | 'predicates' | 'functions'> {
  /** Those that may be named, each with its types. */
  readonly objects: ReadonlyMap<string, readonly string[]>;
  readonly derived: ReadonlySet<string>;
}

/** Reads the formulas of one action, axiom or problem. */
export class Scope {
  constructor(
    private readonly declared: Declared,
    private readonly typeNamed: (words: readonly Word[]) => string,
    /** By the name that is written. */
    private readonly variables: ReadonlyMap<string, Parameter> = new Map(),
    /** The names that variables have been given, in all scopes that come from the first. */
    private readonly taken = new Set<string>(),
  ) {}

  /** The scope with these variables. One without a type takes its own of `usual`. */
  with(items: readonly Expression[], usual: readonly string[] = []): { parameters: Parameter[]; scope: Scope } {
    const own = new Map<string, Parameter>();
    for (const { name: at, types } of argumentsIn(items)) {
      if (!at.word.startsWith('?')) fail(at, `expected a variable, such as ?${at.word}`);
      if (own.has(at.word)) fail(at, `${at.word} is declared twice`);
      const [name, type] = [this.taken.has(at.word) ? `${at.word};${this.taken.size}` : at.word, this.typeNamed(types)];
      this.taken.add(name);
      own.set(at.word, { name, type: (type === ROOT_TYPE && usual[own.size]) || type });
    }
    const scope = new Scope(this.declared, this.typeNamed, new Map([...this.variables, ...own]), this.taken);
    return { parameters: [...own.values()], scope };
  }

  conditions(expression: Expression): Condition[] {
    const flat = (each: Condition): Condition[] => (each.kind === 'and' ? each.parts.flatMap(flat) : [each]);
    return flat(this.condition(expression));
  }

  outcomes(expression: Expression): Outcome[] {
    const results: Outcome['results'][number][] = [];
    const inner = conjunctsOf(expression).flatMap((list): Outcome[] => {
      const head = this.keywordOf(list);
      if (head === 'when') {
        const [condition, effect] = partsOf(list, 'a condition', 'one effect');
        const conditions = this.conditions(condition);
        return this.outcomes(effect).map((each) => ({ ...each, conditions: [...conditions, ...each.conditions] }));
      }
      if (head === 'forall') {
        const [variables, effect] = partsOf(list, 'variables', 'one effect');
        const { parameters, scope } = this.with(listIn(variables, 'variables', list).items);
        return scope.outcomes(effect).map((each) => ({ ...each, variables: [...parameters, ...each.variables] }));
      }
      if (head === 'probabilistic') results.push(this.chance(list));
      else if (isAmong(UPDATES, head)) results.push(...this.updates(head, list));
      else if (head === '=' || list.items.slice(1).map(headOf)[0] === '=') fail(list, 'equality cannot be an effect');
      else results.push(this.basicFact(list));
      return [];
    });
    return results.length > 0 ? [{ variables: [], conditions: [], results }, ...inner] : inner;
  }

  /** One that a problem may state and an action may change, or its denial. */
  basicFact(list: List): Formula {
    if (headOf(list) === 'not') {
      const denied = this.basicFact(listIn(partsOf(list, 'one formula')[0], 'a formula', list));
      return { ...denied, positive: !denied.positive };
    }
    const fact = this.fact(list);
    if (this.declared.derived.has(fact.predicate))
      fail(list, `${fact.predicate} is derived, so only its rules make it true`);
    return fact;
  }

  fact(list: List): Formula {
    const { word: predicate } = wordIn(list.items[0], "a predicate's name", list);
    const types = predicate === '=' ? [ROOT_TYPE, ROOT_TYPE] : this.argumentTypes(predicate, list);
    return { kind: 'fact', predicate, args: this.args(predicate, types, list.items.slice(1), list), positive: true };
  }

  argumentTypes(predicate: string, at: Expression): readonly string[] {
    const types = this.declared.predicates.get(predicate);
    if (types) return types;
    if (UNSUPPORTED.has(predicate)) refuse(at, `(${predicate} ...)`, UNSUPPORTED.get(predicate));
    if (OF_EFFECTS.includes(predicate)) fail(at, `${predicate} belongs in an effect`);
    if (OF_CONDITIONS.includes(predicate)) fail(at, `expected a single fact, not (${predicate} ...)`);
    return fail(at, `the predicate ${predicate} is not declared`);
  }

  /** Whether `=` compares these as numbers, not as objects. */
  isNumeric(sides: readonly Expression[]): boolean {
    const isAmount = ({ word }: Word): boolean =>
      isPlainNumber(word) || word === COST || this.declared.functions.has(word);
    return sides.some((side) => !isWord(side) || (!this.declared.objects.has(side.word) && isAmount(side)));
  }

  isCost(expression: Expression): boolean {
    const name = isWord(expression) ? expression.word : headOf(expression);
    return name === COST || (name === REWARD && !this.declared.functions.has(name));
  }

  amount(expression: Expression): Amount {
    if (isWord(expression) && isPlainNumber(expression.word)) {
      const value = Number(expression.word);
      return Number.isFinite(value) ? value : fail(expression, 'this number is too large');
    }
    const operation = headOf(expression);
    if (!isAmong(OPERATIONS, operation)) return this.fluent(expression);
    const parts = (expression as List).items.slice(1).map((part) => this.amount(part));
    if (operation === '-' && parts.length === 1) return { operation, parts: [0, ...parts] };
    if (parts.length < 2 || (parts.length > 2 && '-/'.includes(operation)))
      fail(expression, `${operation} takes two numbers`);
    return { operation, parts };
  }

  /** One with no arguments may go without parentheses. */
  fluent(expression: Expression): Fluent {
    const [first, ...args] = isWord(expression) ? [expression] : expression.items;
    const { word: name } = wordIn(first, "a function's name", expression);
    if (this.isCost(expression)) refuse(expression, `a formula that reads ${name}`);
    const types = this.declared.functions.get(name) ?? fail(expression, `the function ${name} is not declared`);
    return { name, args: this.args(name, types, args, expression) };
  }

  private condition(expression: Expression): Condition {
    const list = listIn(expression, 'a formula', expression);
    const [head, rest] = [list.items.length === 0 ? 'and' : this.keywordOf(list), list.items.slice(1)];
    if (head === 'and' || head === 'or') return { kind: head, parts: rest.map((part) => this.condition(part)) };
    if (head === 'not') return denialOf(this.condition(partsOf(list, 'one formula')[0]));
    if (head === 'imply') {
      const [given, then] = partsOf(list, 'a condition', 'what follows from it').map((part) => this.condition(part));
      return { kind: 'or', parts: [denialOf(given), then] };
    }
    if (head === 'exists' || head === 'forall') {
      const [variables, body] = partsOf(list, 'variables', 'one formula');
      const { parameters, scope } = this.with(listIn(variables, 'variables', list).items);
      return { kind: head, variables: parameters, body: scope.condition(body) };
    }
    if (!isAmong(RELATIONS, head) || (head === '=' && !this.isNumeric(rest))) return this.fact(list);
    const [left, right] = partsOf(list, 'one number', 'another').map((side) => this.amount(side));
    return { kind: 'comparison', relation: head, sides: [left, right], positive: true };
  }

  /** None for a cost. */
  private updates(operation: Update['operation'], list: List): Update[] {
    const [fluent, amount] = partsOf(list, 'a function', 'a number');
    if (this.isCost(fluent)) return [];
    return [{ kind: 'update', operation, fluent: this.fluent(fluent), amount: this.amount(amount) }];
  }

  private chance(list: List): Chance {
    const ways: Chance['ways'][number][] = [];
    for (let i = 1; i < list.items.length; i += 2) {
      const at = wordIn(list.items[i], 'a probability', list);
      const [top, bottom = 1, extra] = at.word.split('/').map((part) => (isPlainNumber(part) ? Number(part) : NaN));
      const probability = extra === undefined ? top / bottom : NaN;
      if (!(probability >= 0 && probability <= 1)) fail(at, `expected a probability from 0 to 1, not ${at.word}`);
      ways.push({ probability, outcomes: this.outcomes(listIn(list.items[i + 1], 'an effect', at)) });
    }
    if (sumBy(ways, ({ probability }) => probability) > 1 + ROUNDING)
      fail(list, 'these probabilities add up to more than 1');
    return { kind: 'chance', ways };
  }

  /** A domain may have a predicate such as `assign`. Its facts hold no lists. */
  private keywordOf(list: List): string | undefined {
    const head = headOf(list);
    return this.declared.predicates.has(head!) && list.items.every(isWord) ? undefined : head;
  }

  private args(name: string, types: readonly string[], args: readonly Expression[], at: Expression): string[] {
    if (args.length !== types.length)
      fail(at, `${name} takes ${types.length} argument${types.length === 1 ? '' : 's'}, not ${args.length}`);
    return args.map((arg, i) => {
      const { word } = wordIn(arg, 'a variable or an object, not a list', arg);
      const variable = this.variables.get(word);
      const own = variable ? [variable.type] : this.declared.objects.get(word);
      if (!own) fail(arg, `the ${word.startsWith('?') ? 'variable' : 'object'} ${word} is not declared`);
      if (ancestry(this.declared, own).has(types[i]) || (variable && this.overlap(types[i], variable.type)))
        return variable?.name ?? word;
      return fail(arg, `${word} is of type ${own.join(' and ')}, but ${name} takes ${types[i]} here`);
    });
  }

  /** A variable of one type may take a value that fits the other. */
  private overlap(a: string, b: string): boolean {
    return [b, a, ...this.declared.types.keys()].some((type) => {
      const above = ancestry(this.declared, [type]);
      return above.has(a) && above.has(b);
    });
  }
}

export function conjunctsOf(expression: Expression): List[] {
  const list = listIn(expression, 'a formula', expression);
  return headOf(list) === 'and' || list.items.length === 0 ? list.items.slice(1).flatMap(conjunctsOf) : [list];
}

export function argumentsIn(items: readonly Expression[]): Typed[] {
  const typed = typedList(items);
  atMost(
    MOST.arguments,
    'arguments',
    typed.map(({ name }) => name),
  );
  return typed;
}

function partsOf(list: List, ...wanted: string[]): Expression[] {
  if (list.items.length !== wanted.length + 1) fail(list, `${headOf(list)} takes ${wanted.join(' and ')}`);
  return list.items.slice(1);
}

function isAmong<T extends string>(words: readonly T[], word?: string): word is T {
  return words.includes(word as T);
}

export function refuse(at: Expression, what: string, requirement?: string): never {
  return fail(
    at,
    `${what} is not supported${requirement ? ` (${requirement})` : ''}. ` +
      'Supported are ADL, derived predicates, numeric fluents, action costs and probabilistic effects',
  );
}
