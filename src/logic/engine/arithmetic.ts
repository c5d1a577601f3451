import { CONS, NIL } from '../symbols.js';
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

const LARGEST_EXACT = 2n ** 53n;

/** How an integer that no float equals is rounded, or compared with one, is for a full Prolog to say. */
export function floatOf(x: Quantity): number {
  return typeof x === 'bigint' && (x > LARGEST_EXACT || x < -LARGEST_EXACT) ? unsupported() : Number(x);
}

function mixed(whole: (x: bigint, y: bigint) => Quantity, real: (x: number, y: number) => number): Operation {
  return (x, y) => (typeof x === 'bigint' && typeof y === 'bigint' ? whole(x, y) : real(floatOf(x), floatOf(y)));
}

function real(operation: (x: number, y: number) => number): Operation {
  return (x, y) => operation(floatOf(x), floatOf(y));
}

function rounding(operation: (x: number) => number): Operation {
  return (x) => (typeof x === 'bigint' ? x : BigInt(operation(x)));
}

/** For SWI-Prolog, -0.0 lies below any other zero. Of an integer and the float that equals it, it takes the float. */
function extreme(isBeyond: (x: Quantity, y: Quantity) => boolean): Operation {
  const level = (x: Quantity): Quantity => (Object.is(x, -0) ? -Number.MIN_VALUE : x);
  return (x, y) => {
    if (typeof x !== typeof y && floatOf(level(x)) === floatOf(level(y))) return typeof x === 'number' ? x : y;
    return isBeyond(level(y), level(x)) ? y : x;
  };
}

const round = rounding((x) => Math.sign(x) * Math.round(Math.abs(x)));
/** Negative and huge whole exponents depend on Prolog's flags and limits. */
const raise = mixed(
  (x, y) => (y < 0n || y > 4096n ? unsupported() : x ** (words(x) * Number(y) > 4096 ? tooLarge() : y)),
  Math.pow,
);
/** SWI-Prolog gives an integer for the trivial powers, even of a float. */
const power: Operation = (x, y) => {
  if (Number(y) === 0) return 1n;
  if (typeof y === 'number' && (x === 1n || (x === 0n && y > 0))) return x;
  return typeof x === 'number' && y === 2n ? x * x : raise(x, y);
};

export const add = mixed(
  (x, y) => x + y,
  (x, y) => x + y,
);

export const FUNCTIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries<Operation>({
    '+/2': add,
    '-/2': mixed(
      (x, y) => x - y,
      (x, y) => x - y,
    ),
    '*/2': mixed(
      (x, y) => x * y,
      (x, y) => x * y,
    ),
    '//2': mixed(
      (x, y) => (x % divisor(y) === 0n ? x / y : floatOf(x) / floatOf(y)),
      (x, y) => x / y,
    ),
    '///2': (x, y) => integer(x) / divisor(y),
    'rem/2': (x, y) => integer(x) % divisor(y),
    'mod/2': (x, y) => modulo(integer(x), divisor(y)),
    'div/2': (x, y) => (integer(x) - modulo(integer(x), divisor(y))) / divisor(y),
    'gcd/2': (x, y) => gcd(integer(x), integer(y)),
    'min/2': extreme((x, y) => x < y),
    'max/2': extreme((x, y) => x > y),
    '**/2': power,
    '^/2': power,
    '-/1': (x) => -x,
    '+/1': (x) => x,
    'abs/1': (x) => (typeof x === 'number' ? Math.abs(x) : x < 0n ? -x : x),
    'sign/1': (x) => (typeof x === 'number' ? Math.sign(x) + 0 : BigInt(Math.sign(Number(x)))),
    'float/1': floatOf,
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
    'tanh/1': real(Math.tanh),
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
/** Libraries of mathematics differ in the last digit of these. */
const APPROXIMATE = /^(\*\*|\^|exp|log|a?(sin|cos|tan)[2h]?)$/;
/** These only pick a number or change its sign, so an infinity stays one. */
const PICKING = /^(?:(?:min|max)\/2|(?:-|\+|abs)\/1)$/;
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
    if (typeof term === 'object' && term.kind === 'text' && term.value.length <= 2) unsupported();
    if (typeof term === 'string' && OTHER_CONSTANTS.test(term)) unsupported();
    return quantityOf(term) ?? CONSTANTS.get(term) ?? fail('a number was expected');
  }
  const { name, args } = structure;
  bindings.visit(4);
  const operation = FUNCTIONS.get(`${name}/${args.length}`);
  if (!operation) return name === CONS && args.length === 2 ? characterCode(value, bindings) : unsupported();
  const x = evaluate(args[0], bindings);
  const y = args.length > 1 ? evaluate(args[1], bindings) : 0n;
  const isEndless = isSpecial(x) || isSpecial(y);
  if (isEndless && (Number.isNaN(x) || Number.isNaN(y) || !PICKING.test(`${name}/${args.length}`))) unsupported();
  bindings.visit(((words(x) + words(y)) ** 2) >> (name === 'gcd' ? 0 : 4));
  const result = operation(x, y);
  if (typeof result === 'bigint') return result > LARGEST_INTEGER || result < SMALLEST_INTEGER ? tooLarge() : result;
  bindings.approximated ||= APPROXIMATE.test(name);
  return isEndless || Number.isFinite(result) ? result : fail(`${name} is undefined here`);
}

/** Whether it is a float for which SWI-Prolog has rules of its own. */
export function isSpecial(x: Quantity): boolean {
  return typeof x === 'number' && !Number.isFinite(x);
}

/** Prolog reads `[X]` as a character. Any other list is an error, and a common one while argument types are unknown. */
function characterCode(list: Value, bindings: Bindings): bigint {
  const { items, end } = bindings.items(list);
  if (items.length > 1 || end !== NIL) fail('a number was expected, not a list');
  const item = bindings.term(items[0]);
  if (typeof item === 'number' && Number.isInteger(item) && item >= 0 && item <= 0x10ffff) return BigInt(item);
  const isCharacter = typeof item === 'string' && Array.from(item).length === 1;
  return isCharacter ? BigInt(item.codePointAt(0)!) : fail('a character was expected');
}
