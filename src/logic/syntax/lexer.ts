import { InputError, type Place } from '../input-error.js';
import type { Term } from '../term.js';
import { SAFE_DIGITS, scanEscape, scanNumber } from './literals.js';
import { NameCache } from './names.js';

export type Token =
  | 'name'
  | 'quoted name'
  | 'variable'
  | 'number'
  | 'text'
  | 'codes'
  | 'full stop'
  | 'end of file'
  | '('
  | ')'
  | '['
  | ']'
  | '{'
  | '}'
  | ','
  | '|';

// Classes of character. Those from LOWER up continue a name.
const [OTHER, LAYOUT, PUNCTUATION, SOLO, QUOTE, SYMBOL, LOWER, UPPER, DIGIT] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const CLASSES: readonly (readonly [number, RegExp])[] = [
  [LAYOUT, /\s/],
  [PUNCTUATION, /[()[\]{},|]/],
  [SOLO, /[!;]/],
  [QUOTE, /['"`]/],
  [SYMBOL, /[-#$&*+./:<=>?@\\^~]/],
  [DIGIT, /\d/],
  [UPPER, /[A-Z_]/],
  [LOWER, /[a-z]/],
];
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => {
  return CLASSES.find(([, pattern]) => pattern.test(String.fromCharCode(code)))?.[0] ?? OTHER;
});

function wideClassOf(character: string): number {
  if (/\s/.test(character)) return LAYOUT;
  if (/\p{Uppercase}/u.test(character)) return UPPER;
  if (/\p{ID_Continue}/u.test(character)) return LOWER;
  return /[\p{S}\p{P}]/u.test(character) && !/[\p{Pi}\p{Pf}\ufffd]/u.test(character) ? SYMBOL : OTHER;
}

const [NEWLINE, RETURN, SPACE, PERCENT, APOSTROPHE, OPEN, STAR, DOT, SLASH, ZERO] = Array.from(
  "\n\r %'(*./0",
  (character) => character.charCodeAt(0),
);
/** What a decoder puts for any byte that it cannot read. Different names would become one. */
const UNDECODED = '\ufffd';

/** Cuts Prolog text into tokens. The current one lies in the fields, so that reading allocates nothing for it. */
export class Lexer {
  token: Token = 'end of file';
  /** Of a name, a variable or quoted text. */
  name = '';
  number: Term = 0;
  start = 0;
  end = 0;
  line = 1;
  lineStart = 0;
  /** Progol ends its commands with `?`. */
  questionMarkEnds = false;
  readonly names: NameCache;

  constructor(
    private readonly text: string,
    readonly file?: string,
  ) {
    this.names = new NameCache(text.length);
  }

  /** SWI-Prolog takes a first line that starts with `#` for that of a script. */
  skipScriptLine(): void {
    if (this.text.startsWith('#')) this.end = this.endOfLine(0);
  }

  /** Moves past a line break and on to `end`, which lies on the next line, and gives that line's number. */
  skipLine(end: number): number {
    this.lineStart = this.end + (this.text.charCodeAt(this.end) === RETURN ? 2 : 1);
    this.end = end;
    return ++this.line;
  }

  get place(): Place {
    return { file: this.file, line: this.line, column: this.start - this.lineStart + 1 };
  }

  get spelling(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Whether an opening bracket touches the token, which makes a name a functor. */
  get opensArguments(): boolean {
    return this.codeAt(this.end) === OPEN;
  }

  get touchesDigit(): boolean {
    return this.classAt(this.end) === DIGIT;
  }

  get touchesKey(): boolean {
    return this.codeAt(this.end) === DOT && this.classAt(this.end + 1) === LOWER;
  }

  fail(cause: string, place: Place = this.place): never {
    throw new InputError(`syntax error: ${cause}`, place);
  }

  advance(): void {
    if (this.token === 'quoted name' || this.token === 'text' || this.token === 'codes') {
      this.countLines(this.start, this.end);
    }
    const start = (this.start = this.skipLayout(this.end));
    const kind = this.classAt(start);
    this.end = start + 1;
    if (kind === PUNCTUATION) this.token = this.text[start] as Token;
    else if (kind === LOWER) this.word('name');
    else if (kind === DIGIT) this.numeral();
    else if (kind === SYMBOL) this.symbols();
    else if (kind === UPPER) this.word('variable');
    else if (kind === QUOTE) this.quoted();
    else if (kind === SOLO) [this.token, this.name] = ['name', this.spelling];
    else if (start >= this.text.length) [this.token, this.end] = ['end of file', start];
    else this.fail(`unexpected character ${JSON.stringify(this.spelling)}; the file must be Prolog text in UTF-8`);
  }

  /** Past the end there is a space: reading out of bounds would throw the optimised code away. */
  private codeAt(position: number): number {
    return position < this.text.length ? this.text.charCodeAt(position) : SPACE;
  }

  private classAt(position: number): number {
    const code = this.codeAt(position);
    if (code < 128) return ASCII[code];
    const isSecondHalf = code >= 0xdc00 && code <= 0xdfff && position > 0;
    return wideClassOf(String.fromCodePoint(this.text.codePointAt(isSecondHalf ? position - 1 : position)!));
  }

  private skipLayout(from: number): number {
    let position = from;
    while (position < this.text.length) {
      const code = this.text.charCodeAt(position);
      if (code === NEWLINE || (code === RETURN && this.codeAt(position + 1) !== NEWLINE)) {
        this.line++;
        this.lineStart = ++position;
      } else if (code === PERCENT) position = this.endOfLine(position);
      else if (code === SLASH && this.codeAt(position + 1) === STAR) position = this.skipComment(position);
      else if (code === SPACE || ((code < SPACE || code > 127) && this.classAt(position) === LAYOUT)) position++;
      else break;
    }
    return position;
  }

  private endOfLine(from: number): number {
    let position = from;
    while (position < this.text.length && this.codeAt(position) !== NEWLINE && this.codeAt(position) !== RETURN) {
      position++;
    }
    return position;
  }

  /** Block comments nest, as in SWI-Prolog. */
  private skipComment(start: number): number {
    const marks = /\/(?=\*)|\*(?=\/)/g;
    marks.lastIndex = start + 2;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(this.text);
      this.start = start;
      if (!mark) this.fail('this comment is never closed');
      depth += mark[0] === '/' ? 1 : -1;
    }
    this.countLines(start, marks.lastIndex);
    return marks.lastIndex + 1;
  }

  private countLines(start: number, end: number): void {
    for (let position = start; position < end; position++) {
      if (this.text.charCodeAt(position) !== NEWLINE) continue;
      this.line++;
      this.lineStart = position + 1;
    }
  }

  private word(token: Token): void {
    let end = this.start;
    let hash = 0;
    for (; ; end++) {
      const code = this.codeAt(end);
      if ((code < 128 ? ASCII[code] : this.classAt(end)) < LOWER) break;
      hash = (Math.imul(hash, 31) + code) | 0;
    }
    this.token = token;
    this.end = end;
    this.name = this.names.take(this.text, this.start, end, hash);
  }

  private symbols(): void {
    const mayEnd = this.codeAt(this.start) === DOT || (this.questionMarkEnds && this.text[this.start] === '?');
    if (mayEnd && (this.classAt(this.end) === LAYOUT || this.codeAt(this.end) === PERCENT)) {
      this.token = 'full stop';
      return;
    }
    while (this.classAt(this.end) === SYMBOL) this.end++;
    this.token = 'name';
    this.name = this.spelling;
  }

  private numeral(): void {
    let end = this.start;
    let value = 0;
    for (; this.classAt(end) === DIGIT; end++) value = value * 10 + this.codeAt(end) - ZERO;
    this.token = 'number';
    if (this.classAt(end) === PUNCTUATION && end - this.start <= SAFE_DIGITS) {
      this.number = value;
      this.end = end;
      return;
    }
    const scanned = scanNumber(this.text, this.start) ?? this.fail('this number is malformed or too large');
    this.number = scanned.value;
    this.end = scanned.end;
  }

  private quoted(): void {
    const { text, start } = this;
    const quote = text[start];
    let value = '';
    let from = start + 1;
    for (let position = from; ;) {
      if (position >= text.length) this.fail(`this ${quote} is never closed`);
      if (text[position] === '\\') {
        const escape = scanEscape(text, position) ?? this.fail(`unknown escape ${text.slice(position, position + 2)}`);
        value += text.slice(from, position) + escape.value;
        from = position = escape.end;
      } else if (text[position] !== quote) position++;
      else if (text[position + 1] === quote) {
        value += text.slice(from, position + 1);
        from = position += 2;
      } else {
        this.name = value + text.slice(from, position);
        this.end = position + 1;
        break;
      }
    }
    if (this.spelling.includes(UNDECODED)) this.fail('this holds bytes that are not UTF-8: save the file as UTF-8');
    this.token = text.charCodeAt(start) === APOSTROPHE ? 'quoted name' : quote === '"' ? 'text' : 'codes';
  }
}
