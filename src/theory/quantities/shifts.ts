// What one step did to the quantities, key by key.
import { memo } from '../../logic/collections.js';
import type { Symbols } from '../../logic/symbols.js';
import type { Facts } from '../../planning/facts.js';
import type { State } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Inquiry } from '../laws/inquiry.js';
import { unmatched } from './noise.js';
import { LONGEST_VECTOR, quantitiesIn, readingsIn, type Quantity, type Reading } from './quantity.js';

/**
 * A value changes, or a fact comes with none before it, or one goes. Where the predicate lists places, so that a key
 * has several facts, they only come and go.
 */
export type ShiftKind = 'changes' | 'comes' | 'goes';

export interface Shift extends Change {
  readonly watch: Watch;
  readonly kind: ShiftKind;
  /** What it is after the step or, if it goes, what it was. */
  readonly reading: Reading;
  /** What a value that changes was before. */
  readonly old?: Reading;
}

/** A quantity, as one inquiry sees it. */
export interface Watch {
  readonly quantity: Quantity;
  /** Whether each key has one fact at most. */
  readonly isFunction: boolean;
  /** As the readings alone show them, and as an equation may have widened them. */
  readonly gauged: readonly number[];
  tolerances: readonly number[];
  readonly symbols: Symbols;
  /** Whether what comes and goes may only have come into sight or gone out of it. */
  readonly partial: boolean;
}

export function isShift(change: Change): change is Shift {
  return 'watch' in change;
}

export function watchesFor({ evidence, signature, language: { symbols }, noise }: Inquiry): Watch[] {
  return quantitiesIn(signature.perceived).flatMap((quantity) => {
    const states = evidence.flatMap(({ before, after }) => [before, after]);
    const groups = [...distinctIn(states, quantity)].flatMap((state) => [
      ...readingsIn(state, quantity, symbols).values(),
    ]);
    if (groups.length === 0 || groups[0][0].values.some(({ length }) => length > LONGEST_VECTOR)) return [];
    const [isFunction, gauged] = [groups.every(({ length }) => length === 1), noise.gauged(quantity)];
    return [{ quantity, isFunction, tolerances: gauged, gauged, symbols, partial: signature.partial }];
  });
}

export function shiftsIn({ before, after }: Experience, watch: Watch): Shift[] {
  const { quantity, isFunction, gauged, symbols, partial } = watch;
  const { predicate } = quantity;
  if (before.facts(predicate).hash === after.facts(predicate).hash) return [];
  const [olds, news] = [before, after].map((state) => readingsIn(state, quantity, symbols));
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((key): Shift[] => {
    const [was = [], is = []] = [olds.get(key), news.get(key)];
    const as = (kind: ShiftKind, some: readonly Reading[], others: readonly Reading[]): Shift[] =>
      unmatched(some, others, gauged).map((reading) => {
        const atom = { predicate, row: reading.row };
        return { added: kind !== 'goes', atom, watch, kind, reading, old: kind === 'changes' ? was[0] : undefined };
      });
    if (isFunction && was.length === 1 && is.length === 1) return as('changes', is, was);
    return partial ? [] : [...as('comes', is, was), ...as('goes', was, is)];
  });
}

function distinctIn(states: readonly State[], { predicate }: Quantity): Iterable<State> {
  const found = new Map<Facts, State>();
  for (const state of states) memo(found, state.facts(predicate), () => state);
  return found.values();
}
