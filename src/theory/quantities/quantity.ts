// A predicate with numbers or vectors is a quantity: its other arguments are the key, and those are its values.
import { grouped, memo } from '../../logic/collections.js';
import type { Symbols } from '../../logic/symbols.js';
import { isList, list, type Term } from '../../logic/term.js';
import type { Facts, Row } from '../../planning/facts.js';
import type { State } from '../../planning/state.js';
import { isQuantity, type Signature, type Sort, type Sorts } from '../laws/signature.js';

/** A vector, or a number as a vector of one. */
export type Amount = readonly number[];

/** Longer vectors are images or the like, and have no laws of this kind. */
export const LONGEST_VECTOR = 8;

export interface Quantity {
  /** `name/arity`. */
  readonly predicate: string;
  readonly sorts: readonly Sort[];
  readonly keyColumns: readonly number[];
  readonly valueColumns: readonly number[];
}

export function quantitiesIn(predicates: Sorts): Quantity[] {
  return [...predicates].flatMap(([predicate, sorts]) => {
    const valueColumns = [...sorts.keys()].filter((column) => isQuantity(sorts[column]));
    const keyColumns = [...sorts.keys()].filter((column) => !isQuantity(sorts[column]));
    return valueColumns.length > 0 ? [{ predicate, sorts, keyColumns, valueColumns }] : [];
  });
}

export function keySortsOf({ keyColumns, sorts }: Quantity): Sort[] {
  return keyColumns.map((column) => sorts[column]);
}

export function hasQuantities({ actions, perceived, derived }: Signature): boolean {
  return [...actions.values(), ...perceived.values(), ...derived.values()].flat().some(isQuantity);
}

/** One fact of a quantity. */
export interface Reading {
  readonly key: Row;
  readonly row: Row;
  /** One for each value column. */
  readonly values: readonly Amount[];
}

export function readingOf({ keyColumns, valueColumns }: Quantity, row: Row, symbols: Symbols): Reading {
  return {
    row,
    key: keyColumns.map((column) => row[column]),
    values: valueColumns.map((column) => amountIn(row[column], symbols)),
  };
}

/** Grouped by key. A key has several where the predicate lists places, such as the cells that are walls. */
export function readingsIn(state: State, quantity: Quantity, symbols: Symbols): ReadonlyMap<string, Reading[]> {
  const facts = state.facts(quantity.predicate);
  return memo(READINGS, facts, () =>
    grouped(
      facts.rows.map((row) => readingOf(quantity, row, symbols)),
      ({ key }) => key.join(),
    ),
  );
}

const READINGS = new WeakMap<Facts, ReadonlyMap<string, Reading[]>>();

/** Empty for a symbol that is no number or vector. */
export function amountIn(symbol: number, symbols: Symbols): Amount {
  return amountOf(symbols.term(symbol)) ?? [];
}

/** Whether some reading is no whole number. Such states hardly ever recur. */
export function isContinuous(state: State, { perceived }: Signature, symbols: Symbols): boolean {
  return quantitiesIn(perceived).some((quantity) =>
    state
      .facts(quantity.predicate)
      .rows.some((row) => !readingOf(quantity, row, symbols).values.flat().every(Number.isInteger)),
  );
}

export function amountOf(term: Term): Amount | undefined {
  const numbers = (isList(term) ? term.items : [term]).map((item) =>
    typeof item === 'object' && item.kind === 'float' ? item.value : typeof item === 'bigint' ? Number(item) : item,
  );
  return numbers.every((item) => typeof item === 'number') ? numbers : undefined;
}

export function termFor(amount: Amount, isVector: boolean): Term {
  return isVector ? list(amount) : amount[0];
}

export function distanceOf(a: Amount, b: Amount): number {
  if (a.length !== b.length) return Infinity;
  let squares = 0;
  for (let i = 0; i < a.length; i++) squares += (a[i] - b[i]) * (a[i] - b[i]);
  return Math.sqrt(squares);
}

/** The number with the fewest digits from `low` to `high`. */
export function roundest(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const middle = (low + high) / 2;
  for (let digits = 1; digits < 16; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (rounded >= low && rounded <= high) return rounded;
  }
  return middle;
}
