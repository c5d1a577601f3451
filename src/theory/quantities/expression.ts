// Expressions over the numbers of a table. Each has a value in every case, or NaN where something that it reads is missing.
import { literalBits } from '../../logic/bits.js';
import { ascending, indices, memo } from '../../logic/collections.js';
import { sum, sumBy } from '../../logic/sums.js';
import { bitsOf, needsOf, type Reference } from '../laws/reference.js';
import { FORMULA_BITS } from '../priors.js';
import { NUMBER, type Operation, type Shape } from './operations.js';
import type { Amount } from './quantity.js';

/** By their names in Prolog. */
const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
  mod: (a, b) => (Number.isInteger(a) && Number.isInteger(b) ? ((a % b) + b) % b : NaN),
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  sign: Math.sign,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  exp: Math.exp,
  log: Math.log,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  tanh: Math.tanh,
} satisfies Record<string, (a: number, b: number) => number>;

export type Operator = keyof typeof OPERATORS;

export type Form =
  | { readonly kind: 'reading'; readonly reference: Reference }
  /** With `draws`, it only stands for a value that is drawn, and those are the ones that came. */
  | { readonly kind: 'constant'; readonly value: Amount; readonly draws?: readonly Amount[] }
  | { readonly kind: 'part'; readonly index: number }
  | { readonly kind: 'vector' | 'distance' | 'result' }
  | { readonly kind: 'arithmetic'; readonly operator: Operator }
  | { readonly kind: 'call'; readonly operation: Operation };

export interface Expression {
  readonly form: Form;
  readonly args: readonly Expression[];
  readonly shape: Shape;
  /** Equal for equal expressions, also in the tables of later revisions. */
  readonly id: string;
  /** About what it adds to a law that has none of its readings yet. */
  readonly bits: number;
  /** Its value in a case. A number is its own part 0. */
  readonly at: (index: number, part: number) => number;
}

/** `parts` has a column for each part. */
export function reading(reference: Reference, id: string, shape: Shape, parts: readonly Float64Array[]): Expression {
  const bits = FORMULA_BITS.variable + bitsOf(reference.needs);
  return { form: { kind: 'reading', reference }, args: [], shape, id, bits, at: (i, part) => parts[part][i] };
}

/** For a value that the law states anyway. */
export function atHand(expression: Expression): Expression {
  return { ...expression, bits: FORMULA_BITS.variable };
}

/** The same with its values in so many cases worked out once. */
export function tabulated(expression: Expression, size: number): Expression {
  const values = Float64Array.from(indices(size), (i) => expression.at(i, 0));
  return { ...expression, at: (i) => values[i] };
}

/** The same in a table each of whose cases is one of this table's. */
export function reindexed(expression: Expression, cases: readonly number[]): Expression {
  const { at, args } = expression;
  return { ...expression, args: args.map((arg) => reindexed(arg, cases)), at: (i, part) => at(cases[i], part) };
}

/** A number that the law works out anyway, and that has a variable of its own. */
export function result(expression: Expression): Expression {
  if (expression.form.kind !== 'arithmetic') return expression;
  const bits = FORMULA_BITS.variable + bitsOf(needsOf(readBy(expression)));
  return { ...compound({ kind: 'result' }, [expression], NUMBER, '=', 0, expression.at), bits };
}

export function constant(value: Amount, shape: Shape = NUMBER): Expression {
  // Large numbers cost a little more, so that a step of 1 is preferred to whatever else fits one case.
  const partBits = (part: number): number =>
    (Number.isInteger(part) ? FORMULA_BITS.whole : FORMULA_BITS.fraction) + Math.log2(1 + Math.abs(part));
  const [id, bits] = [`${shape}#${value.join()}`, sum(value.map(partBits))];
  return { form: { kind: 'constant', value }, args: [], shape, id, bits, at: (_, part) => value[part] };
}

/** Any value. A law gives the middle one of those that came. */
export function drawn(draws: readonly Amount[], shape: Shape): Expression {
  const value = draws[0].map((_, part) => draws.map((each) => each[part]).sort(ascending)[draws.length >> 1]);
  return { ...constant(value, shape), form: { kind: 'constant', value, draws }, id: 'drawn' };
}

/** None, unless it is drawn. */
export function drawsOf({ form }: Expression): readonly Amount[] {
  return (form.kind === 'constant' && form.draws) || [];
}

export function partsOf(whole: Expression): Expression[] {
  if (whole.shape === NUMBER) return [whole];
  if (whole.form.kind === 'vector') return [...whole.args];
  return Array.from({ length: whole.shape }, (_, index) =>
    compound({ kind: 'part', index }, [whole], NUMBER, `.${index}`, FORMULA_BITS.part, (i) => whole.at(i, index)),
  );
}

export function vector(parts: readonly Expression[]): Expression {
  return compound({ kind: 'vector' }, parts, parts.length, '[]', FORMULA_BITS.variable, (i, part) =>
    parts[part].at(i, 0),
  );
}

/** Part by part. */
export function arithmetic(operator: Operator, a: Expression, b?: Expression): Expression {
  const [inner, step] = a.form.kind === 'arithmetic' && a.form.operator === '+' ? a.args : [];
  if (operator === '+' && b?.form.kind === 'constant' && step?.form.kind === 'constant') {
    const { value } = step.form;
    return arithmetic(
      '+',
      inner,
      constant(
        b.form.value.map((part, i) => part + value[i]),
        b.shape,
      ),
    );
  }
  const apply: (x: number, y: number) => number = OPERATORS[operator];
  return compound(
    { kind: 'arithmetic', operator },
    b ? [a, b] : [a],
    a.shape,
    operator,
    FORMULA_BITS.operator,
    (i, part) => apply(a.at(i, part), b ? b.at(i, part) : NaN),
  );
}

export function distance(a: Expression, b: Expression): Expression {
  return compound({ kind: 'distance' }, [a, b], NUMBER, 'distance', FORMULA_BITS.operator, (i) => {
    let squares = 0;
    for (let part = 0; part < a.shape; part++) squares += (a.at(i, part) - b.at(i, part)) ** 2;
    return Math.sqrt(squares);
  });
}

export function applied(operation: Operation, args: readonly Expression[]): Expression {
  const results: Amount[] = [];
  const resultAt = (i: number): Amount => {
    const inputs = args.map((arg) => amountAt(arg, i));
    return (inputs.flat().some(Number.isNaN) ? undefined : operation.apply(inputs)) ?? [];
  };
  const [shape, bits] = [operation.output ?? NUMBER, literalBits(1)];
  return compound(
    { kind: 'call', operation },
    args,
    shape,
    operation.predicate,
    bits,
    (i, part) => (results[i] ??= resultAt(i))[part] ?? NaN,
  );
}

export function amountAt({ at, shape }: Expression, index: number): Amount {
  return shape === NUMBER ? [at(index, 0)] : Array.from({ length: shape }, (_, part) => at(index, part));
}

/** How far its value in a case is from this one. NaN where it has none. */
export function errorAt({ at, form }: Expression, index: number, wanted: Amount): number {
  if (form.kind === 'constant' && form.draws) return 0;
  let squares = 0;
  for (let part = 0; part < wanted.length; part++) squares += (at(index, part) - wanted[part]) ** 2;
  return Math.sqrt(squares);
}

/** The numbers that it works out on its way, and that have variables of their own. */
export function resultsIn({ form, args }: Expression): Expression[] {
  return [...(form.kind === 'result' ? args : []), ...args.flatMap(resultsIn)];
}

const READ = new WeakMap<readonly Expression[], readonly Reference[]>();

export function readBy({ form, args }: Expression): readonly Reference[] {
  return form.kind === 'reading' ? [form.reference] : memo(READ, args, () => args.flatMap(readBy));
}

/** Without the goals that give its readings, which a law pays for once. */
export function ownBits(expression: Expression): number {
  const { form, args, bits } = expression;
  if (form.kind === 'reading' || form.kind === 'result') return FORMULA_BITS.variable;
  return bits + sumBy(args, (arg) => ownBits(arg) - arg.bits);
}

function compound(
  form: Form,
  args: readonly Expression[],
  shape: Shape,
  label: string,
  bits: number,
  at: Expression['at'],
): Expression {
  const id = `${label}(${args.map((arg) => arg.id).join()})`;
  return { form, args, shape, id, bits: bits + sumBy(args, (arg) => arg.bits), at };
}
