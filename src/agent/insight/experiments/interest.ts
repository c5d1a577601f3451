import type { Circumstance } from './circumstances.js';
import type { Occasion } from './occasions.js';

/** What a try is expected to tell, by what is new about it. A try is worth its value over the steps that it takes. */
export const VALUES = {
  /** A law or a condition that has not been tried at all, or lacks something that it has always had. */
  test: 16,
  /** An action that has never worked, or a fact that one may turn out to delete. */
  guess: 12,
  /** A law meets something new about the things that it acts on. */
  variation: 6,
  /** Nothing looks new, but the law has few cases behind it, and may have a condition that no circumstance shows. */
  confirmation: 3,
  /** Something new where no law applies, which may reveal another law. */
  alternative: 2,
  /** Something new in the scene at large. */
  remote: 0.5,
  /** Nothing new but the whole combination. Not worth a journey. */
  faint: 0.1,
} as const;

export interface Interest {
  readonly value: number;
  /** The value with a bonus or penalty, which orders tries. */
  readonly merit: number;
  readonly occasion?: Occasion;
  /** One thing that is new about it. */
  readonly novelty?: Circumstance;
}

export const NO_INTEREST: Interest = { value: 0, merit: 0 };

/** Several novelties in one try are tested for the price of one. */
export function interestOf(value: number, novelties: readonly Circumstance[]): Interest {
  return { value, merit: value * (1 + Math.min(novelties.length, 8) / 16), novelty: novelties[0] };
}

export function firstOf(...options: readonly [number, readonly Circumstance[]][]): Interest | undefined {
  const option = options.find(([, novelties]) => novelties.length > 0);
  return option && interestOf(...option);
}
