import { conjunctsOf } from '../goals.js';
import { InputError, placeOf, type Place } from '../input-error.js';
import { argumentsIf, isLiteral, isVariable, literal, type Clause, type Literal, type Term } from '../term.js';
import { Lexer } from './lexer.js';
import { Operators } from './operators.js';
import { Parser, type Quotes } from './parser.js';
import { PlainFacts } from './plain-facts.js';

/** A term that ends with a full stop, and where it starts. */
export interface Sentence extends Place {
  readonly term: Term;
  /** Set if SWI-Prolog would rewrite it as it loads, as it does `X.name`. */
  readonly isRewritten?: true;
}

export interface ReadOptions {
  readonly file?: string;
  /** Files that are loaded together share a table. */
  readonly operators?: Operators;
  /** Reads Progol's `:- Command?` as `?- Command.` */
  readonly questionMarkEnds?: boolean;
  /** What quotes enclose, as the file that consults this one has set it. Directives change it in place. */
  readonly quotes?: Quotes;
}

/** The flags that change the syntax and are not obeyed, each with the value that is read. */
const FIXED_FLAGS = new Map<Term, Term>([
  ['character_escapes', 'true'],
  ['var_prefix', 'false'],
  ['allow_variable_name_as_functor', 'false'],
  ['allow_dot_in_atom', 'false'],
  ['rational_syntax', 'compatibility'],
]);

const NO_GOALS: readonly Literal[] = [];

/**
 * Reads text in SWI-Prolog's syntax, a sentence at a time. Directives that change the syntax take effect,
 * and are handed on like any other.
 */
export function forEachSentence(text: string, options: ReadOptions, visit: (sentence: Sentence) => void): void {
  const { file, operators = new Operators(), quotes = {} } = options;
  const lexer = new Lexer(text, file);
  const parser = new Parser(lexer, operators, quotes);
  const plainFacts = new PlainFacts(text, lexer.names);
  lexer.questionMarkEnds = options.questionMarkEnds ?? false;
  lexer.skipScriptLine();
  for (lexer.advance(); lexer.token !== 'end of file'; lexer.advance()) {
    const { line } = lexer;
    const column = lexer.start - lexer.lineStart + 1;
    const term = parser.whole();
    if (lexer.token !== 'full stop') parser.unexpected('an operator or a full stop');
    if (term === 'end_of_file') return;
    const directive = directiveOf(term);
    if (directive !== undefined) {
      operators.obey(directive);
      for (const goal of conjunctsOf(directive)) {
        const [flag, value] = argumentsIf(goal, 'set_prolog_flag', 2) ?? [];
        if (flag === 'double_quotes' || flag === 'back_quotes') quotes[flag] = value;
        else if (FIXED_FLAGS.has(flag) && FIXED_FLAGS.get(flag) !== value)
          throw new InputError(`the flag ${flag as string} changes the syntax in a way that is not read`, {
            file,
            line,
            column,
          });
      }
    }
    const isCommand = lexer.questionMarkEnds && directive !== undefined && lexer.spelling === '?';
    const sentence = { term: isCommand ? literal('?-', [directive]) : term, file, line, column };
    visit(parser.hasDot ? { ...sentence, isRewritten: true } : sentence);
    for (let fact; (fact = plainFacts.after(lexer.end));) {
      visit({ term: fact, file, line: lexer.skipLine(plainFacts.end), column: 1 });
    }
  }
}

export function readSentences(text: string, file?: string): Sentence[] {
  const sentences: Sentence[] = [];
  forEachSentence(text, { file }, (sentence) => sentences.push(sentence));
  return sentences;
}

/** The facts and rules of a text, without its directives. */
export function readClauses(text: string, file?: string): Clause[] {
  const clauses: Clause[] = [];
  forEachSentence(text, { file }, (sentence) => {
    if (directiveOf(sentence.term) === undefined) clauses.push(clauseOf(sentence));
  });
  return clauses;
}

/** One term. The full stop is optional. */
export function readTerm(text: string): Term {
  const lexer = new Lexer(text);
  const parser = new Parser(lexer, (standardOperators ??= new Operators()));
  lexer.advance();
  const term = parser.whole();
  if (lexer.token === 'full stop') lexer.advance();
  return lexer.token === 'end of file' ? term : parser.unexpected('an operator or the end');
}

let standardOperators: Operators | undefined;

/** The goal of `:- Goal` or `?- Goal`. */
export function directiveOf(term: Term): Term | undefined {
  return (argumentsIf(term, ':-', 1) ?? argumentsIf(term, '?-', 1))?.[0];
}

export function clauseOf(sentence: Sentence): Clause {
  const rule = argumentsIf(sentence.term, ':-', 2);
  const head = rule ? rule[0] : sentence.term;
  if (!isLiteral(head)) throw new InputError('a clause must start with the name of a predicate', placeOf(sentence));
  if (argumentsIf(head, ',', 2)) {
    throw new InputError('a comma stands between two facts, where a full stop belongs', placeOf(sentence));
  }
  if (!rule) return { head, body: NO_GOALS };
  const body = conjunctsOf(rule[1]).map((goal) => {
    if (isVariable(goal)) return literal('call', [goal]);
    if (isLiteral(goal)) return goal;
    throw new InputError('a number, list or string cannot be a goal', placeOf(sentence));
  });
  return { head, body };
}
