// What one step did to a quantity, key by key.
import type { Row } from '../../planning/state.js';
import type { Moment } from './moment.js';
import type { Noise } from './noise.js';
import type { Amount, Quantity, Reading } from './quantity.js';

/**
 * A value changes, or a fact comes with none before it, or one goes. Where the predicate lists places, so that a key
 * has several facts, they only come and go.
 */
export type ShiftKind = 'changes' | 'comes' | 'goes';

export interface Shift {
  readonly kind: ShiftKind;
  readonly moment: Moment;
  readonly key: Row;
  /** What it is after the step or, if it goes, what it was. */
  readonly values: readonly Amount[];
}

export interface Watch {
  readonly quantity: Quantity;
  readonly isFunction: boolean;
  readonly noise: Noise;
  /** Whether what comes and goes may only have come into sight or gone out of it. */
  readonly partial: boolean;
}

export function shiftsIn(moment: Moment, { quantity, isFunction, noise, partial }: Watch): Shift[] {
  if (moment.before.facts(quantity.predicate).hash === moment.after.facts(quantity.predicate).hash) return [];
  const [olds, news] = moment.readings(quantity);
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((key): Shift[] => {
    const [was = [], is = []] = [olds.get(key), news.get(key)];
    const as = (kind: ShiftKind, readings: readonly Reading[]): Shift[] =>
      readings.map(({ key, values }) => ({ kind, moment, key, values }));
    if (isFunction && was.length === 1 && is.length === 1) return as('changes', noise.unmatched(quantity, is, was));
    return partial
      ? []
      : [...as('comes', noise.unmatched(quantity, is, was)), ...as('goes', noise.unmatched(quantity, was, is))];
  });
}
