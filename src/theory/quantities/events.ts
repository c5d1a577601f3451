// Turns the shifts of quantities into facts without numbers: "this formula gave the new value of that object".
import { distinctBy } from '../../logic/collections.js';
import type { Atom, Row } from '../../planning/state.js';
import type { Reference } from '../laws/reference.js';
import type { Sort } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import type { Analysis } from './analysis.js';
import { gives, type Formula } from './formula.js';
import type { Moment } from './moment.js';
import { keySortsOf } from './quantity.js';
import type { Shift, ShiftKind, Watch } from './shifts.js';
import { witnessFor } from './witness.js';

export interface Event {
  /** `name/arity`. Its arguments are the quantity's key. */
  readonly predicate: string;
  readonly sorts: readonly Sort[];
  readonly watch: Watch;
  readonly kind: ShiftKind;
  /** Without one, the key's fact just goes. If it `changes` that is a blur: nothing is said of what takes its place. */
  readonly formula?: Formula;
  /** Names the formula's other entity. */
  readonly witness?: Reference;
}

/** What one step shows of the events. */
export interface Marks {
  /** For each shift, the events that would explain it. */
  readonly shifts: Atom[][];
  /** Those that a law may predict without being wrong, such as setting a value to what it was. */
  readonly harmless: Atom[];
}

export class Events {
  readonly all: Event[] = [];
  /** One for each moment. */
  readonly marks: readonly Marks[];
  /** The shifts that leave a value which no formula gives. */
  unexplained = 0;
  private readonly places: ReadonlyMap<Moment, number>;

  /** The table has the ways to name an entity from where the action stands. */
  constructor({ operands: { moments }, shifts, recipes }: Analysis, table: Table) {
    this.places = new Map(moments.map((moment, place) => [moment, place]));
    this.marks = moments.map(() => ({ shifts: [], harmless: [] }));
    for (const [watch, own] of shifts) {
      const events = recipes
        .filter((recipe) => recipe.watch === watch)
        .flatMap((recipe) => {
          const witness = recipe.formula.other && witnessFor(recipe, own, this.places, table);
          return recipe.formula.other && !witness ? [] : [this.named({ ...recipe, witness: witness || undefined })];
        });
      for (const shift of own) this.mark(shift, watch, events);
    }
    moments.forEach((moment, place) =>
      this.marks[place].harmless.push(...this.all.flatMap((event) => this.harmlessIn(moment, event))),
    );
  }

  private named(event: Omit<Event, 'predicate' | 'sorts'>): Event {
    const sorts = keySortsOf(event.watch.quantity);
    this.all.push({ ...event, sorts, predicate: `$event${this.all.length}/${sorts.length}` });
    return this.all.at(-1)!;
  }

  private mark(shift: Shift, watch: Watch, events: readonly Event[]): void {
    const { kind, key, moment } = shift;
    const causes = events.filter((event) => this.explains(event, shift));
    if (causes.length === 0 && (kind !== 'goes' || !watch.isFunction)) this.unexplained++;
    if (causes.length === 0 && kind !== 'comes' && watch.isFunction)
      causes.push(
        this.all.find((each) => each.watch === watch && each.kind === kind && !each.formula) ??
          this.named({ watch, kind }),
      );
    if (causes.length > 0)
      this.marks[this.places.get(moment)!].shifts.push(causes.map(({ predicate }) => ({ predicate, row: key })));
  }

  private explains(event: Omit<Event, 'predicate' | 'sorts'>, { kind, moment, key, values }: Shift): boolean {
    const { formula, watch } = event;
    const slots = formula && kind === event.kind && this.slotsIn(moment, event, key);
    return !!slots && gives(formula, moment, slots, values, watch.noise.tolerances(watch.quantity));
  }

  /** Nothing, where the witness names several entities or none. */
  private slotsIn(moment: Moment, { witness }: Pick<Event, 'witness'>, key: Row): Row | undefined {
    const named = witness?.values[this.places.get(moment)!];
    return !named ? key : named.length === 1 ? [...key, ...named] : undefined;
  }

  private harmlessIn(moment: Moment, event: Event): Atom[] {
    const { predicate, kind, formula, watch, witness } = event;
    const { quantity, noise, isFunction, partial } = watch;
    const [olds, news] = moment.readings(quantity);
    const isHarmless = (key: Row): boolean => {
      const [was = [], is = []] = [olds.get(key.join()), news.get(key.join())];
      if (!formula) return was.length === 0 || is.length === 0;
      const slots = this.slotsIn(moment, event, key);
      // A law whose formula has no value does not apply.
      if (!slots) return witness!.values[this.places.get(moment)!].length === 0;
      if (formula.values.some((each) => !moment.value(each, slots))) return true;
      const isThere = is.some(({ values }) => gives(formula, moment, slots, values, noise.tolerances(quantity)));
      if (kind === 'goes') return !isThere;
      if (kind === 'changes') return isThere || was.length === 0 || (partial && is.length === 0);
      return isThere && (!isFunction || was.length === 0 || noise.isAlike(quantity, was[0].values, is[0].values));
    };
    return keysIn(moment, watch).flatMap((row) => (isHarmless(row) ? [{ predicate, row }] : []));
  }
}

function keysIn(moment: Moment, { quantity }: Watch): Row[] {
  const [sort, another] = keySortsOf(quantity);
  if (sort === undefined) return [[]];
  const seen = moment.readings(quantity).flatMap((groups) => [...groups.values()].map(([{ key }]) => key));
  const possible = another === undefined ? moment.all(sort).map((symbol) => [symbol]) : [];
  return distinctBy([...seen, ...possible], (key) => key.join());
}
