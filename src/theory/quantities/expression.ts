// Expressions over an action's numbers and the quantities of the state before it.
import { literalBits } from '../../logic/bits.js';
import { sum } from '../../logic/sums.js';
import { NUMBER, type Operation, type Shape } from './operations.js';
import type { Amount, Quantity } from './quantity.js';

/** What stands in a quantity's key. A slot is a variable of the law that the action does not bind. */
export type Name =
  | { readonly kind: 'argument' | 'slot'; readonly index: number }
  | { readonly kind: 'constant'; readonly symbol: number }
  | { readonly kind: 'any' };

export type Operator = '+' | '-' | '*' | 'min' | 'max' | 'abs' | 'distance';

export type Form =
  | { readonly kind: 'argument'; readonly index: number }
  | { readonly kind: 'reading'; readonly quantity: Quantity; readonly key: readonly Name[]; readonly place: number }
  | { readonly kind: 'constant'; readonly value: Amount }
  | { readonly kind: 'part'; readonly index: number }
  | { readonly kind: 'vector' }
  | { readonly kind: 'arithmetic'; readonly operator: Operator }
  | { readonly kind: 'call'; readonly operation: Operation };

export interface Expression {
  readonly form: Form;
  readonly args: readonly Expression[];
  readonly shape: Shape;
  /** Equal for equal expressions. */
  readonly id: string;
  /** About what it adds to a law. */
  readonly bits: number;
  /** A bit for each slot that it reads. */
  readonly slots: number;
}

const BITS = { variable: 2, operator: 4, whole: 4, fraction: 8, part: 1 };

export function argument(index: number, shape: Shape): Expression {
  return expression({ kind: 'argument', index }, [], shape, `A${index}`, BITS.variable);
}

/** The value at `place` among the quantity's values. One that the law reads anyway costs only its variable. */
export function reading(form: Omit<Form & { kind: 'reading' }, 'kind'>, shape: Shape, isRead = false): Expression {
  const { quantity, key, place } = form;
  const id = `${quantity.predicate}${JSON.stringify(key)}${place}`;
  const slots = key.reduce((mask, name) => (name.kind === 'slot' ? mask | (1 << name.index) : mask), 0);
  const bits = isRead ? BITS.variable : literalBits(key.length + 1) + BITS.variable * Number(slots > 0);
  return { ...expression({ kind: 'reading', ...form }, [], shape, id, bits), slots };
}

export function constant(value: Amount, shape: Shape = NUMBER): Expression {
  // Large numbers cost a little more, so that a step of 1 is preferred to whatever else fits one case.
  const bitsOf = (part: number): number =>
    (Number.isInteger(part) ? BITS.whole : BITS.fraction) + Math.log2(1 + Math.abs(part));
  return expression({ kind: 'constant', value }, [], shape, `${shape}#${value.join()}`, sum(value.map(bitsOf)));
}

export function partsOf(whole: Expression): Expression[] {
  if (whole.shape === NUMBER) return [whole];
  if (whole.form.kind === 'vector') return [...whole.args];
  return Array.from({ length: whole.shape }, (_, index) =>
    expression({ kind: 'part', index }, [whole], NUMBER, `.${index}`, BITS.part),
  );
}

export function vector(parts: readonly Expression[]): Expression {
  return expression({ kind: 'vector' }, parts, parts.length, '[]', BITS.variable);
}

/** Part by part, but for `distance`. */
export function arithmetic(operator: Operator, ...args: Expression[]): Expression {
  const shape = operator === 'distance' ? NUMBER : args[0].shape;
  return expression({ kind: 'arithmetic', operator }, args, shape, operator, BITS.operator);
}

export function applied(operation: Operation, args: readonly Expression[]): Expression {
  return expression({ kind: 'call', operation }, args, operation.output ?? NUMBER, operation.predicate, literalBits(1));
}

export function leavesOf(whole: Expression): Expression[] {
  return whole.args.length === 0 ? [whole] : whole.args.flatMap(leavesOf);
}

function expression(form: Form, args: readonly Expression[], shape: Shape, label: string, bits: number): Expression {
  return {
    form,
    args,
    shape,
    id: args.length === 0 ? label : `${label}(${args.map(({ id }) => id).join()})`,
    bits: bits + sum(args.map((arg) => arg.bits)),
    slots: args.reduce((mask, { slots }) => mask | slots, 0),
  };
}
