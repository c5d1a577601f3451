import type { Row } from '../../planning/state.js';
import type { Sort } from '../laws/signature.js';
import type { Expression } from './expression.js';
import type { Moment } from './moment.js';
import { distanceOf, type Amount } from './quantity.js';
import type { Shift } from './shifts.js';

/** What a shift that a formula explains is worth. */
export const VALUE_BITS = 10;
/** The other entities that are tried in a step. Each has a bit in a mask. */
const MOST_WITNESSES = 30;

/** The slots of its expressions are the shift's key and then, if it has `other`, one more entity. */
export interface Formula {
  /** One for each of the quantity's values. */
  readonly values: readonly Expression[];
  readonly other?: Sort;
}

/** Each way to fill the formula's slots for this shift. */
export function slotsFor({ other }: Pick<Formula, 'other'>, { moment, key }: Shift): Row[] {
  if (!other) return [key];
  const others = moment.all(other).slice(0, MOST_WITNESSES);
  return others.map((entity) => [...key, entity]);
}

export function gives(
  formula: Formula,
  moment: Moment,
  slots: Row,
  values: readonly Amount[],
  tolerances: readonly number[],
): boolean {
  return formula.values.every((each, i) => distanceOf(moment.value(each, slots) ?? [], values[i]) <= tolerances[i]);
}

/** With any other entity. */
export function explains(formula: Formula, shift: Shift, tolerances: readonly number[]): boolean {
  return slotsFor(formula, shift).some((slots) => gives(formula, shift.moment, slots, shift.values, tolerances));
}
