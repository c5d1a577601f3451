import { atomHash } from '../../planning/state.js';
import type { Experience } from './experience.js';

/** How readily the evidence is doubted. */
export interface Prices {
  /** For each change that no law explains. */
  readonly unexplained: number;
  /** For saying that a law holds only at some rate. */
  readonly chance: number;
  /** The share of cases in which an effect may fail and still count as coming with another. */
  readonly slack: number;
  /** Whether chance is proven. */
  readonly isChancy?: boolean;
}

/** Where perception is sound, even one change is worth a law, and chance is the last resort. */
const EXACT: Prices = { unexplained: 96, chance: 64, slack: 0 };
/** Once the same action in the same state has had two outcomes. */
const CHANCY: Prices = { unexplained: 48, chance: 8, slack: 0, isChancy: true };
const NOISY: Prices = { unexplained: 14, chance: 6, slack: 0.2 };

export function pricesFor(
  evidence: readonly Experience[],
  noisy: boolean | undefined,
  outcomeOf: (step: Experience) => unknown,
): Prices {
  if (noisy) return NOISY;
  const outcomes = new Map<number, unknown>();
  for (const step of evidence) {
    const [key, outcome] = [step.before.hash + atomHash(step.action), outcomeOf(step)];
    if ((outcomes.get(key) ?? outcome) !== outcome) return CHANCY;
    outcomes.set(key, outcome);
  }
  return EXACT;
}
