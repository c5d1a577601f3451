import { InvalidArgumentError } from 'commander';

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

export const share = numberWhere((value) => value >= 0 && value <= 1, 'a number from 0 to 1');

export const seconds = numberWhere((value) => value > 0 && value <= 2_000_000, 'seconds, above 0 and up to 2000000');
