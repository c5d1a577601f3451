// Terms as an engineer writes them. Unlike Prolog's own text, it is only for reading.
import { termKey } from '../../logic/canonical.js';
import { grouped } from '../../logic/collections.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argumentsIf, isCompound, isList, literal, type Term } from '../../logic/term.js';

const DIGITS = 6;
/** How tightly a text holds together. */
const [SUM, PRODUCT, POWER, WHOLE] = [0, 1, 2, 3];
const TURNS = new Map([
  [Math.PI, 'π'],
  [2 * Math.PI, '2π'],
]);

export interface Addend {
  readonly isNegative: boolean;
  readonly term: Term;
}

export function formulaText(term: Term): string {
  return written(term, SUM);
}

/** `a - 2 * b + -1 * c` has `a`, and the negative `2 * b` and `c`. */
export function addendsOf(term: Term, isNegative = false): Addend[] {
  const [sum, difference, negated] = [argumentsIf(term, '+', 2), argumentsIf(term, '-', 2), argumentsIf(term, '-', 1)];
  if (sum) return sum.flatMap((part) => addendsOf(part, isNegative));
  if (difference) return [...addendsOf(difference[0], isNegative), signed(difference[1], !isNegative)];
  return [negated ? signed(negated[0], !isNegative) : signed(term, isNegative)];
}

/** It begins with a positive addend, if there is one. */
export function sumText(given: readonly Addend[]): string {
  const addends = [...grouped(given, ({ isNegative, term }) => `${isNegative} ${termKey(term)}`).values()].map(
    (same) => (same.length > 1 ? { ...same[0], term: literal('*', [same.length, same[0].term]) } : same[0]),
  );
  const first = addends.find(({ isNegative }) => !isNegative) ?? addends[0];
  const rest = addends.filter((each) => each !== first);
  return [
    `${first.isNegative ? '-' : ''}${written(first.term, PRODUCT)}`,
    ...rest.map(({ isNegative, term }) => `${isNegative ? '-' : '+'} ${written(term, PRODUCT)}`),
  ].join(' ');
}

/** Takes the sign out of a number, or out of a product's first factor. */
function signed(term: Term, isNegative: boolean): Addend {
  const value = numberIn(term);
  if (value !== undefined) return { isNegative: value < 0 !== isNegative, term: Math.abs(value) };
  if (!isCompound(term) || term.args.length !== 2 || !['*', '/'].includes(term.name)) return { isNegative, term };
  const first = signed(term.args[0], isNegative);
  const isBare = term.name === '*' && first.term === 1;
  return { ...first, term: isBare ? term.args[1] : literal(term.name, [first.term, term.args[1]]) };
}

function written(term: Term, least: number): string {
  const [text, strength] = parsed(term);
  return strength < least ? `(${text})` : text;
}

function parsed(term: Term): [text: string, strength: number] {
  const addends = addendsOf(term);
  if (addends.length > 1 || addends[0].isNegative) return [sumText(addends), SUM];
  const [{ term: own }] = addends;
  if (typeof own === 'number') return [TURNS.get(own) ?? numberText(own), own === 2 * Math.PI ? PRODUCT : WHOLE];
  if (isList(own) && own.tail === undefined) return [`[${own.items.map(formulaText).join(', ')}]`, WHOLE];
  if (!isCompound(own)) return [nameText(own), WHOLE];
  const { name, args } = clamped(own) ?? own;
  if (args.length === 2) {
    const [left, right] = args;
    if (name === '*')
      return [
        `${written(left, isModulo(left) ? WHOLE : PRODUCT)} * ${written(right, isModulo(right) ? WHOLE : PRODUCT)}`,
        PRODUCT,
      ];
    if (['/', '//', 'mod'].includes(name))
      return [`${written(left, PRODUCT)} ${name} ${written(right, POWER)}`, PRODUCT];
    if (['**', '^'].includes(name)) return [`${written(left, WHOLE)}^${written(right, WHOLE)}`, POWER];
  }
  if (/^\W/.test(name)) return [printTerm(own), WHOLE];
  return [`${nameText(name)}(${args.map(formulaText).join(', ')})`, WHOLE];
}

/** Subtraction has spaces here, so `pick-up` needs no quotes. */
function nameText(term: Term): string {
  return typeof term === 'string' && /^\p{Ll}[\p{L}\p{N}_]*(-[\p{L}\p{N}_]+)+$/u.test(term) ? term : printTerm(term);
}

/** Only what is too long to have been written so is rounded. */
function numberText(value: number): string {
  return String(
    Number.isInteger(value) || String(value).length <= 2 * DIGITS ? value : Number(value.toPrecision(DIGITS)),
  );
}

function isModulo(term: Term): boolean {
  return isCompound(term) && ['mod', '//'].includes(term.name);
}

/** `max(min(X, 1), 0)` is `clamp(X, 0, 1)`, in any order of the two. */
function clamped(term: Term): { name: string; args: Term[] } | undefined {
  const bounded = (whole: Term, name: string): [Term, number] | undefined => {
    const args = argumentsIf(whole, name, 2) ?? [];
    const place = args.findLastIndex((arg) => numberIn(arg) !== undefined);
    return place < 0 ? undefined : [args[1 - place], numberIn(args[place])!];
  };
  for (const [outerName, innerName] of [
    ['max', 'min'],
    ['min', 'max'],
  ]) {
    const outer = bounded(term, outerName);
    const inner = outer && bounded(outer[0], innerName);
    if (!inner) continue;
    const [low, high] = outerName === 'max' ? [outer[1], inner[1]] : [inner[1], outer[1]];
    if (low <= high) return { name: 'clamp', args: [inner[0], low, high] };
  }
  return undefined;
}

function numberIn(term: Term): number | undefined {
  if (typeof term === 'number') return term;
  return typeof term === 'object' && term.kind === 'float' ? term.value : undefined;
}
