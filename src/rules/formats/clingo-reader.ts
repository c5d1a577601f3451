// The part of clingo's language that bias files use to list things. Other statements are kept as text.
import { InputError, type Place } from '../../logic/input-error.js';
import { literal, variable, type Term } from '../../logic/term.js';
import type { Source } from './source.js';

/** Names of the compounds that stand for `(a, b)`, `a; b` and `1..3`. */
export const [TUPLE, POOL, RANGE] = ['', ';', '..'];

export interface Statement {
  readonly place: Place;
  /** Without comments, and with single spaces. */
  readonly text: string;
  /** Absent for constraints, choices, aggregates and clingo's directives. */
  readonly rule?: { readonly head: Term; readonly body: readonly Term[] };
}

interface Token {
  readonly text: string;
  readonly place: Place;
  readonly isSpaced: boolean;
}

/** Layout, a script, a string, a word or a sign. What is never closed is one token too, so that it is scanned once. */
const TOKEN =
  /(\s+|%\*[^]*?(?:\*%|$)|%.*)|#script[^]*?(?:#end|$)|"(?:\\.|[^"\\\n]){0,10000}("?)|#?\w[\w']*|:[-~]|\.\.|[!<>=]=|[^]/guy;
const COMPARISONS = ['=', '==', '!=', '<', '<=', '>', '>='];
/** Tokens that only the statements beyond plain rules have. */
const ADVANCED = /^(?:#\w|[{:|@&*/\\]$|:~)/;
/** Far above any real bias. */
export const MOST_NESTING = 100;

export function readStatements({ text, file }: Source): Statement[] {
  const statements: Statement[] = [];
  let tokens: Token[] = [];
  let [line, lineStart, isSpaced] = [1, 0, false];
  for (const { 0: spelling, 1: layout, 2: closingQuote, index } of text.matchAll(TOKEN)) {
    const place = { file, line, column: index - lineStart + 1 };
    if (spelling.startsWith('%*') && !spelling.endsWith('*%')) {
      throw new InputError('syntax error: this comment is never closed', place);
    }
    if (closingQuote === '') throw new InputError('syntax error: this " is not closed on its line', place);
    if (!layout) tokens.push({ text: spelling, place, isSpaced });
    if (spelling === '.') {
      statements.push(statementOf(tokens));
      tokens = [];
    }
    isSpaced = Boolean(layout);
    for (let at = spelling.indexOf('\n'); at >= 0; at = spelling.indexOf('\n', at + 1)) {
      line++;
      lineStart = index + at + 1;
    }
  }
  if (tokens.length > 0) throw new InputError('syntax error: this statement has no full stop', tokens[0].place);
  return statements;
}

function statementOf(tokens: readonly Token[]): Statement {
  const text = tokens.map((token, index) => (token.isSpaced && index > 0 ? ' ' : '') + token.text).join('');
  const isPlain = tokens[0].text !== ':-' && !tokens.some((token) => ADVANCED.test(token.text));
  return { place: tokens[0].place, text, rule: isPlain ? new RuleParser(tokens).rule() : undefined };
}

class RuleParser {
  private position = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  rule(): Statement['rule'] {
    const head = this.term();
    const body: Term[] = [];
    if (this.skip(':-')) {
      do body.push(this.skip('not') ? literal('not', [this.goal()]) : this.goal());
      while (this.skip(',') || this.skip(';'));
    }
    return this.skip('.') ? { head, body } : this.fail('a full stop');
  }

  private goal(): Term {
    const left = this.term();
    const comparison = COMPARISONS.find((name) => this.skip(name));
    return comparison ? literal(comparison, [left, this.term()]) : left;
  }

  private term(): Term {
    let term = this.simple();
    for (let name; (name = ['+', '-', RANGE].find((operator) => this.skip(operator)));) {
      if (++this.depth > MOST_NESTING) this.fail(`at most ${MOST_NESTING} operators and brackets`);
      term = literal(name, [term, name === RANGE ? this.term() : this.simple()]);
    }
    return term;
  }

  private simple(): Term {
    if (this.skip('(')) return this.bracketed(TUPLE);
    const sign = this.skip('-') ? -1 : 1;
    const { text, place } = this.tokens[this.position];
    if (!(sign < 0 ? /^\d+$/ : /^[\w"]/).test(text)) this.fail('a term');
    this.position++;
    if (/^\d+$/.test(text)) return sign * Number(text);
    if (text === '_') return variable(`_#${place.line}:${place.column}`);
    if (/^_*[A-Z]/.test(text)) return variable(text);
    if (text.startsWith('"')) return text.slice(1, -1).replace(/\\(.)/g, '$1');
    return this.skip('(') ? this.bracketed(text) : text;
  }

  /** `f(a, b; c, d)` is a pool of `f(a, b)` and `f(c, d)`. `(a)` is `a`, and `(a,)` a tuple. */
  private bracketed(name: string): Term {
    if (++this.depth > MOST_NESTING) this.fail(`at most ${MOST_NESTING} operators and brackets`);
    const choices: Term[] = [];
    do {
      const args: Term[] = [];
      let hasComma = true;
      while (hasComma && ![')', ';'].includes(this.tokens[this.position].text)) {
        args.push(this.term());
        hasComma = this.skip(',');
      }
      choices.push(name === TUPLE && !hasComma && args.length === 1 ? args[0] : literal(name, args));
    } while (this.skip(';'));
    if (!this.skip(')')) this.fail('`,` or `)`');
    this.depth--;
    return choices.length === 1 ? choices[0] : literal(POOL, choices);
  }

  private skip(text: string): boolean {
    if (this.tokens[this.position].text !== text) return false;
    this.position++;
    return true;
  }

  private fail(expected: string): never {
    const { text, place } = this.tokens[this.position];
    throw new InputError(`syntax error: expected ${expected}, found \`${text}\``, place);
  }
}
