import { floatTerm, integerTerm, type Term } from '../term.js';
import { resolve, Unknown, type Bindings, type Value } from './bindings.js';
import { fail, unbound, unsupported } from './signals.js';

/** Within arithmetic, an integer is a bigint and a float is a number. */
export type Quantity = bigint | number;

export function quantityOf(term: Term): Quantity | undefined {
  if (typeof term === 'number') return Number.isSafeInteger(term) ? BigInt(term) : term;
  if (typeof term === 'bigint') return term;
  return typeof term === 'object' && term.kind === 'float' ? term.value : undefined;
}

export function termOf(quantity: Quantity): Term {
  return typeof quantity === 'number' ? floatTerm(quantity) : integerTerm(quantity);
}

type Operation = (x: Quantity, y: Quantity) => Quantity;

const integer = (x: Quantity): bigint => (typeof x === 'bigint' ? x : fail(`an integer was expected, not ${x}`));
const divisor = (x: Quantity): bigint => integer(x) || fail('division by zero');
const tooLarge = (): never => fail('an integer is too large');
const modulo = (x: bigint, y: bigint): bigint => ((x % y) + y) % y;

function gcd(x: bigint, y: bigint): bigint {
  while (y !== 0n) [x, y] = [y, x % y];
  return x < 0n ? -x : x;
}

function mixed(whole: (x: bigint, y: bigint) => Quantity, real: (x: number, y: number) => number): Operation {
  return (x, y) => (typeof x === 'bigint' && typeof y === 'bigint' ? whole(x, y) : real(Number(x), Number(y)));
}

function real(operation: (x: number, y: number) => number): Operation {
  return (x, y) => operation(Number(x), Number(y));
}

function rounding(operation: (x: number) => number): Operation {
  return (x) => (typeof x === 'bigint' ? x : BigInt(operation(x)));
}

const round = rounding((x) => Math.sign(x) * Math.round(Math.abs(x)));
/** Negative and huge whole exponents depend on Prolog's flags and limits. */
const raise = mixed(
  (x, y) => (y < 0n || y > 4096n ? unsupported() : x ** (words(x) * Number(y) > 4096 ? tooLarge() : y)),
  Math.pow,
);
const power: Operation = (x, y) => (y === 0n ? 1n : raise(x, y));

export const add = mixed(
  (x, y) => x + y,
  (x, y) => x + y,
);

export const FUNCTIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries<Operation>({
    '+/2': add,
    '-/2': (x, y) => add(x, -y),
    '*/2': mixed(
      (x, y) => x * y,
      (x, y) => x * y,
    ),
    '//2': mixed(
      (x, y) => (x % divisor(y) === 0n ? x / y : Number(x) / Number(y)),
      (x, y) => x / y,
    ),
    '///2': (x, y) => integer(x) / divisor(y),
    'rem/2': (x, y) => integer(x) % divisor(y),
    'mod/2': (x, y) => modulo(integer(x), divisor(y)),
    'div/2': (x, y) => (integer(x) - modulo(integer(x), divisor(y))) / divisor(y),
    'gcd/2': (x, y) => gcd(integer(x), integer(y)),
    'min/2': (x, y) => (y < x || (y <= x && typeof y === 'number') ? y : x),
    'max/2': (x, y) => (y > x || (y >= x && typeof y === 'number') ? y : x),
    '**/2': power,
    '^/2': power,
    '-/1': (x) => -x,
    '+/1': (x) => x,
    'abs/1': (x) => (typeof x === 'number' ? Math.abs(x) : x < 0n ? -x : x),
    'sign/1': (x) => (typeof x === 'number' ? Math.sign(x) : BigInt(Math.sign(Number(x)))),
    'float/1': (x) => Number(x),
    'integer/1': round,
    'round/1': round,
    'truncate/1': rounding(Math.trunc),
    'floor/1': rounding(Math.floor),
    'ceiling/1': rounding(Math.ceil),
    'sqrt/1': real(Math.sqrt),
    'exp/1': real(Math.exp),
    'log/1': real(Math.log),
    'sin/1': real(Math.sin),
    'cos/1': real(Math.cos),
    'tan/1': real(Math.tan),
    'asin/1': real(Math.asin),
    'acos/1': real(Math.acos),
    'atan/1': real(Math.atan),
    'atan/2': real(Math.atan2),
    'atan2/2': real(Math.atan2),
  }),
);

const CONSTANTS = new Map<Term, number>([
  ['pi', Math.PI],
  ['e', Math.E],
  ['inf', Infinity],
  ['epsilon', Number.EPSILON],
]);

/** Prolog knows these too. */
const OTHER_CONSTANTS = /^(nan|infinite|(max|min)_(tagged_)?integer|random(_float)?|(cpu|real)time)$/;
/** A number that is squared in a loop would otherwise fill the memory within a few dozen steps. */
const [SMALLEST_INTEGER, LARGEST_INTEGER] = [-(1n << 100_000n), 1n << 100_000n];

const WORD = 1n << 64n;

/** The length of a big integer, since work on it takes up to the square of that. */
export const words = (x: Quantity): number =>
  typeof x === 'bigint' && (x > WORD || x < -WORD) ? x.toString(16).length >> 4 : 0;

export function evaluate(expression: Value, bindings: Bindings): Quantity {
  const value = resolve(expression);
  if (value instanceof Unknown) unbound();
  const structure = bindings.structure(value);
  if (!structure) {
    const term = bindings.term(value);
    if (typeof term === 'object' && term.kind === 'text' && term.value.length === 1) unsupported();
    if (typeof term === 'string' && OTHER_CONSTANTS.test(term)) unsupported();
    return quantityOf(term) ?? CONSTANTS.get(term) ?? fail('a number was expected');
  }
  const { name, args } = structure;
  bindings.visit(4);
  const operation = FUNCTIONS.get(`${name}/${args.length}`);
  if (!operation) {
    // Prolog reads `[X]` as X. Any other list is an error, and a common one while argument types are unknown.
    const { items } = bindings.items(value);
    if (items.length === 0) unsupported();
    return items.length === 1 ? evaluate(items[0], bindings) : fail('a number was expected, not a list');
  }
  const x = evaluate(args[0], bindings);
  const y = args.length > 1 ? evaluate(args[1], bindings) : 0n;
  bindings.visit(((words(x) + words(y)) ** 2) >> (name === 'gcd' ? 0 : 4));
  const result = operation(x, y);
  if (typeof result === 'bigint' && (result > LARGEST_INTEGER || result < SMALLEST_INTEGER)) tooLarge();
  if (typeof result === 'number' && !Number.isFinite(result)) {
    if (Number.isNaN(result) || (Number.isFinite(Number(x)) && Number.isFinite(Number(y))))
      fail(`${name} is undefined here`);
  }
  return result;
}
