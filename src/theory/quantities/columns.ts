// The numbers that a table's references lead to, and what the background's operations make of them.
import { cheapestFew, memo, pairsOf } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Symbols } from '../../logic/symbols.js';
import { varies } from '../../numeric/data.js';
import type { Inquiry } from '../laws/inquiry.js';
import type { Reference } from '../laws/reference.js';
import type { Table } from '../laws/table.js';
import { applied, distance, partsOf, reading, vector, type Expression } from './expression.js';
import { NUMBER, operationsIn, type Operation, type Operations } from './operations.js';
import { amountIn, LONGEST_VECTOR } from './quantity.js';

/** The readings that take part, the cheapest first. */
const MOST_READINGS = 32;
/** The ways to call one operation. */
const MOST_CALLS = 30;
/** What a reading takes that one literal gives. */
const NEAR_BITS = 14;

export class Columns {
  private readonly known = new Map<Reference, Expression | undefined>();
  private readonly constants = new Set<Expression>();
  private readonly adopted: Expression[] = [];
  private readonly results = new Map<string, Expression>();

  constructor(
    readonly table: Table,
    readonly inquiry: Inquiry,
  ) {}

  get symbols(): Symbols {
    return this.inquiry.language.symbols;
  }

  /** The cheapest first, though those that never vary count for more. */
  get readings(): Expression[] {
    const own = this.table.readings.flatMap(
      (reference) => memo(this.known, reference, () => this.read(reference)) ?? [],
    );
    const rankOf = (each: Expression): number => each.bits + (this.constants.has(each) ? NEAR_BITS : 0);
    return cheapestFew([...own, ...this.adopted], MOST_READINGS, rankOf);
  }

  /** Takes in a reading from another table, as if it were at hand. */
  adopt(reference: Reference): void {
    const expression = this.read(reference);
    if (expression && expression.bits > NEAR_BITS) this.adopted.push({ ...expression, bits: NEAR_BITS });
  }

  get operations(): Operations {
    return operationsIn(
      this.inquiry.language,
      this.readings.map(({ shape }) => shape),
    );
  }

  /** The wanted operations on distinct operands, and the distances between vectors. */
  derived(operands: readonly Expression[], isWanted: (operation: Operation) => boolean): Expression[] {
    const { operations } = this;
    const calls = operations.all.filter(isWanted).flatMap((operation) =>
      operation.inputs
        .reduce<Expression[][]>(
          (starts, shape) => {
            const longer = starts.flatMap((args) =>
              operands.filter((each) => each.shape === shape && !args.includes(each)).map((each) => [...args, each]),
            );
            return cheapestFew(longer, MOST_CALLS, (args) => sumBy(args, ({ bits }) => bits));
          },
          [[]],
        )
        .map((args) => applied(operation, args)),
    );
    const distances = pairsOf(operands)
      .filter(([a, b]) => a.shape > 1 && b.shape > 1 && (a.shape !== b.shape || !operations.distance(a.shape)))
      .map(([a, b]) => distance(shadowOf(a, b.shape), shadowOf(b, a.shape)));
    // A call keeps its results.
    const kept = calls.map((call) => ({ ...call, at: memo(this.results, call.id, () => call).at }));
    return [...kept, ...distances.slice(0, MOST_CALLS)];
  }

  private read(reference: Reference): Expression | undefined {
    const amounts = reference.values.map(([symbol]) => (symbol === undefined ? [] : amountIn(symbol, this.symbols)));
    const { length } = amounts.find((amount) => amount.length > 0) ?? [];
    if (length === 0 || length > LONGEST_VECTOR) return undefined;
    const parts = Array.from({ length }, (_, part) =>
      Float64Array.from(amounts, (amount) => (amount.length === length ? amount[part] : NaN)),
    );
    const read = reading(reference, idOf(reference), reference.sort === 'number' ? NUMBER : length, parts);
    // A law names what it changes anyway.
    const isNamed =
      reference.way.kind === 'probe' && reference.way.probe.args.some((arg) => this.table.affected.has(arg!));
    const expression = isNamed ? { ...read, bits: Math.min(read.bits, NEAR_BITS) } : read;
    if (!parts.some((part) => varies(part.filter(Number.isFinite)))) this.constants.add(expression);
    return expression;
  }
}

/** A place in space, as seen in a plane. */
function shadowOf(place: Expression, parts: number): Expression {
  return place.shape > parts ? vector(partsOf(place).slice(0, parts)) : place;
}

function idOf({ way }: Reference): string {
  if (way.kind === 'root') return `A${way.index}`;
  if (way.kind === 'constant') return `#${way.symbol}`;
  if (way.kind !== 'probe') return way.kind === 'computed' ? way.id : way.kind;
  const args = way.probe.args.map((arg, i) => (i === way.position ? '?' : '') + (arg ? idOf(arg) : ''));
  return `${way.failing ? '-' : ''}${way.probe.predicate}(${args.join()})`;
}
