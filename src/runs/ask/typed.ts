// Facts as people type them: Prolog, and the spellings that can mean nothing else.
import { InputError, placeOf, type Place } from '../../logic/input-error.js';
import { itemsOf } from '../../logic/syntax/directives.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { readSentences, type Sentence } from '../../logic/syntax/reader.js';
import { argsOf, argumentsIf, isLiteral, literal, nameOf, type Literal, type Term } from '../../logic/term.js';
import { linesOf } from '../../logic/text.js';

/** JSON begins so, and a Prolog list of facts does not. */
export const JSON_START = /^\s*(?:\{|\[\s*["[])/;

export const HINT = 'Write facts as on(a, b), on(b, c)';
const VERBATIM = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*/u;
/** `truck-1`, as PDDL has it, and `On(`, which can be no variable. */
const UNQUOTED = /(?<![\p{L}\p{N}_.])(?:\p{Ll}[\p{L}\p{N}_]*(?:-[\p{L}\p{N}_]+)+|\p{Lu}[\p{L}\p{N}_]*(?=\())/u;
/** Between two facts, `and` or a line's end does for a comma. */
const JOINT = /(?<=[\p{L}\p{N})'\]])(?:\s+and(?=\s+[\p{L}'\\])|(?=[ \t\r]*\n\s*[\p{L}']))/u;
const SIGN = /(?:<=|!=)(?!\s*[,)\]])|\bnot(?=\s+[\p{L}'(])/u;
const SIGNS: Record<string, string> = { '<=': '=<', '!=': '\\=', not: '\\+' };
const SPELLING = new RegExp([VERBATIM, UNQUOTED, JOINT, SIGN].map(({ source }) => `(${source})`).join('|'), 'gu');

export interface Typed {
  readonly term: Literal;
  readonly place: Place;
}

/** They may be separated by full stops or commas, or be a list. */
export function termsIn(text: string, file: string): Typed[] {
  const prolog = text.replaceAll(SPELLING, (all, _verbatim, name?: string, joint?: string, sign?: string) =>
    name ? `'${name}'` : sign ? SIGNS[sign] : joint === undefined ? all : all.replace('and', '').replace(/^/, ','),
  );
  return sentencesIn(prolog, file).flatMap((sentence) =>
    itemsOf(sentence.term).map((term) => {
      const place = placeOf(sentence);
      if (!isLiteral(term)) throw new InputError(`${printTerm(term)} is no fact. ${HINT}`, place);
      return { term: asFact(term), place };
    }),
  );
}

/** `level(a) = 3` is `level(a, 3)`. */
export function asFact(term: Literal): Literal {
  const [subject, value] = argumentsIf(term, '=', 2) ?? [];
  return subject !== undefined && isLiteral(subject) ? withValue(subject, value) : term;
}

export function withValue(subject: Literal, value: Term): Literal {
  return literal(nameOf(subject), [...argsOf(subject), value]);
}

/** The last full stop is optional. */
function sentencesIn(text: string, file: string): Sentence[] {
  try {
    return readSentences(text, file);
  } catch (asGiven) {
    try {
      return readSentences(`${text}\n.`, file);
    } catch (closed) {
      const error = closed instanceof InputError && closed.place.line! > linesOf(text).length ? asGiven : closed;
      throw error instanceof InputError ? new InputError(`${error.reason}. ${HINT}`, error.place) : error;
    }
  }
}
