// Writes expressions as the goals of a body. What a goal has bound is not asked for again.
import { termKey } from '../../logic/canonical.js';
import { sumBy } from '../../logic/sums.js';
import { argsOf, indicatorOf, isList, isVariable, list, literal } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { callOf } from '../laws/phrasing.js';
import type { Scribe } from '../laws/reference.js';
import type { Expression } from './expression.js';
import { NUMBER, type Operation, type Operations, type Shape } from './operations.js';
import { termFor, type Quantity } from './quantity.js';

export class Writer {
  constructor(
    private readonly scribe: Scribe,
    private readonly operations: Operations,
  ) {}

  /** The quantity's fact with this key. */
  fact({ predicate, sorts, keyColumns }: Quantity, key: readonly Term[]): Literal {
    const fits = (args: readonly Term[]): boolean =>
      key.every((term, i) => termKey(term) === termKey(args[keyColumns[i]]));
    return this.once(predicate, fits, () => sorts.map((_, column) => key[keyColumns.indexOf(column)] ?? this.fresh()));
  }

  /** A term that holds the value. */
  term(expression: Expression): Term {
    const { form, args, shape } = expression;
    const terms = (): Term[] => args.map((arg) => this.term(arg));
    if (form.kind === 'reading') return this.scribe.termOf(form.reference);
    if (form.kind === 'constant') return termFor(form.value, shape !== NUMBER);
    if (form.kind === 'result') return this.term(args[0]);
    if (form.kind === 'part') return this.parts(this.term(args[0]), args[0].shape)[form.index];
    if (form.kind === 'vector') return list(terms());
    const operation = this.operationFor(expression);
    if (operation) return this.result(operation.predicate, terms());
    if (form.kind !== 'arithmetic' || shape === NUMBER) return this.evaluated(this.formula(expression));
    const columns = terms().map((term) => this.parts(term, shape));
    const partsAt = (i: number): Term[] => columns.map((parts) => parts[i]);
    return list(columns[0].map((_, i) => this.evaluated(combined(form.operator, partsAt(i)))));
  }

  /** A term that Prolog's arithmetic evaluates to the number. */
  formula(expression: Expression): Term {
    const { form, args } = expression;
    if (form.kind === 'distance') return this.distance(this.term(args[0]), this.term(args[1]), args[0].shape);
    if (form.kind !== 'arithmetic' || this.operationFor(expression)) return this.term(expression);
    const operands = args.map((arg) => this.formula(arg));
    return combined(form.operator, operands);
  }

  /** That two lists of values, of these shapes, differ by more than the tolerance. */
  apart(sides: readonly (readonly Term[])[], shapes: readonly Shape[], tolerance: number): void {
    const joined = (values: readonly Term[]): Term => list(values.flatMap((value, i) => this.parts(value, shapes[i])));
    const [a, b] = sides.map((values) => (shapes.length === 1 ? values[0] : joined(values)));
    const shape = shapes.length === 1 ? shapes[0] : sumBy(shapes, (each) => each || 1);
    this.scribe.goals.push(literal('>', [this.distance(a, b, shape), tolerance]));
  }

  private distance(a: Term, b: Term, shape: Shape): Term {
    const operation = this.operations.distance(shape);
    if (operation) return this.result(operation.predicate, [a, b]);
    const [from, to] = [this.parts(a, shape), this.parts(b, shape)];
    const gaps = from.map((part, i) => combined('-', [part, to[i]]));
    if (gaps.length === 1) return literal('abs', gaps);
    return literal('sqrt', [gaps.map((gap) => literal('**', [gap, 2])).reduce((x, y) => literal('+', [x, y]))]);
  }

  private operationFor({ form, shape }: Expression): Operation | undefined {
    if (form.kind === 'call') return form.operation;
    const isSum = form.kind === 'arithmetic' && form.operator === '+' && shape !== NUMBER;
    return isSum ? this.operations.sum(shape) : undefined;
  }

  private fresh(): Term {
    return this.scribe.fresh();
  }

  private parts(whole: Term, shape: Shape): readonly Term[] {
    if (shape === NUMBER) return [whole];
    if (isList(whole)) return whole.items;
    const fresh = (): Term[] => [whole, list(Array.from({ length: shape }, () => this.fresh()))];
    return this.parts(argsOf(this.once('=/2', ([left]) => termKey(left) === termKey(whole), fresh))[1], shape);
  }

  private evaluated(formula: Term): Term {
    if (typeof formula !== 'object' || isVariable(formula)) return formula;
    const isSame = ([, right]: readonly Term[]): boolean => termKey(right) === termKey(formula);
    return argsOf(this.once('is/2', isSame, () => [this.fresh(), formula]))[0];
  }

  private result(predicate: string, inputs: readonly Term[]): Term {
    const isSame = (args: readonly Term[]): boolean => inputs.every((term, i) => termKey(term) === termKey(args[i]));
    return argsOf(this.once(predicate, isSame, () => [...inputs, this.fresh()])).at(-1)!;
  }

  private once(predicate: string, fits: (args: readonly Term[]) => boolean, argsFor: () => Term[]): Literal {
    const known = this.scribe.goals.find((goal) => indicatorOf(goal) === predicate && fits(argsOf(goal)));
    if (!known) this.scribe.goals.push(callOf(predicate, argsFor()));
    return known ?? this.scribe.goals.at(-1)!;
  }
}

/** `X + 0` is `X`, and `X + -1` is `X - 1`. */
function combined(operator: string, args: readonly Term[]): Term {
  const [left, right] = args;
  if ((operator !== '+' && operator !== '-') || typeof right !== 'number' || right > 0) return literal(operator, args);
  return right === 0 ? left : literal(operator === '+' ? '-' : '+', [left, -right]);
}
