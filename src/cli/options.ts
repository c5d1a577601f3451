// Parsers for the values of options.
import { InvalidArgumentError, Option } from 'commander';
import { listed } from '../views/words.js';

function numberWhere(accepts: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!accepts(value)) throw new InvalidArgumentError(`Expected ${expected}.`);
    return value;
  };
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return numberWhere((value) => Number.isInteger(value) && value >= least && value <= most, `a whole number ${range}`);
}

export const seed = wholeNumber(0, 2 ** 31 - 1);

export const share = numberWhere((value) => value >= 0 && value <= 1, 'a number from 0 to 1');

/** A timer can wait no longer than this. */
export const seconds = numberWhere((value) => value > 0 && value <= 2_000_000, 'seconds, above 0 and up to 2000000');

/** In any letter case. */
export function oneOf<Name extends string>(names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const name = names.find((each) => each === text.toLowerCase());
    if (name === undefined) throw new InvalidArgumentError(`Expected ${listed(names, 'or')}.`);
    return name;
  };
}

/** An empty text is mostly a shell variable that was not set. */
export function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

/** Collects names that are separated by commas, or given by repeating the option. */
export function nameList(text: string, earlier: readonly string[] = []): string[] {
  return [
    ...earlier,
    ...notEmpty(text)
      .trim()
      .split(/\s*,\s*/),
  ];
}

/** For every command that reads a user's text. Its value goes to `readText`. */
export function encodingOption(): Option {
  const about = 'of input files without a byte-order mark, such as windows-1252 or utf-16le (default: utf-8)';
  return new Option('--encoding <name>', about).argParser(notEmpty);
}

export function sheetOption(): Option {
  return new Option('--sheet <name>', 'of an .xlsx workbook (default: the first)').argParser(notEmpty);
}

const WORDS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
]);

/** Collects a repeated `NAME=VALUE`. A value is JSON, one of Python's three words, a number, or else text. */
export function namedValues(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, value] = /^\s*(\w+)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected NAME=VALUE.');
  try {
    return { ...earlier, [name]: JSON.parse(WORDS.get(value) ?? value) };
  } catch {
    return { ...earlier, [name]: value === '' || isNaN(Number(value)) ? value : Number(value) };
  }
}
