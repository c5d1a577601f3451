import { ascending, numberIn } from './collections.js';
import {
  isCompound,
  isList,
  isVariable,
  substitute,
  variable,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from './term.js';

/** A, B, ... Z, A1, B1, ... */
export function variableName(index: number): string {
  return String.fromCharCode(65 + (index % 26)) + (index < 26 ? '' : Math.floor(index / 26));
}

/** Equal for two terms exactly when they are equal, given the spelling of each variable. */
export function termKey(term: Term, spell: (name: string) => string = (name) => `_${name}`): string {
  if (typeof term !== 'object') return typeof term === 'string' ? JSON.stringify(term) : String(term);
  if (isVariable(term)) return spell(term.name);
  const all = (terms: readonly Term[]): string => terms.map((part) => termKey(part, spell)).join();
  if (isCompound(term)) return `${JSON.stringify(term.name)}(${all(term.args)})`;
  if (isList(term)) return `[${all(term.items)}${term.tail === undefined ? '' : `|${termKey(term.tail, spell)}`}]`;
  return term.kind + JSON.stringify(term.value);
}

/** A way to begin the body: the variables in order of appearance, and the literals placed and left. */
interface Ordering {
  readonly names: readonly string[];
  readonly placed: readonly Literal[];
  readonly left: readonly Literal[];
}

/**
 * One form for all clauses that are equal up to the names of variables and the order of the body.
 * The body is put in the order with the least key, which need not be an order that Prolog can run.
 */
export function canonicalClause({ head, body }: Clause): { clause: Clause; key: string } {
  const headNames = [...variablesOf([head])];
  let key = keyAfter(head, headNames);
  let orderings: Ordering[] = [{ names: headNames, placed: [], left: body }];
  while (orderings[0].left.length > 0) {
    const options = orderings.flatMap((from) =>
      from.left.map((goal, i) => ({ from, i, key: keyAfter(goal, from.names) })),
    );
    const least = options.reduce((best, option) => (option.key < best ? option.key : best), options[0].key);
    key += least;
    orderings = distinct(options.filter((option) => option.key === least).map(({ from, i }) => place(from, i)));
  }
  const [{ names, placed }] = orderings;
  const rename = (goal: Literal): Literal => substitute(goal, (name) => variable(variableName(names.indexOf(name))));
  return { clause: { head: rename(head), body: placed.map(rename) }, key };
}

/** Begins with a mark that sorts literals joined to those before ahead of the rest, which keeps ties few. */
function keyAfter(goal: Literal, known: readonly string[]): string {
  const names = [...known];
  let joined = false;
  const key = termKey(goal, (name) => {
    joined ||= known.includes(name);
    return `_${numberIn(names, name)}`;
  });
  return (joined ? '&' : ';') + key;
}

function place({ names, placed, left }: Ordering, index: number): Ordering {
  const goal = left[index];
  return { names: [...variablesOf([goal], new Set(names))], placed: [...placed, goal], left: left.toSpliced(index, 1) };
}

/** Two orderings with the same literals left, up to the names still free, end in the same key. */
function distinct(orderings: Ordering[]): Ordering[] {
  if (orderings.length === 1) return orderings;
  const byRest = new Map<string, Ordering>();
  for (const ordering of orderings) {
    const names = [...ordering.names];
    const rest = ordering.left
      .map((goal) => ({ goal, key: keyAfter(goal, ordering.names) }))
      .sort((a, b) => ascending(a.key, b.key))
      .map(({ goal }) => termKey(goal, (name) => `_${numberIn(names, name)}`));
    byRest.set(rest.join(';'), ordering);
  }
  return [...byRest.values()];
}
