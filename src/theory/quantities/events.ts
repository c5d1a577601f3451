// Turns the shifts of quantities into facts without numbers: "this formula gave the new value of that object".
import type { Atom, Row } from '../../planning/state.js';
import type { Sort } from '../laws/signature.js';
import { fillingsThatExplain, gives, slotsFor, type Formula, type Formulary } from './formulas.js';
import type { Moment } from './moment.js';
import type { Operands } from './operands.js';
import { shiftsIn, type Shift, type ShiftKind, type Watch } from './shifts.js';

const KINDS: readonly ShiftKind[] = ['changes', 'comes', 'goes'];

export interface Event {
  /** `name/arity`. Its arguments are the formula's slots. */
  readonly predicate: string;
  readonly sorts: readonly Sort[];
  readonly watch: Watch;
  readonly kind: ShiftKind;
  /** Without one, the key's fact goes, and nothing is said of what takes its place. */
  readonly formula?: Formula;
}

/** What one step shows of the events. */
export interface Marks {
  /** For each shift, the events that would explain it. */
  readonly shifts: readonly (readonly Atom[])[];
  /** Those that a law may predict without being wrong, such as setting a value to what it was. */
  readonly harmless: readonly Atom[];
}

export class Events {
  readonly all: readonly Event[];
  /** One for each moment. */
  readonly marks: readonly Marks[];
  /** The shifts that leave a value which no formula gives. */
  readonly unexplained: number;

  constructor(watches: readonly Watch[], operands: Operands, formulary: Formulary) {
    const all: Event[] = [];
    const marks = new Map(
      operands.moments.map((moment) => [moment, { shifts: [] as Atom[][], harmless: [] as Atom[] }]),
    );
    this.unexplained = 0;
    for (const watch of watches) {
      const shifts = operands.moments.flatMap((moment) => shiftsIn(moment, watch));
      if (shifts.length === 0) continue;
      const eventOf = (kind: ShiftKind, formula?: Formula): Event => {
        const { keyColumns, sorts: own } = watch.quantity;
        const sorts = [...keyColumns.map((column) => own[column]), ...(formula?.other ? [formula.other] : [])];
        all.push({ predicate: `$event${all.length}/${sorts.length}`, sorts, watch, kind, formula });
        return all.at(-1)!;
      };
      const events = KINDS.flatMap((kind) => {
        const alike = shifts.filter((shift) => shift.kind === kind);
        const needsFormula = alike.length > 0 && (kind !== 'goes' || !watch.isFunction);
        return needsFormula
          ? formulary.formulasFor(alike, watch, operands).map((formula) => eventOf(kind, formula))
          : [];
      });
      let loss: Event | undefined;
      for (const shift of shifts) {
        const atoms = events.flatMap((event) => explanations(event, shift));
        if (atoms.length === 0 && (shift.kind !== 'goes' || !watch.isFunction)) this.unexplained++;
        if (atoms.length === 0 && shift.kind !== 'comes' && watch.isFunction)
          atoms.push({ predicate: (loss ??= eventOf('goes')).predicate, row: shift.key });
        if (atoms.length > 0) marks.get(shift.moment)!.shifts.push(atoms);
      }
      for (const [moment, { harmless }] of marks)
        for (const event of loss ? [...events, loss] : events) harmless.push(...harmlessIn(moment, event));
    }
    this.all = all;
    this.marks = operands.moments.map((moment) => marks.get(moment)!);
  }
}

/** Those that name an argument of the action come first. */
function explanations({ predicate, kind, formula, watch }: Event, shift: Shift): Atom[] {
  if (!formula || kind !== shift.kind) return [];

  const isNamed = (row: Row): number => Number(shift.moment.action.includes(row.at(-1)!));
  return fillingsThatExplain(formula, shift, watch.noise.tolerances(watch.quantity))
    .sort((a, b) => isNamed(b) - isNamed(a))
    .map((row) => ({ predicate, row }));
}

function harmlessIn(moment: Moment, { predicate, kind, formula, watch }: Event): Atom[] {
  const { quantity, noise, isFunction } = watch;
  const [olds, news] = moment.readings(quantity);
  const tolerances = noise.tolerances(quantity);
  return keysIn(moment, watch).flatMap((key) => {
    const [was = [], is = []] = [olds.get(key.join()), news.get(key.join())];
    const stays = was.length > 0 && is.length > 0 && noise.isAlike(quantity, was[0].values, is[0].values);
    if (!formula) return stays ? [] : [{ predicate, row: key }];
    const isHarmless = (slots: Row): boolean => {
      if (formula.values.some((each) => !moment.value(each, slots))) return true;
      const isThere = is.some(({ values }) => gives(formula, moment, slots, values, tolerances));
      if (kind === 'changes') return isThere || was.length === 0 || (watch.partial && is.length === 0);
      return kind === 'goes' ? !isThere : isThere && (!isFunction || stays || was.length === 0);
    };
    return slotsFor(formula, moment, key).flatMap((row) => (isHarmless(row) ? [{ predicate, row }] : []));
  });
}

function keysIn(moment: Moment, { quantity }: Watch): Row[] {
  const [column, another] = quantity.keyColumns;
  if (column === undefined) return [[]];
  const seen = moment.readings(quantity).flatMap((groups) => [...groups.values()].map(([{ key }]) => key));
  const possible = another === undefined ? moment.all(quantity.sorts[column]).map((symbol) => [symbol]) : [];
  return [...new Map([...seen, ...possible].map((key) => [key.join(), key])).values()];
}
