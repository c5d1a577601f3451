// Reads the numbers of a state and of an action as the cells of a table.
import { grouped } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import type { Symbols } from '../../logic/symbols.js';
import { list, literal, variable, type Term } from '../../logic/term.js';
import type { Row } from '../../planning/facts.js';
import type { Atom, State } from '../../planning/state.js';
import { isAttribute, isEntity, isQuantity, type Signature, type Sort } from '../laws/signature.js';
import { amountOf, quantitiesIn, readingOf, type Quantity } from '../quantities/quantity.js';
import { argument, VALUE, type Measure } from './trend.js';

/** A longer vector is an image or a scan, whose parts mean little one by one. */
const MOST_PARTS = 6;

export interface Cell {
  readonly measure: Measure;
  /** The same for the same number of the same entities, whatever the action. */
  readonly slot: string;
  /** For an attribute, its symbol. */
  readonly value: number;
}

/** By the keys of their measures. */
export type Cells = ReadonlyMap<string, Cell>;

export class Gauges {
  private readonly quantities: readonly Quantity[];
  private readonly measures = new Map<string, Measure>();

  constructor(
    readonly signature: Signature,
    readonly symbols: Symbols,
  ) {
    this.quantities = quantitiesIn(signature.perceived);
  }

  /** The numbers that are about these entities, and those that are the only ones of their kind. */
  read(state: State, entities: Row): Cells {
    checkpoint();
    const cells = new Map<string, Cell>();
    for (const quantity of this.quantities) {
      const { predicate, sorts } = quantity;
      const roleOf = (row: Row): number[] =>
        quantity.keyColumns.map((column) => (isAttribute(sorts[column]) ? row[column] : entities.indexOf(row[column])));
      const byRole = grouped(state.facts(predicate).rows, (row) => roleOf(row).join());
      for (const [role, [row, another]] of byRole) {
        if (another) continue;
        const keyTerm = (column: number): Term | undefined =>
          isAttribute(sorts[column])
            ? this.symbols.term(row[column])
            : entities.includes(row[column])
              ? argument(entities.indexOf(row[column]))
              : undefined;
        const slot = `${predicate} ${readingOf(quantity, row, this.symbols).key.join()}`;
        // A role holds symbols, which another run numbers otherwise.
        const name = sorts.some(isAttribute) ? JSON.stringify(quantity.keyColumns.map(keyTerm)) : role;
        this.addNumbers(cells, { predicate, row }, sorts, { key: `${predicate} ${name}`, slot, keyTerm });
      }
    }
    return cells;
  }

  /** The state's numbers that concern the action, and its own numbers and attributes. */
  before(state: State, action: Atom): Cells {
    const cells = new Map(this.read(state, this.entitiesOf(action)));
    const sorts = this.signature.actions.get(action.predicate)!;
    this.addNumbers(cells, action, sorts, { key: 'action', slot: 'action', keyTerm: () => undefined });
    return cells;
  }

  /** Its row, with -1 for each argument that is no entity. */
  entitiesOf({ predicate, row }: Atom): Row {
    const sorts = this.signature.actions.get(predicate)!;
    return row.map((symbol, i) => (isEntity(sorts[i]) ? symbol : -1));
  }

  /** The entities that have numbers of their own. */
  bearersIn(state: State): number[] {
    const bearers = this.quantities.flatMap(({ predicate, sorts }) => {
      const column = sorts.findLastIndex(isEntity);
      return column < 0 ? [] : state.facts(predicate).rows.map((row) => row[column]);
    });
    return [...new Set(bearers)];
  }

  private addNumbers(
    cells: Map<string, Cell>,
    { predicate, row }: Atom,
    sorts: readonly Sort[],
    owner: { key: string; slot: string; keyTerm: (column: number) => Term | undefined },
  ): void {
    const isOfAction = owner.key === 'action';
    for (const [column, sort] of sorts.entries()) {
      const isLabel = isOfAction && isAttribute(sort);
      const amount = isLabel ? [row[column]] : isQuantity(sort) ? (amountOf(this.symbols.term(row[column])) ?? []) : [];
      for (const [part, value] of amount.length > MOST_PARTS ? [] : amount.entries()) {
        const key = `${isOfAction ? predicate : ''}${owner.key} ${column} ${part}`;
        if (!this.measures.has(key)) {
          const own = sort === 'vector' ? list(amount.map((_, i) => (i === part ? VALUE : variable(`_P${i}`)))) : VALUE;
          const args = sorts.map((other, i) =>
            i === column ? own : ((isQuantity(other) ? undefined : owner.keyTerm(i)) ?? variable(`_${i}`)),
          );
          const pattern = literal(predicate.slice(0, predicate.lastIndexOf('/')), args);
          this.measures.set(key, { key, pattern, sorts, isOfAction, ...(isLabel && { labels: [] }) });
        }
        cells.set(key, { measure: this.measures.get(key)!, slot: `${owner.slot} ${column} ${part}`, value });
      }
    }
  }
}
