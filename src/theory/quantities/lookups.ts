// Joins on exact numbers: what is at the place where something is, or where it is about to go.
import { cheapest, grouped, indices } from '../../logic/collections.js';
import { needsOf, type Reference } from '../laws/reference.js';
import { callable, isEntity, isQuantity } from '../laws/signature.js';
import type { Columns } from './columns.js';
import { amountAt, ownBits, readBy, type Expression } from './expression.js';
import type { Formula } from './formula-search.js';
import { NUMBER } from './operations.js';
import { amountIn, quantitiesIn, termFor } from './quantity.js';
import { Writer } from './writer.js';

/** Each gives references that the table may follow. */
const MOST_PLACES = 24;
/** A value that this share of a reading's facts have is a state, as -1 may be for "not held". */
const LEVEL_SHARE = 0.5;
/** So is the least of so few whole values, where a count runs out. */
const MOST_COUNTS = 8;
/** A number with fewer values is a flag, and names no place. */
const LEAST_VALUES = 3;
/** Measurements meet by accident, at round values, in a smaller share of the cases. */
const LEAST_MET = 0.1;

export class Lookups {
  private readonly visited = new Set<string>();

  constructor(private readonly columns: Columns) {}

  /** The values of each fact that the table reads, and the action's own numbers. */
  get present(): Formula[] {
    const byFact = grouped(this.columns.readings, (each) => {
      const [{ way }] = readBy(each);
      return way.kind === 'probe' ? way.probe : 'action';
    });
    return [...byFact].flatMap(([probe, values]) => {
      if (probe === 'action') return [values, ...values.map((each) => [each])];
      // What was found at a place is at that place.
      const isFound = probe.needs.some(({ predicate, args }) => predicate === probe.predicate && args.some(isNumeric));
      return isFound ? [] : [values.toSorted((a, b) => positionOf(a) - positionOf(b))];
    });
  }

  /** Adds to the table what any quantity has at these values. */
  lookAt(place: Formula): void {
    const { table, inquiry } = this.columns;
    const id = place.map((each) => each.id).join();
    if (this.visited.has(id) || this.visited.size >= MOST_PLACES) return;
    const fitting = quantitiesIn(callable(inquiry.signature)).filter(
      (quantity) =>
        !inquiry.noise.isNoisy(quantity) &&
        // That a number happens to stand in a table of offsets says nothing of a place.
        !inquiry.language.definitionOf(quantity.predicate).some(({ body }) => body.length === 0) &&
        quantity.valueColumns.map((column) => quantity.sorts[column]).join() === place.map(sortOf).join(),
    );
    if (fitting.length === 0) return;
    this.visited.add(id);
    const references = place.map((each) => this.referenceTo(each));
    const values = indices(table.size).map((i) => references.map((each) => each.values[i][0]));
    const isFraction = (symbol?: number): boolean =>
      symbol !== undefined && !amountIn(symbol, this.columns.symbols).every(Number.isInteger);
    const measured = [...values.keys()].filter((i) => values[i].some(isFraction));
    const isLone = place.length === 1 && place[0].shape === NUMBER;
    if (isLone && table.size > MOST_PLACES && new Set(values.flat()).size < LEAST_VALUES) return;
    for (const { predicate, sorts, valueColumns } of fitting) {
      const meets = (i: number): boolean =>
        inquiry.language.facts(table.stateAt(i), predicate).having(valueColumns[0], values[i][0]).length > 0;
      if (isLone && measured.filter(meets).length < LEAST_MET * measured.length) continue;
      const args = sorts.map((_, column): Reference | undefined => references[valueColumns.indexOf(column)]);
      table.lookUp(predicate, args);
    }
  }

  /** Adds to the table which things are in each such state, and so which are not. */
  lookAtLevels(): void {
    const { table, inquiry } = this.columns;
    for (const quantity of quantitiesIn(callable(inquiry.signature))) {
      const { predicate, sorts } = quantity;
      if (sorts.length !== 2 || !isEntity(sorts[0]) || sorts[1] !== 'number' || inquiry.noise.isNoisy(quantity))
        continue;
      const rows = indices(table.size).flatMap((i) => inquiry.language.facts(table.stateAt(i), predicate).rows);
      const levels = [...grouped(rows, ([, value]) => value)].map(([symbol, { length }]) => ({
        symbol,
        count: length,
        value: amountIn(symbol, this.columns.symbols)[0],
      }));
      // A lone thing needs no picking out, and nor does one that never changes.
      if (levels.length < 2 || rows.length <= table.size || inquiry.noise.isStill(predicate)) continue;
      const isCount = levels.length <= MOST_COUNTS && levels.every(({ value }) => Number.isInteger(value));
      const usual = levels.find(({ count }) => count >= LEVEL_SHARE * rows.length);
      const level = usual ?? (isCount ? cheapest(levels, ({ value }) => value) : undefined);
      if (level) table.addLevel(predicate, level.symbol);
    }
  }

  private referenceTo(expression: Expression): Reference {
    const { form, id, shape } = expression;
    if (form.kind === 'reading') return form.reference;
    const { table, symbols, operations } = this.columns;
    const values = Array.from({ length: table.size }, (_, i) => {
      const amount = amountAt(expression, i);
      return amount.every(Number.isFinite) ? [symbols.intern(termFor(amount, shape !== NUMBER))] : [];
    });
    const read = readBy(expression);
    return {
      way: {
        kind: 'computed',
        id,
        bits: ownBits(expression),
        write: (to) => new Writer(to, operations).term(expression),
      },
      sort: sortOf(expression),
      values,
      single: true,
      needs: needsOf(read),
      rank: Math.max(0, ...read.map(({ rank }) => rank)),
    };
  }
}

function sortOf({ shape }: Expression): string {
  return shape === NUMBER ? 'number' : 'vector';
}

function isNumeric(reference?: Reference): boolean {
  return reference !== undefined && isQuantity(reference.sort);
}

function positionOf(expression: Expression): number {
  const [{ way }] = readBy(expression);
  return way.kind === 'probe' ? way.position : 0;
}
