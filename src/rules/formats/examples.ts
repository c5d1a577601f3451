import { InputError, placeOf, type Place } from '../../logic/input-error.js';
import { isDeclaration } from '../../logic/syntax/directives.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { directiveOf, type ReadOptions, type Sentence } from '../../logic/syntax/reader.js';
import {
  argsOf,
  argumentsIf,
  isCompound,
  isGround,
  isLiteral,
  type Compound,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { MOST_ARGUMENTS } from '../task.js';
import { sentencesOf, type Source, type WrittenExamples } from './source.js';

function isLabel(term: Term): term is Compound {
  return isCompound(term) && term.args.length === 1 && (term.name === 'pos' || term.name === 'neg');
}

/** Gathers the examples that are written `pos(...)` and `neg(...)`. */
export class LabelledExamples {
  readonly positives: Literal[] = [];
  readonly negatives: Literal[] = [];
  readonly exampleRules: Sentence[] = [];

  /** Takes the sentence if it is about examples, and otherwise says that it is left. */
  readonly leaves = (sentence: Sentence): boolean => {
    const { term } = sentence;
    if (isLabel(term)) (term.name === 'pos' ? this.positives : this.negatives).push(exampleOf(term.args[0], sentence));
    else if (isLabel(argumentsIf(term, ':-', 2)?.[0] ?? '')) this.exampleRules.push(sentence);
    else return true;
    return false;
  };

  get examples(): WrittenExamples {
    return { positives: this.positives, negatives: this.negatives, exampleRules: this.exampleRules };
  }
}

/** The examples of a file that holds nothing else, but for helpers of the rules that generate them. */
export function readLabelled(source: Source, options?: ReadOptions): WrittenExamples {
  const labels = new LabelledExamples();
  const rest = sentencesOf(source, options, labels.leaves);
  const others = rest.filter(({ term }) => !isDeclaration(directiveOf(term) ?? ''));
  if (labels.exampleRules.length > 0 || others.some(({ term }) => directiveOf(term) !== undefined)) {
    return { ...labels.examples, exampleRules: [...rest, ...labels.exampleRules] };
  }
  if (others.length === 0) return labels.examples;
  throw new InputError(`expected pos(...) or neg(...), found ${excerpt(others[0].term)}`, placeOf(others[0]));
}

/** The facts of a `.f` or `.n` file. Progol writes a negative as `:- Fact.` */
export function plainExamples(sentences: readonly Sentence[]): Literal[] {
  return sentences.flatMap((sentence) => {
    const directive = directiveOf(sentence.term);
    const isSetting =
      directive !== undefined && (isDeclaration(directive) || argumentsIf(directive, 'set_prolog_flag', 2));
    return isSetting ? [] : exampleOf(directive ?? sentence.term, sentence);
  });
}

const CONNECTIVES = new Set([':-', '?-', ',', ';', '\\+']);

export function groundFactOf(term: Term, place: Place): Literal {
  const isFact = isLiteral(term) && !(isCompound(term) && CONNECTIVES.has(term.name));
  if (isFact && isGround(term)) return term;
  const rule = isFact ? 'may hold no variables, so quote any name that starts with a capital' : 'must be one fact';
  throw new InputError(`an example ${rule}: ${excerpt(term)}`, placeOf(place));
}

export function exampleOf(term: Term, place: Place): Literal {
  const fact = groundFactOf(term, place);
  if (argsOf(fact).length <= MOST_ARGUMENTS) return fact;
  throw new InputError(`an example may have ${MOST_ARGUMENTS} arguments at most: ${excerpt(term)}`, placeOf(place));
}

const EXCERPT_LENGTH = 100;

/** A term, short enough for a message. */
export function excerpt(term: Term): string {
  const text = printTerm(term);
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}...` : text;
}
