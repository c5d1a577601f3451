// Arithmetic as PDDL 2.1 has it: four operations, and cases for what needs more.
import { tuplesOf } from '../../logic/collections.js';
import { quantityOf } from '../../logic/engine/arithmetic.js';
import { argsOf, indicatorOf, isLiteral, type Literal, type Term } from '../../logic/term.js';
import type { Words } from '../../worlds/pddl/domain.js';

/** Of one formula. */
export const MOST_CASES = 64;
const HIGHEST_POWER = 4;

/** Why something cannot be written, as the rest of a sentence after "since". */
export class Unwritable extends Error {}

/** The cases of one amount exclude each other. */
export interface Case {
  readonly conditions: readonly Words[];
  readonly value: Words;
}

const plain = (value: Words): Case[] => [{ conditions: [], value }];
const either = (a: Words, b: Words, ifLess: Words, otherwise: Words): Case[] => [
  { conditions: [['<', a, b]], value: ifLess },
  { conditions: [['>=', a, b]], value: otherwise },
];
const OPERATIONS = new Map<string, (a: Words, b: Words) => Case[]>([
  ...['+', '-', '*', '/'].map((sign) => [`${sign}/2`, (a: Words, b: Words) => plain([sign, a, b])] as const),
  ['-/1', (a) => plain(['-', a])],
  ['min/2', (a, b) => either(a, b, a, b)],
  ['max/2', (a, b) => either(a, b, b, a)],
  ['abs/1', (a) => either(a, '0', ['-', a], a)],
  ['sign/1', (a) => ['<', '=', '>'].map((relation, i) => ({ conditions: [[relation, a, '0']], value: String(i - 1) }))],
  ['**/2', power],
  ['^/2', power],
]);

/** `fluent` writes the term of a function, and gives nothing for any other. */
export function casesOf(amount: Term, fluent: (term: Literal) => Words | undefined): Case[] {
  const number = quantityOf(amount);
  if (number !== undefined)
    return plain(number.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 }));
  if (!isLiteral(amount)) throw new Unwritable('it uses a number that no function gives');
  const [own, operation] = [fluent(amount), OPERATIONS.get(indicatorOf(amount))];
  if (own) return plain(own);
  if (!operation) throw new Unwritable(`PDDL has no ${indicatorOf(amount)}`);
  return combined(argsOf(amount), fluent, operation);
}

/** What `join` makes of the amounts, in each combination of their cases. */
export function combined(
  amounts: readonly Term[],
  fluent: Parameters<typeof casesOf>[1],
  join: (a: Words, b: Words) => Case[],
): Case[] {
  const cases = tuplesOf(amounts.map((each) => casesOf(each, fluent))).flatMap((parts) =>
    join(parts[0].value, parts[1]?.value).map(({ conditions, value }) => ({
      conditions: [...parts.flatMap((part) => part.conditions), ...conditions],
      value,
    })),
  );
  if (cases.length > MOST_CASES) throw new Unwritable(`a formula has more than ${MOST_CASES} cases`);
  return cases;
}

/** As an increase or a decrease, where it is one. */
export function changeOf(fluent: Words, value: Words): Words {
  const isOld = (part: Words): boolean => JSON.stringify(part) === JSON.stringify(fluent);
  const [sign, first, second] = typeof value === 'string' ? [] : value;
  if (sign === '+' && (isOld(first) || isOld(second))) return ['increase', fluent, isOld(first) ? second : first];
  return sign === '-' && second && isOld(first) ? ['decrease', fluent, second] : ['assign', fluent, value];
}

function power(base: Words, exponent: Words): Case[] {
  const count = Number(exponent);
  if (!Number.isInteger(count) || count < 1 || count > HIGHEST_POWER) throw new Unwritable('PDDL has no powers');
  return plain(
    Array<Words>(count)
      .fill(base)
      .reduce((a, b) => ['*', a, b]),
  );
}
