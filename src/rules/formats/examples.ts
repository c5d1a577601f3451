import { startProlog } from '../../logic/background.js';
import { InputError, type Place } from '../../logic/input-error.js';
import { isDeclaration } from '../../logic/syntax/directives.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argumentsIf, directiveOf, placeOf, type Sentence } from '../../logic/syntax/reader.js';
import {
  isCompound,
  isList,
  isLiteral,
  isVariable,
  literal,
  variable,
  type Literal,
  type Term,
} from '../../logic/term.js';
import type { Examples } from './source.js';

/** Whether the sentence is a fact or a rule for `pos/1` or `neg/1`. */
export function isLabel({ term }: Sentence): boolean {
  const head = argumentsIf(term, ':-', 2)?.[0] ?? term;
  return isCompound(head) && head.args.length === 1 && (head.name === 'pos' || head.name === 'neg');
}

/** The examples of a file of `pos(...)` and `neg(...)`. Rules for them are run in SWI-Prolog, with the background. */
export async function labelledExamples(
  sentences: readonly Sentence[],
  background: readonly Sentence[],
): Promise<Examples> {
  const positives: Literal[] = [];
  const negatives: Literal[] = [];
  let stray: Sentence | undefined;
  for (const sentence of sentences) {
    const { term } = sentence;
    const directive = directiveOf(term);
    if (isCompound(term) && term.args.length === 1 && (term.name === 'pos' || term.name === 'neg')) {
      (term.name === 'pos' ? positives : negatives).push(exampleOf(term.args[0], sentence));
    } else if (directive === undefined ? isLabel(sentence) : !isDeclaration(directive)) {
      return generatedExamples([...background, ...sentences], sentence.file);
    } else if (directive === undefined) stray ??= sentence;
  }
  if (stray) throw new InputError(`expected pos(...) or neg(...), found ${excerpt(stray.term)}`, placeOf(stray));
  return { positives, negatives };
}

async function generatedExamples(sentences: readonly Sentence[], file?: string): Promise<Examples> {
  const prolog = await startProlog(sentences, { open: ['pos/1', 'neg/1'], inOrder: true });
  const problem = prolog.problems.find(({ place }) => place.file === file);
  if (problem) throw problem;
  const [positives, negatives] = ['pos', 'neg'].map((label) => {
    const { answers, fault } = prolog.all(literal(label, [variable('Example')]));
    if (fault) throw new InputError(`the rules for ${label}/1 cannot be run: ${fault.message}`, { file });
    return answers.map(([example]) => exampleOf(example, { file }));
  });
  return { positives, negatives };
}

const CONNECTIVES = new Set([':-', '?-', ',', ';', '\\+']);

export function exampleOf(term: Term, place: Place): Literal {
  const isFact = isLiteral(term) && !(isCompound(term) && CONNECTIVES.has(term.name));
  if (isFact && isGround(term)) return term;
  const rule = isFact ? 'may hold no variables, so quote any name that starts with a capital' : 'must be one fact';
  throw new InputError(`an example ${rule}: ${excerpt(term)}`, placeOf(place));
}

function isGround(term: Term): boolean {
  if (typeof term !== 'object') return true;
  if (isCompound(term)) return term.args.every(isGround);
  return isList(term) ? term.items.every(isGround) && isGround(term.tail ?? '') : !isVariable(term);
}

const EXCERPT_LENGTH = 100;

/** A term, short enough for a message. */
export function excerpt(term: Term): string {
  const text = printTerm(term);
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}...` : text;
}
