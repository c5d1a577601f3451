// Writes expressions as the goals of a body. What a goal has bound is not asked for again.
import { termKey } from '../../logic/canonical.js';
import { negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import type { Symbols } from '../../logic/symbols.js';
import { argsOf, indicatorOf, isList, isVariable, list, literal, variable } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { callOf } from '../laws/phrasing.js';
import type { Expression, Name } from './expression.js';
import { NUMBER, type Operation, type Operations, type Shape } from './operations.js';
import { termFor, type Quantity } from './quantity.js';

export interface Setting {
  readonly symbols: Symbols;
  readonly operations: Operations;
  /** The action's arguments. */
  readonly parameters: readonly Term[];
}

export class Writer {
  readonly goals: Literal[] = [];
  private readonly counter: { variables: number };

  constructor(
    private readonly setting: Setting,
    outer?: Writer,
  ) {
    this.counter = outer?.counter ?? { variables: 0 };
  }

  get parameters(): readonly Term[] {
    return this.setting.parameters;
  }

  state(goal: Literal): void {
    this.goals.push(goal);
  }

  /** What is denied reads its own values, so that it is the same wherever it stands and can become a concept. */
  deny(write: (inner: Writer) => void): void {
    const inner = new Writer(this.setting, this);
    write(inner);
    this.goals.push(negationOf(inner.goals));
  }

  fresh(): Term {
    return variable(`N${this.counter.variables++}`);
  }

  /** The quantity's fact with this key, where one that is absent may be anything. */
  fact({ predicate, sorts, keyColumns, valueColumns }: Quantity, key: readonly (Term | undefined)[]): Literal {
    const fits = (args: readonly Term[]): boolean =>
      valueColumns.every((column) => isVariable(args[column])) &&
      key.every((term, i) => term === undefined || termKey(term) === termKey(args[keyColumns[i]]));
    return this.once(predicate, fits, () => sorts.map((_, column) => key[keyColumns.indexOf(column)] ?? this.fresh()));
  }

  /** A term that holds the value. */
  term(expression: Expression, slots: readonly Term[]): Term {
    const { form, args, shape } = expression;
    const terms = (): Term[] => args.map((arg) => this.term(arg, slots));
    if (form.kind === 'argument') return this.setting.parameters[form.index];
    if (form.kind === 'constant') return termFor(form.value, shape !== NUMBER);
    if (form.kind === 'part') return this.parts(this.term(args[0], slots), args[0].shape)[form.index];
    if (form.kind === 'vector') return list(terms());
    if (form.kind === 'reading') {
      const key = form.key.map((name) => this.named(name, slots));
      return argsOf(this.fact(form.quantity, key))[form.quantity.valueColumns[form.place]];
    }
    const operation = this.operationFor(expression);
    if (operation) return this.result(operation.predicate, terms());
    if (shape === NUMBER) return this.evaluated(this.formula(expression, slots));
    const columns = terms().map((term) => this.parts(term, shape));
    const operator = form.kind === 'arithmetic' ? form.operator : '';
    return list(
      columns[0].map((_, i) =>
        this.evaluated(
          combined(
            operator,
            columns.map((parts) => parts[i]),
          ),
        ),
      ),
    );
  }

  /** A term that Prolog's arithmetic evaluates to the number. */
  formula(expression: Expression, slots: readonly Term[]): Term {
    const { form, args } = expression;
    if (form.kind !== 'arithmetic' || this.operationFor(expression)) return this.term(expression, slots);
    if (form.operator !== 'distance')
      return combined(
        form.operator,
        args.map((arg) => this.formula(arg, slots)),
      );
    return this.distance(this.term(args[0], slots), this.term(args[1], slots), args[0].shape);
  }

  /** That two lists of values, of these shapes, differ by more than the tolerance. */
  apart(sides: readonly (readonly Term[])[], shapes: readonly Shape[], tolerance: number): void {
    const joined = (values: readonly Term[]): Term => list(values.flatMap((value, i) => this.parts(value, shapes[i])));
    const [a, b] = sides.map((values) => (shapes.length === 1 ? values[0] : joined(values)));
    const shape = shapes.length === 1 ? shapes[0] : sumBy(shapes, (each) => each || 1);
    this.state(literal('>', [this.distance(a, b, shape), tolerance]));
  }

  private distance(a: Term, b: Term, shape: Shape): Term {
    const operation = this.setting.operations.distance(shape);
    if (operation) return this.result(operation.predicate, [a, b]);
    const [from, to] = [this.parts(a, shape), this.parts(b, shape)];
    const gaps = from.map((part, i) => combined('-', [part, to[i]]));
    if (gaps.length === 1) return literal('abs', gaps);
    return literal('sqrt', [gaps.map((gap) => literal('**', [gap, 2])).reduce((x, y) => literal('+', [x, y]))]);
  }

  private operationFor({ form, shape }: Expression): Operation | undefined {
    if (form.kind === 'call') return form.operation;
    const isSum = form.kind === 'arithmetic' && form.operator === '+' && shape !== NUMBER;
    return isSum ? this.setting.operations.sum(shape) : undefined;
  }

  private named(name: Name, slots: readonly Term[]): Term | undefined {
    if (name.kind === 'any') return undefined;
    if (name.kind === 'constant') return this.setting.symbols.term(name.symbol);
    return (name.kind === 'slot' ? slots : this.setting.parameters)[name.index];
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
    const known = this.goals.find((goal) => indicatorOf(goal) === predicate && fits(argsOf(goal)));
    if (!known) this.state(callOf(predicate, argsFor()));
    return known ?? this.goals.at(-1)!;
  }
}

/** `X + 0` is `X`, and `X + -1` is `X - 1`. */
function combined(operator: string, args: readonly Term[]): Term {
  const [left, right] = args;
  if ((operator !== '+' && operator !== '-') || typeof right !== 'number' || right > 0) return literal(operator, args);
  return right === 0 ? left : literal(operator === '+' ? '-' : '+', [left, -right]);
}
