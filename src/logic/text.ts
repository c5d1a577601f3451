import { InputError } from './input-error.js';

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** The line, counted from 1, in which this offset lies. */
export function lineAt(text: string, offset: number): number {
  const lineEnd = /\r\n?|\n/g;
  let line = 1;
  while (lineEnd.test(text) && lineEnd.lastIndex <= offset) line++;
  return line;
}

/** A user's text, made short and harmless for a message. Characters that cannot be seen are spelled out. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text).replaceAll(
    /(?! )[\p{Z}\p{Cf}]/gu,
    (sign) => `\\u${sign.codePointAt(0)!.toString(16).padStart(4, '0')}`,
  );
}

/** Refuses a text with more filled lines. Counting them is many times quicker than parsing them. */
export function limitRows(text: string, most: number, cause: string, file?: string): void {
  const filledLine = /[^\s,;|"][^\r\n]*/g;
  for (let count = 1; filledLine.test(text); count++) {
    if (count > most) throw new InputError(cause, { file, line: lineAt(text, filledLine.lastIndex) });
  }
}
