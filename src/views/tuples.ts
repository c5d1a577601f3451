import { termOf } from '../agent/vocabulary.js';
import type { Fact } from '../agent/world.js';
import { printTerm } from '../logic/syntax/printer.js';
import { isCompound, isList, list, literal, type Literal, type Term } from '../logic/term.js';

const DIGITS = 6;

export function literalOf([name, ...values]: Fact): Literal {
  return literal(name, values.map(termOf));
}

/** A fact or an action as a world writes it, in Prolog. */
export function tupleText(tuple: Fact): string {
  return printTerm(literalOf(tuple));
}

/** For reading only. Whole numbers stay as they are. */
export function withShortNumbers(term: Term): Term {
  if (typeof term === 'number') return Number.isInteger(term) ? term : Number(term.toPrecision(DIGITS));
  if (isList(term)) return list(term.items.map(withShortNumbers));
  return isCompound(term) ? literal(term.name, term.args.map(withShortNumbers)) : term;
}

/** The texts of the first items, and then `3 more` if there are others. */
export function cutShort<T>(items: readonly T[], most: number, textOf: (item: T) => string): string[] {
  const texts = items.slice(0, most).map(textOf);
  return items.length > most ? [...texts, `${items.length - most} more`] : texts;
}
