// Description length, the one currency in which laws and concepts are weighed.
import { negatedIn } from './goals.js';
import { sumBy } from './sums.js';
import { argsOf, isCompound, isList, isVariable, type Literal, type Term } from './term.js';

/** Naming a predicate among a few dozen. It is fixed, so that a new word does not reprice all the others. */
const PREDICATE_BITS = 5;
/** Naming a variable among the few of a clause. */
const VARIABLE_BITS = 2;
/** A constant ties a law to one value, so it costs more than a variable. */
const CONSTANT_BITS = 4;
const FRACTION_BITS = 8;
/** A negation also says which variables are its own. */
export const NEGATION_BITS = 5;

export function literalBits(variables: number, constants = 0): number {
  return PREDICATE_BITS + variables * VARIABLE_BITS + constants * CONSTANT_BITS;
}

export function goalBits(goal: Literal): number {
  const denied = negatedIn(goal);
  if (denied) return NEGATION_BITS + goalsBits(denied);
  return PREDICATE_BITS + sumBy(argsOf(goal), termBits);
}

export function goalsBits(goals: readonly Literal[]): number {
  return sumBy(goals, goalBits);
}

function termBits(term: Term): number {
  if (isVariable(term)) return VARIABLE_BITS;
  if (isCompound(term)) return goalBits(term);
  if (isList(term)) return VARIABLE_BITS + sumBy(term.items, termBits);
  return typeof term === 'number' && !Number.isInteger(term) ? FRACTION_BITS : CONSTANT_BITS;
}

/** The length of a sequence with so many hits and misses, when their rate must be learned on the way (Krichevsky-Trofimov). */
export function sequenceBits(hits: number, misses: number): number {
  return cumulative(WHOLES, 1, hits + misses) - cumulative(HALVES, 0.5, hits) - cumulative(HALVES, 0.5, misses);
}

const [WHOLES, HALVES] = [[0], [0]];

/** The logarithm of `first * (first + 1) * ...`, with `count` factors. */
function cumulative(table: number[], first: number, count: number): number {
  while (table.length <= count) table.push(table.at(-1)! + Math.log2(first + table.length - 1));
  return table[count];
}
