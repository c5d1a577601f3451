/**
 * A Prolog term. An atom is a string. A number is an integer if it is a safe integer, else a float;
 * `bigint` holds larger integers and `WholeFloat` the floats that a number would mistake for integers.
 */
export type Term = string | number | bigint | WholeFloat | Text | Variable | Compound | List;

export interface WholeFloat {
  readonly kind: 'float';
  readonly value: number;
}

/** A double-quoted string. */
export interface Text {
  readonly kind: 'text';
  readonly value: string;
}

/** Within a clause, variables of one name are one variable. The reader gives each `_` a name of its own. */
export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
}

export interface Compound {
  readonly kind: 'compound';
  readonly name: string;
  readonly args: readonly Term[];
}

/** `[a, b | Tail]`, kept flat so that long lists cost no stack. A tail is never a list, and needs an item before it. */
export interface List {
  readonly kind: 'list';
  readonly items: readonly Term[];
  readonly tail?: Term;
}

/** What can be called: a fact, a head or a goal. Control constructs such as `\+` and `;` are compounds. */
export type Literal = string | Compound;

/** The body is a conjunction, and empty for a fact. */
export interface Clause {
  readonly head: Literal;
  readonly body: readonly Literal[];
}

export function integerTerm(value: bigint): Term {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function floatTerm(value: number): Term {
  return Number.isSafeInteger(value) ? { kind: 'float', value } : value;
}

export function variable(name: string): Variable {
  return { kind: 'variable', name };
}

/** `name(args...)`, or the atom `name` when there are no arguments. */
export function literal(name: string, args: readonly Term[] = []): Literal {
  return args.length === 0 ? name : { kind: 'compound', name, args };
}

export function list(items: readonly Term[], tail?: Term): Term {
  if (tail === undefined) return { kind: 'list', items };
  if (isList(tail)) return list([...items, ...tail.items], tail.tail);
  return items.length === 0 ? tail : { kind: 'list', items, tail };
}

export function isVariable(term: Term): term is Variable {
  return typeof term === 'object' && term.kind === 'variable';
}

export function isCompound(term: Term): term is Compound {
  return typeof term === 'object' && term.kind === 'compound';
}

export function isList(term: Term): term is List {
  return typeof term === 'object' && term.kind === 'list';
}

export function isLiteral(term: Term): term is Literal {
  return typeof term === 'string' || isCompound(term);
}

export function nameOf(goal: Literal): string {
  return typeof goal === 'string' ? goal : goal.name;
}

export function argsOf(goal: Literal): readonly Term[] {
  return typeof goal === 'string' ? [] : goal.args;
}

/** The arguments of the term, if it has this name and arity. */
export function argumentsIf(term: Term, name: string, arity: number): readonly Term[] | undefined {
  return isCompound(term) && term.args.length === arity && term.name === name ? term.args : undefined;
}

/** `name/arity`, the key of a predicate. */
export function indicatorOf(goal: Literal): string {
  return `${nameOf(goal)}/${argsOf(goal).length}`;
}

/** Splits `name/arity`. */
export function parseIndicator(indicator: string): { name: string; arity: number } {
  const slash = indicator.lastIndexOf('/');
  return { name: indicator.slice(0, slash), arity: Number(indicator.slice(slash + 1)) };
}

export function isGround(term: Term): boolean {
  if (typeof term !== 'object') return true;
  if (isCompound(term)) return term.args.every(isGround);
  return isList(term) ? term.items.every(isGround) && isGround(term.tail ?? '') : !isVariable(term);
}

/** The names of the variables in the terms, in order of first appearance. */
export function variablesOf(terms: readonly Term[], found = new Set<string>()): Set<string> {
  for (const term of terms) {
    if (isVariable(term)) found.add(term.name);
    else if (isCompound(term)) variablesOf(term.args, found);
    else if (isList(term)) variablesOf(term.tail === undefined ? term.items : [...term.items, term.tail], found);
  }
  return found;
}

/** Replaces each variable for which `valueOf` gives a term. */
export function substitute(term: Literal, valueOf: (name: string) => Term | undefined): Literal;
export function substitute(term: Term, valueOf: (name: string) => Term | undefined): Term;
export function substitute(term: Term, valueOf: (name: string) => Term | undefined): Term {
  const within = (part: Term): Term => substitute(part, valueOf);
  if (isVariable(term)) return valueOf(term.name) ?? term;
  if (isCompound(term)) return { kind: 'compound', name: term.name, args: term.args.map(within) };
  if (isList(term)) return list(term.items.map(within), term.tail === undefined ? undefined : within(term.tail));
  return term;
}
