// Theories, written in Prolog's syntax.
import { readClauses, readTerm } from '../../../src/logic/syntax/reader.js';
import { argsOf, nameOf, type List, type Literal } from '../../../src/logic/term.js';
import type { Concept, Theory } from '../../../src/theory/theory.js';

export function goals(text: string): Literal[] {
  return (readTerm(`[${text}]`) as List).items.filter((goal) => goal !== 'true') as Literal[];
}

/** `law('grab(X): clear(X)', 'holding(X)', 'on_floor(X)')`. */
export function law(rule: string, adds: string, deletes = ''): Theory['laws'][number] {
  const [action, ...body] = goals(rule.replace(':', ','));
  return { action, body, adds: goals(adds), deletes: goals(deletes), right: 4, wrong: 0 };
}

export function concept(text: string, sort = 'thing'): Concept {
  const clauses = readClauses(text);
  return { name: nameOf(clauses[0].head), sorts: argsOf(clauses[0].head).map(() => sort), clauses, origin: 'shared' };
}

export function theoryOf(parts: Partial<Theory>): Theory {
  return { laws: [], payoffs: [], concepts: [], insights: [], bits: { theory: 100, errors: 7 }, ...parts };
}
