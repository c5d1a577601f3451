// Joins on exact numbers: what is at the place where something is, or where it is about to go.
import { literal } from '../../logic/term.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity, type Sort } from '../laws/signature.js';
import type { Recipe } from './analysis.js';
import { fillings, type Condition } from './condition.js';
import { leavesOf, reading, type Expression, type Name } from './expression.js';
import { isExact, type Noise } from './noise.js';
import type { Operands } from './operands.js';
import { NUMBER } from './operations.js';
import { distanceOf, keySortsOf, type Quantity } from './quantity.js';

/** Each is one more predicate for the law learner to join with all the others. */
const MOST_LOOKUPS = 30;

/** Values to look for, over slots of these sorts. */
interface Place {
  readonly sorts: readonly Sort[];
  readonly values: readonly Expression[];
  /** The quantity whose values they are, or are about to be. */
  readonly of?: Quantity;
}

export function lookupsFor(recipes: readonly Recipe[], operands: Operands, noise: Noise): Condition[] {
  const isSharp = (quantity: Quantity): boolean => isExact(noise.tolerances(quantity));
  const present = operands.functions.filter(isSharp).map((quantity) => placeOf(quantity, operands));
  const coming = recipes.flatMap(({ formula, sorts, watch }): Place[] =>
    isSharp(watch.quantity) ? [{ sorts, values: formula.values, of: watch.quantity }] : [],
  );
  const given = operands.over([]).filter(({ form }) => form.kind === 'argument');
  const commanded = [given, ...(given.length > 1 ? given.map((each) => [each]) : [])].map((values) => ({
    sorts: [],
    values,
  }));
  const targets = [...operands.functions, ...operands.relations].filter(isSharp);
  const lookups = [...coming, ...commanded, ...present].flatMap((place: Place) =>
    targets
      .filter((quantity) => operands.shapesOf(quantity).join() === place.values.map(({ shape }) => shape).join())
      .filter((quantity) => place.sorts.length <= 1 && isWorthALook(place, quantity, operands))
      .map((quantity) => lookup(place, quantity)),
  );
  return [...lookups, ...present.flatMap(orders)]
    .filter((condition) => operands.moments.some((moment) => condition.rowsIn(moment).length > 0))
    .slice(0, MOST_LOOKUPS);
}

/** Thresholds already tell whether one number equals another, so a lone number is looked up only as a place on a line. */
function isWorthALook({ sorts, values, of }: Place, quantity: Quantity, { relations }: Operands): boolean {
  if (quantity === of && sorts.length === 0) return false;
  const isLone = values.length === 1 && values[0].shape === NUMBER && !relations.includes(quantity);
  const readings = values.flatMap(leavesOf).filter(({ form }) => form.kind === 'reading');
  return !isLone || (quantity === of && readings.length === 1 && values[0].slots > 0);
}

function placeOf(quantity: Quantity, operands: Operands): Place {
  const sorts = keySortsOf(quantity);
  const key = sorts.map((_, index): Name => ({ kind: 'slot', index }));
  const values = operands.shapesOf(quantity).map((shape, place) => reading({ quantity, key, place }, shape));
  return { sorts, values, of: quantity };
}

function lookup({ sorts, values }: Place, quantity: Quantity): Condition {
  const { predicate, keyColumns, valueColumns } = quantity;
  return {
    sorts: [...sorts, ...keySortsOf(quantity)],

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
        callOf(
          predicate,
          quantity.sorts.map((_, column) => argAt(column)),
        ),
      );
    },
  };
}

/** That one entity has less of something than another. */
function orders({ sorts, values }: Place): Condition[] {
  if (sorts.length !== 1 || !isEntity(sorts[0])) return [];
  return values
    .filter(({ shape }) => shape === NUMBER)
    .map((value) => ({
      sorts: [...sorts, ...sorts],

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
