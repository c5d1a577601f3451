import type { Literal, Term } from './term.js';

/**
 * A full Prolog that has loaded the same clauses. The engine asks it once per distinct call that it cannot run
 * itself.
 */
export interface Foreign {
  /** The goal is one call, such as `nth1(2, [a, b], X)`. Its unbound arguments are distinct variables. */
  answers(goal: Literal): ForeignReply;
  /** The same Prolog with these facts added. */
  given(facts: readonly Literal[]): Foreign;
}

export interface ForeignReply {
  /** The goal's arguments under each solution, in Prolog's order. Variables may remain in them. */
  readonly answers: readonly (readonly Term[])[];
  /** Set if the call threw, or ran into a limit, after giving those answers. */
  readonly fault?: Fault;
  readonly inferences?: number;
}

/** Why a call has no full set of answers. A call with a fault is never the same as a false one. */
export interface Fault {
  readonly kind: 'error' | 'limit';
  readonly message: string;
}
