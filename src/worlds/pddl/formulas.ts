// Conditions and effects, checked against what has been declared.
import { ancestry, type Domain, type Formula, type Outcome, type Parameter } from './domain.js';
import { fail, headOf, isWord, listIn, wordIn, type Expression, type List } from './syntax.js';

/** What is recognised but not supported, with the requirement that it belongs to. */
const UNSUPPORTED = new Map(
  Object.entries({
    ':disjunctive-preconditions': ['or', 'imply'],
    ':existential-preconditions': ['exists'],
    ':universal-preconditions': ['forall'],
    ':numeric-fluents': ['<', '>', '<=', '>=', 'assign', 'increase', 'decrease', 'scale-up', 'scale-down'],
    ':preferences': ['preference'],
    ':probabilistic-effects': ['probabilistic'],
    ':non-deterministic': ['oneof'],
  }).flatMap(([requirement, words]) => words.map((word) => [word, requirement])),
);

export interface Scope extends Pick<Domain, 'types' | 'predicates'> {
  /** Those that may be named, each with its types. */
  readonly objects: ReadonlyMap<string, readonly string[]>;
  readonly variables?: readonly Parameter[];
}

export function scopeWith(scope: Scope, variables: readonly Parameter[]): Scope {
  return { ...scope, variables: [...(scope.variables ?? []), ...variables] };
}

export function conjunctsOf(expression: Expression): List[] {
  const list = listIn(expression, 'a formula', expression);
  return headOf(list) === 'and' || list.items.length === 0 ? list.items.slice(1).flatMap(conjunctsOf) : [list];
}

export function readFormula(list: List, scope: Scope): Formula {
  const { word: predicate } = wordIn(list.items[0], "a predicate's name", list);
  const args = list.items.slice(1);
  if (predicate === 'not') {
    if (args.length !== 1) fail(list, 'not takes one formula');
    if (headOf(args[0]) === 'and') refuse(list, '(not (and ...))', ':disjunctive-preconditions');
    const denied = readFormula(listIn(args[0], 'a formula', list), scope);
    return { ...denied, positive: !denied.positive };
  }
  const types = predicate === '=' ? ['object', 'object'] : scope.predicates.get(predicate);
  if (!types && UNSUPPORTED.has(predicate)) refuse(list, `(${predicate} ...)`, UNSUPPORTED.get(predicate)!);
  if (predicate === '=' && !args.every(isWord)) refuse(list, 'a comparison of functions', ':numeric-fluents');
  if (!types)
    fail(list, predicate === 'when' ? 'when belongs in an effect' : `the predicate ${predicate} is not declared`);
  if (args.length !== types.length)
    fail(list, `${predicate} takes ${types.length} argument${types.length === 1 ? '' : 's'}, not ${args.length}`);
  return { predicate, args: args.map((arg, i) => argument(arg, types[i], predicate, scope)), positive: true };
}

function argument(arg: Expression, type: string, predicate: string, scope: Scope): string {
  const { word } = wordIn(arg, 'a variable or an object, not a list', arg);
  const own = typesOf(word, scope);
  if (!own) fail(arg, `the ${word.startsWith('?') ? 'variable' : 'object'} ${word} is not declared`);
  if (ancestry(scope, own).has(type) || (word.startsWith('?') && overlap(type, own[0], scope))) return word;
  return fail(arg, `${word} is of type ${own.join(' and ')}, but ${predicate} takes ${type} here`);
}

function typesOf(word: string, { objects, variables }: Scope): readonly string[] | undefined {
  const variable = variables?.find(({ name }) => name === word);
  return variable ? [variable.type] : objects.get(word);
}

/** A variable of one type may take a value that fits the other. */
function overlap(a: string, b: string, scope: Scope): boolean {
  return [b, a, ...scope.types.keys()].some((type) => {
    const above = ancestry(scope, [type]);
    return above.has(a) && above.has(b);
  });
}

export function readConditions(expression: Expression, scope: Scope): Formula[] {
  return conjunctsOf(expression).map((list) => readFormula(list, scope));
}

export function readOutcomes(
  expression: Expression,
  scope: Scope,
  readVariables: (list: List) => Parameter[],
): Outcome[] {
  return conjunctsOf(expression).flatMap((list): Outcome[] => {
    const [head, [, first, second, extra]] = [headOf(list), list.items];
    if (head === 'increase' && first && (isWord(first) ? first.word : headOf(first)) === 'total-cost') return [];
    if (head !== 'when' && head !== 'forall') {
      const result = readFormula(list, scope);
      if (result.predicate === '=') fail(list, 'equality cannot be an effect');
      return [{ variables: [], conditions: [], result }];
    }
    if (!second || extra) fail(list, `${head} takes ${head === 'when' ? 'a condition' : 'variables'} and one effect`);
    const variables = head === 'forall' ? readVariables(listIn(first, 'variables', list)) : [];
    const reused = variables.find(({ name }) => typesOf(name, scope));
    if (reused) fail(first, `the variable ${reused.name} is already in use`);
    const conditions = head === 'when' ? readConditions(first, scope) : [];
    return readOutcomes(second, scopeWith(scope, variables), readVariables).map((inner) => ({
      variables: [...variables, ...inner.variables],
      conditions: [...conditions, ...inner.conditions],
      result: inner.result,
    }));
  });
}

export function refuse(at: Expression, what: string, requirement?: string): never {
  return fail(
    at,
    `${what} is not supported${requirement ? ` (${requirement})` : ''}. ` +
      'Supported are typed STRIPS, constants, equality, negative preconditions, conditional effects and action costs',
  );
}
