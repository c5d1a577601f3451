import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isLiteral,
  literal,
  type Literal,
  type Term,
  isVariable,
  variable,
} from './term.js';

/** The parts of `A, B, C`, however it is bracketed. */
export function conjunctsOf(goal: Literal): Literal[];
export function conjunctsOf(term: Term): Term[];
export function conjunctsOf(term: Term): Term[] {
  return argumentsIf(term, ',', 2)?.flatMap((part) => conjunctsOf(part)) ?? [term];
}

export function conjunctionOf(goals: readonly Literal[]): Literal;
export function conjunctionOf(terms: readonly Term[]): Term;
export function conjunctionOf(goals: readonly Term[]): Term {
  return goals.length === 0 ? 'true' : goals.reduceRight((rest, first) => literal(',', [first, rest]));
}

export function negationOf(goals: readonly Literal[]): Literal {
  return literal('\\+', [conjunctionOf(goals)]);
}

/** Every term in the goal that could be a call, so also those inside `findall/3` and the like. */
export function callsIn(term: Term): string[] {
  return isLiteral(term) ? [indicatorOf(term), ...argsOf(term).flatMap(callsIn)] : [];
}

/** The goals under a `\+`, if this is one. */
export function negatedIn(goal: Literal): Literal[] | undefined {
  return indicatorOf(goal) === '\\+/1' ? conjunctsOf(argsOf(goal)[0] as Literal) : undefined;
}

/** The sum of an amount over the solutions of some goals. A count is the sum of 1. */
export interface Total {
  readonly goals: readonly Literal[];
  readonly amount: Term;
  /** The name of its variable. */
  readonly result: string;
}

export function totalOf({ goals, amount, result }: Total): Literal {
  return literal('aggregate_all', [
    amount === 1 ? 'count' : literal('sum', [amount]),
    conjunctionOf(goals),
    variable(result),
  ]);
}

export function totalIn(goal: Literal): Total | undefined {
  const [kind, goals, result] = argumentsIf(goal, 'aggregate_all', 3) ?? [];
  const amount = kind === 'count' ? 1 : kind && argumentsIf(kind, 'sum', 1)?.[0];
  return amount && isVariable(result)
    ? { goals: conjunctsOf(goals as Literal), amount, result: result.name }
    : undefined;
}
