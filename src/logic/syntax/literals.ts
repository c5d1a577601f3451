// The spelling of numbers and of escapes in quoted text.
import { floatTerm, integerTerm, type Term } from '../term.js';

const GROUP = String.raw`(?:_\s*| )`;
const NUMBER = new RegExp(
  [
    String.raw`(?<based>0x[\da-fA-F]+(?:_[\da-fA-F]+)*|0o[0-7]+(?:_[0-7]+)*|0b[01]+(?:_[01]+)*)`,
    String.raw`(?<special>1\.0Inf|1\.5NaN)`,
    String.raw`(?<float>\d+(?:\.\d+(?:[eE][+-]?\d+)?|[eE][+-]?\d+))`,
    String.raw`\d+(?:${GROUP}\d+)*`,
  ].join('|'),
  'y',
);
const RADIX = /(\d\d?)'([\da-zA-Z]+)/y;
const ESCAPE = /\\(?:x([\da-fA-F]+)\\?|([0-7]+)\\?|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(c\s*|\r?\n[ \t]*)|(.))/y;
const ESCAPED = new Map(
  Object.entries({ a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t', v: '\v' }),
);
const LAST_CODE_POINT = 0x10ffff;
/** An integer of this many digits is exact as a number. */
export const SAFE_DIGITS = 15;

/** The name of `[](a)`, which is not the atom `'[]'`. No text holds a lone surrogate, so no atom has it. */
export const EMPTY_LIST_NAME = '[]\ud800';

export interface Scanned<T> {
  readonly value: T;
  readonly end: number;
}

export function negated(number: Term): Term {
  if (typeof number === 'number') return 0 - number;
  if (typeof number === 'bigint') return -number;
  return typeof number === 'object' && number.kind === 'float' ? floatTerm(-number.value) : number;
}

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** The number that starts with the digit at `start`, or nothing if it is malformed or out of range. */
export function scanNumber(text: string, start: number): Scanned<Term> | undefined {
  if (text.startsWith("0'", start)) return scanCharacterCode(text, start + 2);
  const inRadix = scanRadix(text, start);
  if (inRadix) return inRadix;
  const { 0: spelling, groups } = matchAt(NUMBER, text, start)!;
  const end = start + spelling.length;
  if (groups!.special) return { value: spelling.endsWith('Inf') ? Infinity : NaN, end };
  if (!groups!.float) return { value: integerTerm(BigInt(spelling.replace(/[_\s]/g, ''))), end };
  return Number.isFinite(Number(spelling)) ? { value: floatTerm(Number(spelling)), end } : undefined;
}

function scanRadix(text: string, start: number): Scanned<Term> | undefined {
  const match = matchAt(RADIX, text, start);
  const radix = Number(match?.[1]);
  if (!match || radix < 2 || radix > 36) return undefined;
  let value = 0n;
  let length = 0;
  for (; parseInt(match[2].charAt(length), 36) < radix; length++) {
    value = value * BigInt(radix) + BigInt(parseInt(match[2][length], 36));
  }
  return length === 0 ? undefined : { value: integerTerm(value), end: start + match[1].length + 1 + length };
}

function scanCharacterCode(text: string, start: number): Scanned<Term> | undefined {
  const escape = text[start] === '\\' ? scanEscape(text, start) : undefined;
  const value = text[start] === '\\' ? escape?.value.codePointAt(0) : text.codePointAt(start);
  if (value === undefined) return undefined;
  return { value, end: escape?.end ?? start + (text.startsWith("''", start) || value > 0xffff ? 2 : 1) };
}

/** What the backslash at `start` and the characters after it stand for, or nothing if they are no escape. */
export function scanEscape(text: string, start: number): Scanned<string> | undefined {
  const match = matchAt(ESCAPE, text, start);
  if (!match) return undefined;
  const [spelling, hexadecimal, octal, short, long, skipped, letter] = match;
  const end = start + spelling.length;
  if (skipped) return { value: '', end };
  if (letter) {
    const value = '\\\'"`'.includes(letter) ? letter : ESCAPED.get(letter);
    return value === undefined ? undefined : { value, end };
  }
  const code = octal ? parseInt(octal, 8) : parseInt(hexadecimal ?? short ?? long, 16);
  return code <= LAST_CODE_POINT ? { value: String.fromCodePoint(code), end } : undefined;
}
