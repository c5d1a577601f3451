import { loadBackground, type Background } from '../logic/background.js';
import { callsIn } from '../logic/goals.js';
import { InputError } from '../logic/input-error.js';
import { printClause } from '../logic/syntax/printer.js';
import { clauseOf, readClauses, readSentences } from '../logic/syntax/reader.js';
import { argsOf, indicatorOf, isLiteral, isVariable, literal, nameOf, variablesOf } from '../logic/term.js';
import type { Clause, Literal, Term } from '../logic/term.js';
import { Vocabulary } from './vocabulary.js';
import { WorldError, type Description } from './world.js';

const CONTROL = new Set([':-/2', ',/2', ';/2', '->/2', '*->/2', '\\+/1', 'not/1', 'once/1']);
/** Goals that only test their arguments. */
const TESTS = new Set([
  '\\+',
  'not',
  'forall',
  '<',
  '>',
  '=<',
  '>=',
  '=:=',
  '=\\=',
  '\\=',
  '==',
  '\\==',
  '@<',
  '@>',
  '@=<',
  '@>=',
  'dif',
]);

/** A world's background knowledge, and what it adds to perception. */
export interface PriorKnowledge {
  readonly vocabulary: Vocabulary;
  readonly background: Background;
  /** As the world wrote it, unless a predicate had to be renamed. */
  readonly text: string;
  /** A head of each predicate that rests on the world's facts and can list its answers. */
  readonly derived: readonly Literal[];
  /** Those that rest on the world's facts but cannot, as `name/arity`. */
  readonly unlistable: readonly string[];
  /** The predicates that its clauses call, as `name/arity`. */
  readonly consumed: ReadonlySet<string>;
}

export async function priorKnowledgeOf(description: Description): Promise<PriorKnowledge> {
  try {
    return await analyse(description);
  } catch (error) {
    throw error instanceof InputError ? new WorldError(`its Prolog cannot be read: ${error.message}`) : error;
  }
}

async function analyse(description: Description): Promise<PriorKnowledge> {
  const written = description.background ?? '';
  const heads = readClauses(written, 'background').map(({ head }) => head);
  const isOperator = (head: Literal): boolean => !/^\p{L}/u.test(nameOf(head));
  const vocabulary = new Vocabulary(
    description,
    heads.filter((head) => !isOperator(head)).map((head) => [nameOf(head), argsOf(head).length]),
  );
  const text = withNewNames(written, 'background', vocabulary.renamed);
  const background = await loadBackground(text, { file: 'background', open: vocabulary.indicators });
  const grounded = restingOn(vocabulary.indicators, background.clauses);
  const byPredicate = new Map(background.clauses.map(({ head }) => [indicatorOf(head), head]));
  const unlistable = new Set(
    background.clauses.filter((clause) => !bindsItsHead(clause)).map(({ head }) => indicatorOf(head)),
  );
  return {
    vocabulary,
    background,
    text,
    derived: [...byPredicate].filter(([key]) => grounded.has(key) && !unlistable.has(key)).map(([, head]) => head),
    unlistable: [...unlistable].filter((key) => grounded.has(key)),
    consumed: new Set(background.clauses.flatMap(({ body }) => body.flatMap(callsIn))),
  };
}

/** Prolog text in which the world's clashing predicates have their new names. */
export function withNewNames(text: string, file: string, renamed: ReadonlyMap<string, string>): string {
  const sentences = readSentences(text, file);
  if (renamed.size === 0) return text.trimEnd();
  const rename = (term: Term, isGoal: boolean): Term => {
    if (!isLiteral(term) || (typeof term === 'string' && !isGoal)) return term;
    const key = indicatorOf(term);
    return literal(
      renamed.get(key) ?? nameOf(term),
      argsOf(term).map((arg) => rename(arg, CONTROL.has(key))),
    );
  };
  return sentences
    .map((sentence) => printClause(clauseOf({ ...sentence, term: rename(sentence.term, true) })))
    .join('\n');
}

function restingOn(indicators: readonly string[], clauses: readonly Clause[]): Set<string> {
  const reached = new Set(indicators);
  const rules = clauses
    .filter(({ body }) => body.length > 0)
    .map(({ head, body }) => ({ head, calls: body.flatMap(callsIn) }));
  for (const key of reached)
    for (const { head, calls } of rules) if (calls.includes(key)) reached.add(indicatorOf(head));
  return reached;
}

function bindsItsHead({ head, body }: Clause): boolean {
  const boundBy = (goal: Term): string[] => {
    if (!isLiteral(goal) || TESTS.has(nameOf(goal))) return [];
    const [first, second] = argsOf(goal);
    if (indicatorOf(goal) === 'is/2') return isVariable(first) ? [first.name] : [];
    if (indicatorOf(goal) === ';/2') return boundBy(first).filter((name) => boundBy(second).includes(name));
    return CONTROL.has(indicatorOf(goal)) ? argsOf(goal).flatMap(boundBy) : [...variablesOf([goal])];
  };
  const bound = new Set(body.flatMap(boundBy));
  return [...variablesOf([head])].every((name) => bound.has(name));
}
