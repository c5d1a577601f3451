import { grouped, memo } from '../../../logic/collections.js';
import { moveOf, type Transition } from './tally.js';
import type { Move, Sight } from './sights.js';

/** A transition, with its features at hand. */
export interface Trial {
  readonly transition: Transition;
  /** Those of the sight and of the move. */
  readonly before: ReadonlySet<number>;
  readonly after: ReadonlySet<number>;
}

const FEATURES = new WeakMap<Sight | Move, ReadonlySet<number>>();

/** A move belongs to one sight. */
export function featuresOf(sight: Sight, move?: Move): ReadonlySet<number> {
  return memo(
    FEATURES,
    move?.traits.length ? move : sight,
    () => new Set([...sight.features, ...(move?.traits ?? [])]),
  );
}

/** By the kind of move. */
export function trialsIn(transitions: readonly Transition[]): Map<string, Trial[]> {
  const trials = transitions.map((transition) => ({
    transition,
    before: featuresOf(transition.from, moveOf(transition)),
    after: featuresOf(transition.to),
  }));
  return grouped(trials, ({ transition }) => moveOf(transition).kind);
}

/** The features that held before every one of the trials. */
export function commonTo([first, ...others]: readonly Trial[]): number[] {
  return [...first.before].filter((feature) => others.every(({ before }) => before.has(feature)));
}
