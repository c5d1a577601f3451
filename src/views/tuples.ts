import { termOf } from '../agent/vocabulary.js';
import type { Fact } from '../agent/world.js';
import { printTerm } from '../logic/syntax/printer.js';
import { literal, type Literal } from '../logic/term.js';

export function literalOf([name, ...values]: Fact): Literal {
  return literal(name, values.map(termOf));
}

/** A fact or an action as a world writes it, in Prolog. */
export function tupleText(tuple: Fact): string {
  return printTerm(literalOf(tuple));
}
