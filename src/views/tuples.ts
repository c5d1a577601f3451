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

/** The texts of the first items, and then `3 more` if there are others. */
export function cutShort<T>(items: readonly T[], most: number, textOf: (item: T) => string): string[] {
  const texts = items.slice(0, most).map(textOf);
  return items.length > most ? [...texts, `${items.length - most} more`] : texts;
}
