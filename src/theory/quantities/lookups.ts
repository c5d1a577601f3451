// Joins on exact numbers: what is at the place where something is, or where it is about to go.
import { literalBits } from '../../logic/bits.js';
import { literal } from '../../logic/term.js';
import { named } from '../laws/phrasing.js';
import { isEntity, type Sort } from '../laws/signature.js';
import { fillings, type Condition } from './condition.js';
import type { Event } from './events.js';
import { reading, type Expression, type Name } from './expression.js';
import { EXACTLY, type Noise } from './noise.js';
import type { Operands } from './operands.js';
import { NUMBER } from './operations.js';
import { distanceOf, type Quantity } from './quantity.js';

/** Each is one more predicate for the law learner to join with all the others. */
const MOST_LOOKUPS = 30;

/** Values to look for, over slots of these sorts. */
interface Place {
  readonly sorts: readonly Sort[];
  readonly values: readonly Expression[];
  readonly bits: number;
  /** The quantity whose own values they are. */
  readonly of?: Quantity;
}

export function lookupsFor(events: readonly Event[], operands: Operands, noise: Noise): Condition[] {
  const isExact = (quantity: Quantity): boolean => noise.tolerances(quantity).every((each) => each <= EXACTLY);
  const present = operands.functions.filter(isExact).map((quantity) => placeOf(quantity, operands));
  // A law computes its formula anyway, so looking there costs no more than the look.
  const coming = events.flatMap(({ formula, sorts, watch }): Place[] =>
    formula && isExact(watch.quantity) ? [{ sorts, values: formula.values, bits: 0 }] : [],
  );
  const given = operands.over([]).filter(({ form }) => form.kind === 'argument');
  const commanded = [given, ...(given.length > 1 ? given.map((each) => [each]) : [])].map((values) => ({
    sorts: [],
    values,
    bits: 0,
  }));
  const targets = [...operands.functions, ...operands.relations].filter(isExact);
  const lookups = [...coming, ...commanded, ...present].flatMap((place: Place) =>
    targets
      .filter((quantity) => operands.shapesOf(quantity).join() === place.values.map(({ shape }) => shape).join())
      .filter((quantity) => place.sorts.length <= 1 && (quantity !== place.of || place.sorts.length > 0))
      .map((quantity) => lookup(place, quantity)),
  );
  return [...lookups, ...operands.functions.flatMap((quantity) => orders(placeOf(quantity, operands)))]
    .filter((condition) => operands.moments.some((moment) => condition.rowsIn(moment).length > 0))
    .slice(0, MOST_LOOKUPS);
}

function placeOf(quantity: Quantity, operands: Operands): Place {
  const sorts = quantity.keyColumns.map((column) => quantity.sorts[column]);
  const key = sorts.map((_, index): Name => ({ kind: 'slot', index }));
  const values = operands.shapesOf(quantity).map((shape, place) => reading({ quantity, key, place }, shape));
  return { sorts, values, bits: literalBits(quantity.sorts.length), of: quantity };
}

function lookup({ sorts, values, bits }: Place, quantity: Quantity): Condition {
  const { predicate, keyColumns, valueColumns } = quantity;
  return {
    sorts: [...sorts, ...keyColumns.map((column) => quantity.sorts[column])],
    bits: bits + literalBits(quantity.sorts.length),
    rowsIn: (moment) =>
      fillings(sorts, moment).flatMap((slots) => {
        const wanted = values.map((each) => moment.value(each, slots) ?? []);
        return moment
          .facts(predicate)
          .rows.filter((row) =>
            valueColumns.every((column, i) => distanceOf(moment.amount(row[column]) ?? [], wanted[i]) === 0),
          )
          .map((row) => [...slots, ...keyColumns.map((column) => row[column])]);
      }),
    write(writer, args) {
      const terms = values.map((each) => writer.term(each, args));
      const argAt = (column: number) =>
        terms[valueColumns.indexOf(column)] ?? args[sorts.length + keyColumns.indexOf(column)];
      writer.state(
        named(
          predicate,
          quantity.sorts.map((_, column) => argAt(column)),
        ),
      );
    },
  };
}

/** That one entity has less of something than another. */
function orders({ sorts, values, bits }: Place): Condition[] {
  if (sorts.length !== 1 || !isEntity(sorts[0])) return [];
  return values
    .filter(({ shape }) => shape === NUMBER)
    .map((value) => ({
      sorts: [...sorts, ...sorts],
      bits: 2 * bits + literalBits(2),
      rowsIn: (moment) =>
        fillings([...sorts, ...sorts], moment).filter(
          ([a, b]) => (moment.value(value, [a])?.[0] ?? NaN) < (moment.value(value, [b])?.[0] ?? NaN),
        ),
      write: (writer, args) =>
        writer.state(
          literal(
            '<',
            args.map((arg) => writer.term(value, [arg])),
          ),
        ),
    }));
}
