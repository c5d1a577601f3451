// theory.pl is loaded in a Prolog with no sandbox, and parts of it may come from anyone. So loading it must run nothing.
import { conjunctionOf, conjunctsOf } from '../logic/goals.js';
import { InputError } from '../logic/input-error.js';
import { isDeclaration, itemsOf } from '../logic/syntax/directives.js';
import { printClause, printTerm } from '../logic/syntax/printer.js';
import { isProtected } from '../logic/syntax/protected.js';
import { clauseOf, directiveOf, readSentences } from '../logic/syntax/reader.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isLiteral,
  literal,
  nameOf,
  parseIndicator,
  type Clause,
  type Term,
} from '../logic/term.js';

const DECLARATIONS = new Set(['dynamic/1', 'dynamic/2', 'discontiguous/1', 'table/1', 'style_check/1']);
const IMPORTS = new Set(['use_module/1', 'use_module/2', 'ensure_loaded/1']);
/** Other libraries may act when they are loaded, or run parts of the file. Most are found without an import anyway. */
const LIBRARIES = new Set(
  `aggregate apply assoc clpb clpfd clpq clpr dcg/basics dcg/high_order dif error heaps lists occurs ordsets pairs random
   rbtrees solution_sequences strings terms ugraphs when yall`.split(/\s+/),
);
/** The arguments that each kind of rule adds to its head. */
const NECKS = new Map(Object.entries({ ':-/2': 0, '=>/2': 0, '?=>/2': 0, '-->/2': 2, '==>/2': 2 }));
const COMMENT_OR_SIMPLE_QUOTE = /%(?:\P{C}|\t)*|(?<!\w)'[^'\\\p{C}]*'|(?<!\w)"[^"\\\p{C}]*"/gu;
/** With these, one reader of Prolog could take for code what another takes for a comment or a name. */
const AMBIGUOUS = /['"`]|\/\*|\{\s*\||#!|[^\p{L} -~\t\n]/u;

/**
 * Someone else's Prolog, as it was written if that is safe. Otherwise it is written anew, without what would run.
 * `loaded` holds the clauses that it came to in the sandbox, where all of it did run.
 */
export function inertText(written: string, loaded?: readonly Clause[]): string {
  const text = written.replaceAll('\r\n', '\n');
  const terms = readSentences(text).map(({ term }) => term);
  const isPlain = !text.includes('end_of_file') && !AMBIGUOUS.test(text.replace(COMMENT_OR_SIMPLE_QUOTE, ' '));
  if (isPlain && terms.every(isInert)) return text;

  const goals = terms.flatMap((term) => directiveOf(term) ?? []).flatMap(conjunctsOf);
  const rules = terms.filter((term) => directiveOf(term) === undefined);
  const isComputed = !goals.every(isDeclaration) || !rules.every(isInert);
  return [
    ...goals.map(
      (goal) => `${isInertGoal(goal) ? '' : '% Left out, so that loading runs nothing: '}:- ${printTerm(goal)}.`,
    ),
    ...(loaded && isComputed ? outcomeOf(rules, loaded) : rules).filter(isInert).map(printRule),
  ].join('\n');
}

/** For a whole theory, since what it inherited from an earlier run may come from anyone too. */
export function refuseUnlessInert(text: string): void {
  const active = readSentences(text, 'theory.pl').find(({ term }) => !isInert(term));
  if (active) throw new InputError(`loading the theory could run a program, through ${printTerm(active.term)}`);
}

/** The sandbox gives no clauses back for a predicate with tables or guards, so those stay as they were written. */
function outcomeOf(rules: readonly Term[], loaded: readonly Clause[]): Term[] {
  return loaded.flatMap(({ head, body }) => {
    if (body[0] === '$foreign') return rules.filter((rule) => definedBy(rule) === indicatorOf(head));
    return body.length === 0 ? [head] : [literal(':-', [head, conjunctionOf(body)])];
  });
}

function printRule(term: Term): string {
  return printClause(clauseOf({ term }));
}

function isInert(term: Term): boolean {
  const directive = directiveOf(term);
  if (directive !== undefined) return conjunctsOf(directive).every(isInertGoal);
  const defined = definedBy(term);
  if (defined === undefined || NECKS.has(defined)) return false;
  const { name, arity } = parseIndicator(defined);
  // SWI-Prolog's own helpers start with a dollar sign, and a file may redefine them.
  return !isProtected(name, arity) && !name.startsWith('$');
}

function isInertGoal(goal: Term): boolean {
  if (!isLiteral(goal)) return false;
  if (!IMPORTS.has(indicatorOf(goal)))
    return DECLARATIONS.has(indicatorOf(goal)) || printTerm(goal) === 'encoding(utf8)';
  return itemsOf(argsOf(goal)[0]).every((source) =>
    LIBRARIES.has(printTerm(argumentsIf(source, 'library', 1)?.[0] ?? '')),
  );
}

/** As `name/arity`. Nothing, if the head names a module. */
function definedBy(rule: Term): string | undefined {
  if (!isLiteral(rule)) return undefined;
  const added = NECKS.get(indicatorOf(rule));
  const [head] = added === undefined ? [rule] : conjunctsOf(argsOf(rule)[0]);
  return isLiteral(head) && nameOf(head) !== ':' ? `${nameOf(head)}/${argsOf(head).length + (added ?? 0)}` : undefined;
}
