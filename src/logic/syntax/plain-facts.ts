import type { Compound, Term } from '../term.js';
import { SAFE_DIGITS } from './literals.js';
import type { NameCache } from './names.js';

const [NEWLINE, RETURN, SPACE, OPEN, CLOSE, COMMA, DOT, ZERO, NINE, A, Z] = Array.from('\n\r (),.09az', (character) =>
  character.charCodeAt(0),
);
const IN_NAME = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/**
 * Reads lines such as `edge(a, 1).` and `pos(edge(a, 1)).`, of which most large files consist.
 * It is small enough to be compiled within milliseconds, while a short run ends before the full parser is.
 */
export class PlainFacts {
  /** Where reading stands. */
  end = 0;
  private readonly values: Term[] = [''];

  constructor(
    private readonly text: string,
    private readonly names: NameCache,
  ) {}

  /** The fact that fills the line after the line break at `start`, if it is a plain one. */
  after(start: number): Compound | undefined {
    const { text } = this;
    // The last line is left to the parser, so that no scan runs past the end.
    const lineStart = start + 1 < text.length && text.charCodeAt(start) === RETURN ? start + 2 : start + 1;
    if (text.indexOf('\n', lineStart) < 0 || text.charCodeAt(lineStart - 1) !== NEWLINE) return undefined;
    this.end = lineStart;
    const fact = this.term(0, 0);
    if (typeof fact !== 'object' || text.charCodeAt(this.end++) !== DOT) return undefined;
    return text.charCodeAt(this.end) <= SPACE ? (fact as Compound) : undefined;
  }

  /** The arguments gather in `values`, from `base` on. */
  private term(depth: number, base: number): Term | undefined {
    const { text, values } = this;
    const start = this.end;
    let end = start;
    let code = text.charCodeAt(end);
    let sum = 0;
    if (code >= ZERO && code <= NINE) {
      for (; code >= ZERO && code <= NINE; code = text.charCodeAt(++end)) sum = sum * 10 + code - ZERO;
      this.end = end;
      return end - start <= SAFE_DIGITS ? sum : undefined;
    }
    if (code < A || code > Z) return undefined;
    for (; code < 128 && IN_NAME[code] === 1; code = text.charCodeAt(++end)) sum = (Math.imul(sum, 31) + code) | 0;
    const name = this.names.take(text, start, end, sum);
    this.end = end;
    if (code !== OPEN) return name;
    if (depth > 2) return undefined;
    let top = base;
    do {
      if (text.charCodeAt(++this.end) === SPACE) this.end++;
      const value = this.term(depth + 1, top);
      if (value === undefined) return undefined;
      values[top++] = value;
    } while (text.charCodeAt(this.end) === COMMA);
    return text.charCodeAt(this.end++) === CLOSE
      ? { kind: 'compound', name, args: values.slice(base, top) }
      : undefined;
  }
}
