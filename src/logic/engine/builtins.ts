import { NIL } from '../symbols.js';
import type { Term } from '../term.js';
import {
  add,
  evaluate,
  floatOf,
  FUNCTIONS,
  isSpecial,
  quantityOf,
  termOf,
  words,
  type Quantity,
} from './arithmetic.js';
import { listOf, resolve, Unknown, VISITS_PER_STEP, type Bindings, type Value } from './bindings.js';
import { fail, unbound, unsupported } from './signals.js';

/** Takes resolved arguments. It either decides, or gives the alternatives that the arguments may unify with. */
export type Builtin = (args: readonly Value[], bindings: Bindings) => boolean | Iterable<readonly Value[]>;

const atomic = (value: Value, b: Bindings): Term | undefined =>
  typeof value === 'number' && !b.symbols.cell(value) ? b.symbols.term(value) : undefined;

function quantity(value: Value, b: Bindings): Quantity | undefined {
  const term = atomic(value, b);
  return term === undefined ? undefined : quantityOf(term);
}

function integer(value: Value, b: Bindings): bigint {
  if (value instanceof Unknown) unbound();
  const found = quantity(value, b);
  return typeof found === 'bigint' ? found : fail('an integer was expected');
}

function natural(value: Value, b: Bindings): bigint {
  const found = integer(value, b);
  return found < 0n ? fail('a natural number was expected') : found;
}

function symbolOf(value: Quantity, b: Bindings): number {
  b.visit(2 * VISITS_PER_STEP + words(value));
  return b.symbols.intern(termOf(value));
}

/** An open list has endless solutions, which a full Prolog may still cut short. */
function items(value: Value, b: Bindings): Value[] {
  const list = b.items(value);
  return list.end instanceof Unknown ? unsupported() : list.items;
}

function properItems(value: Value, b: Bindings): Value[] {
  const list = b.items(value);
  return list.end === NIL ? list.items : list.end instanceof Unknown ? unbound() : fail('a list was expected');
}

/** The standard order of terms. Only a full Prolog knows the order of two variables. */
function compare(left: Value, right: Value, b: Bindings): number {
  const [x, y] = [resolve(left), resolve(right)];
  if (x === y) return 0;
  b.visit(5);
  const [rankX, rankY] = [rank(x, b), rank(y, b)];
  if (rankX !== rankY) return rankX - rankY;
  if (x instanceof Unknown) unsupported();
  const [p, q] = [b.structure(x), b.structure(y)];
  if (!p || !q) {
    const [m, n] = [quantity(x, b), quantity(y, b)];
    if (m === undefined || n === undefined) return byCodePoint(spelling(b.term(x)), spelling(b.term(y)));
    if (Number.isNaN(m) || Number.isNaN(n)) unsupported();
    return equal(m, n) ? (typeof m === 'number' && !Object.is(n, -0) ? -1 : 1) : m < n ? -1 : 1;
  }
  let order = p.args.length - q.args.length || byCodePoint(p.name, q.name);
  for (let i = 0; order === 0 && i < p.args.length; i++) order = compare(p.args[i], q.args[i], b);
  return order;
}

/** JavaScript's own order puts the characters of two code units too early. */
function byCodePoint(x: string, y: string): number {
  let at = 0;
  while (at < x.length && x[at] === y[at]) at++;
  return (x.codePointAt(at) ?? -1) - (y.codePointAt(at) ?? -1);
}

function rank(value: Value, b: Bindings): number {
  if (value instanceof Unknown) return 0;
  const term = atomic(value, b);
  if (term === undefined) return 5;
  return typeof term === 'string' ? 4 : value === NIL ? 3 : quantityOf(term) === undefined ? 2 : 1;
}

const spelling = (term: Term): string =>
  typeof term === 'object' && term.kind === 'text' ? term.value : (term as string);

/** Whether two values unify, and whether they do so without binding anything. */
function match(x: Value, y: Value, b: Bindings): 'identical' | 'unifiable' | 'different' {
  const height = b.trail.length;
  const outcome = !b.unify(x, y) ? 'different' : b.trail.length === height ? 'identical' : 'unifiable';
  b.undo(height);
  return outcome;
}

const RELATIONS: [plain: string, constraint: string, order: string, (x: Quantity, y: Quantity) => boolean][] = [
  ['<', '#<', '@<', (x, y) => x < y],
  ['>', '#>', '@>', (x, y) => x > y],
  ['=<', '#=<', '@=<', (x, y) => x <= y],
  ['>=', '#>=', '@>=', (x, y) => x >= y],
];
const equal = (x: Quantity, y: Quantity): boolean => (typeof x === typeof y ? x === y : floatOf(x) === floatOf(y));

const WHOLE_FUNCTIONS = new Set('+/2 -/2 -/1 */2 min/2 max/2 abs/1'.split(' '));
const DIVISIONS = new Set('///2 mod/2 rem/2 div/2'.split(' '));

/** A side of a clpfd constraint, where it is plain integer arithmetic. */
function whole(expression: Value, b: Bindings): bigint {
  const value = resolve(expression);
  const structure = b.structure(value);
  if (!structure) {
    const found = quantity(value, b);
    return typeof found === 'bigint' ? found : unsupported();
  }
  b.visit(4);
  const key = `${structure.name}/${structure.args.length}`;
  const [x, y] = structure.args.map((arg) => whole(arg, b));
  const isPlain = WHOLE_FUNCTIONS.has(key) || (DIVISIONS.has(key) && y !== 0n);
  return isPlain && words(x) + words(y) === 0 ? (FUNCTIONS.get(key)!(x, y) as bigint) : unsupported();
}

function nth(base: number): Builtin {
  return ([place, list, item], b) => {
    const all = items(list, b);
    if (place instanceof Unknown) return all.map((each, i) => [b.symbols.intern(i + base), list, each]);
    const found = all[Number(integer(place, b)) - base];
    return found !== undefined && b.unify(item, found);
  };
}

function fold(combine: (x: Quantity, y: Quantity) => Quantity, start?: Quantity): Builtin {
  return ([list, result], b) => {
    const values = [
      ...(start === undefined ? [] : [start]),
      ...items(list, b).map((item) => quantity(resolve(item), b) ?? unsupported()),
    ];
    if (b.items(list).end !== NIL) fail('a list was expected');
    b.visit(2 * values.length);
    const checked = (value: Quantity): Quantity => (isSpecial(value) ? unsupported() : value);
    const total = (): Quantity => values.map(checked).reduce((x, y) => checked(combine(x, y)));
    return values.length > 0 && b.unify(result, symbolOf(total(), b));
  };
}

/** Keeps items of one ground list, by whether another has them. */
function sieve(keeps: (inBoth: boolean) => boolean): Builtin {
  return ([first, second, result], b) => {
    const [some, others] = [first, second].map((list) => {
      const ground = b.copy(list);
      return typeof ground === 'number' && b.items(ground).end === NIL ? b.items(ground).items : unsupported();
    });
    const known = new Set(others);
    return b.unify(result, listOf(some.filter((item) => keeps(known.has(item)))));
  };
}

function upperBound(high: Value, b: Bindings): Quantity {
  const term = atomic(high, b);
  return term === 'inf' || term === 'infinite' ? Infinity : integer(high, b);
}

function* between([low, high]: readonly Value[], b: Bindings): Iterable<Value[]> {
  const end = upperBound(high, b);
  for (let i = integer(low, b); i <= end; i++) yield [low, high, symbolOf(i, b)];
}

function* splits(list: Value, b: Bindings): Iterable<Value[]> {
  const all = items(list, b);
  for (let i = 0, rest = list; i <= all.length; i++) {
    b.visit(i);
    yield [listOf(all.slice(0, i)), rest, list];
    if (i < all.length) rest = resolve(b.structure(rest)!.args[1]);
  }
}

function* selections(list: Value, b: Bindings): Iterable<Value[]> {
  const all = items(list, b);
  for (let i = 0, rest = list; i < all.length; i++) {
    b.visit(i);
    rest = resolve(b.structure(rest)!.args[1]);
    yield [all[i], list, listOf(all.slice(0, i), rest)];
  }
}

const sorted = (list: Value, b: Bindings): Value[] => properItems(list, b).sort((x, y) => compare(x, y, b));
const sum = fold(add, 0n);

const TABLE: Record<string, Builtin> = {
  'true/0': () => true,
  'fail/0': () => false,
  'false/0': () => false,
  '=/2': ([x, y], b) => b.unify(x, y),
  '\\=/2': ([x, y], b) => match(x, y, b) === 'different',
  '==/2': ([x, y], b) => match(x, y, b) === 'identical',
  '\\==/2': ([x, y], b) => match(x, y, b) !== 'identical',
  'dif/2': ([x, y], b) => (match(x, y, b) === 'unifiable' ? unsupported() : match(x, y, b) === 'different'),
  'var/1': ([x]) => x instanceof Unknown,
  'nonvar/1': ([x]) => !(x instanceof Unknown),
  'ground/1': ([x], b) => typeof b.copy(x) === 'number',
  'atom/1': ([x], b) => typeof atomic(x, b) === 'string',
  'atomic/1': ([x], b) => atomic(x, b) !== undefined,
  'compound/1': ([x], b) => b.structure(x) !== undefined,
  'number/1': ([x], b) => quantity(x, b) !== undefined,
  'integer/1': ([x], b) => typeof quantity(x, b) === 'bigint',
  'float/1': ([x], b) => typeof quantity(x, b) === 'number',
  'is_list/1': ([x], b) => b.items(x).end === NIL,
  'is/2': ([x, y], b) => b.unify(x, symbolOf(evaluate(y, b), b)),
  '=:=/2': ([x, y], b) => equal(evaluate(x, b), evaluate(y, b)),
  '=\\=/2': ([x, y], b) => !equal(evaluate(x, b), evaluate(y, b)),
  '#\\=/2': ([x, y], b) => whole(x, b) !== whole(y, b),
  '#=/2': ([x, y], b) => {
    if (y instanceof Unknown) [x, y] = [y, x];
    return x instanceof Unknown ? b.unify(x, symbolOf(whole(y, b), b)) : whole(x, b) === whole(y, b);
  },
  'succ/2': ([x, y], b) => {
    if (x instanceof Unknown) return natural(y, b) > 0n && b.unify(x, symbolOf(natural(y, b) - 1n, b));
    return y instanceof Unknown ? b.unify(y, symbolOf(natural(x, b) + 1n, b)) : natural(x, b) + 1n === natural(y, b);
  },
  'between/3': (args, b) => {
    const [low, high, x] = args;
    if (x instanceof Unknown) return between(args, b);
    const [least, most, given] = [integer(low, b), upperBound(high, b), integer(x, b)];
    return given >= least && given <= most;
  },
  'length/2': ([list, size], b) => {
    if (b.items(list).end instanceof Unknown) unsupported();
    const { length } = properItems(list, b);
    return size instanceof Unknown ? b.unify(size, b.symbols.intern(length)) : natural(size, b) === BigInt(length);
  },
  'member/2': ([, list], b) => items(list, b).map((item) => [item, list]),
  'memberchk/2': ([x, list], b) => {
    const found = items(list, b).find((item) => match(x, item, b) !== 'different');
    if (found === undefined) properItems(list, b);
    return found !== undefined && b.unify(x, found);
  },
  'append/3': ([front, back, all], b) => {
    const list = b.items(front);
    b.visit(VISITS_PER_STEP * list.items.length);
    return list.end instanceof Unknown ? splits(all, b) : list.end === NIL && b.unify(all, listOf(list.items, back));
  },
  'select/3': ([, list], b) => selections(list, b),
  'reverse/2': ([list, result], b) => {
    const all = items(list, b);
    b.visit(VISITS_PER_STEP * all.length);
    return b.items(list).end === NIL && b.unify(result, listOf(all.reverse()));
  },
  'last/2': ([list, x], b) =>
    items(list, b).length > 0 && b.items(list).end === NIL && b.unify(x, items(list, b).at(-1)!),
  'intersection/3': sieve((inBoth) => inBoth),
  'subtract/3': sieve((inBoth) => !inBoth),
  'nth0/3': nth(0),
  'nth1/3': nth(1),
  'msort/2': ([list, result], b) => b.unify(result, listOf(sorted(list, b))),
  'sort/2': ([list, result], b) =>
    b.unify(result, listOf(sorted(list, b).filter((item, i, all) => i === 0 || compare(all[i - 1], item, b) !== 0))),
  'sum_list/2': sum,
  'sumlist/2': sum,
  'max_list/2': fold(FUNCTIONS.get('max/2')!),
  'min_list/2': fold(FUNCTIONS.get('min/2')!),
};
// For aggregate_all/3, under names that a program's own sum_list/2 does not hide.
for (const name of ['sum', 'max', 'min']) TABLE[`$${name}/2`] = TABLE[`${name}_list/2`];
for (const [plain, constraint, order, holds] of RELATIONS) {
  TABLE[`${plain}/2`] = ([left, right], b) => {
    const [x, y] = [evaluate(left, b), evaluate(right, b)];
    return typeof x === typeof y ? holds(x, y) : holds(floatOf(x), floatOf(y));
  };
  TABLE[`${constraint}/2`] = ([x, y], b) => holds(whole(x, b), whole(y, b));
  TABLE[`${order}/2`] = ([x, y], b) => holds(compare(x, y, b), 0);
}

/** By `name/arity`. A predicate of the program hides the built-in of its name. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries(TABLE));
