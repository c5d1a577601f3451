import { sequenceBits } from '../../logic/bits.js';
import { grouped, indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { DONE } from '../../planning/context.js';
import { atomHash } from '../../planning/state.js';
import { AGREEMENT, CHANCY, EXACT, NOISY, type Prices, VALUE_BITS } from '../priors.js';
import type { Experience } from './experience.js';
import type { Signature } from './signature.js';

/** The same where a formula comes within this share of it. */
export function scatterBits(roughness: number): number {
  return Math.max(0, VALUE_BITS + Math.log2(roughness));
}

/** A slip of the senses that got past the filter recurs about once in so many steps. */
const STEPS_PER_FLUKE = 40;

/** They rest on what was perceived alone, so that theories with different concepts are priced alike. */
export function pricesFor(
  { evidence, noisy, signature }: { evidence: readonly Experience[]; noisy?: boolean; signature: Signature },
  outcomeOf: (step: Experience) => unknown,
): Prices {
  if (noisy) return { ...NOISY, leastCases: NOISY.leastCases + Math.floor(evidence.length / STEPS_PER_FLUKE) };
  const seen = (predicate: string): boolean => signature.perceived.has(predicate) || predicate.startsWith(DONE);
  const agreementsIn = (steps: readonly Experience[]): number => {
    const outcomes = new Map<number, unknown>();
    for (const step of steps) {
      const [key, outcome] = [step.before.only(seen).hash + atomHash(step.action), outcomeOf(step)];
      if ((outcomes.get(key) ?? outcome) !== outcome) return -Infinity;
      outcomes.set(key, outcome);
    }
    return steps.length - outcomes.size;
  };
  const bitsFor = (agreements: number): number => Math.min(AGREEMENT.most, AGREEMENT.bits * agreements);
  const overall = agreementsIn(evidence);
  if (overall >= 0) return { ...EXACT, chance: EXACT.chance + bitsFor(overall) };
  // In another episode, the same name may stand for a thing with other hidden properties.
  const episodes = grouped(
    evidence.filter(({ action }) => action.row.length > 0),
    ({ trail }) => trail,
  );
  return { ...CHANCY, surcharge: bitsFor(Math.max(0, sumBy(episodes.values(), agreementsIn))) };
}

/** That an action has chance in it needs saying only once, however many of its laws have a rate. */
export function lenient(prices: Prices): Prices {
  return { ...prices, chance: CHANCY.chance, isChancy: true, surcharge: prices.chance - CHANCY.chance };
}

/** The cost of a law's failures. So few that misperception excuses them are no claim of chance. */
export function failureBits(right: number, wrong: number, { chance, slack }: Prices): number {
  return wrong === 0 ? 0 : (wrong <= slack * (right + wrong) ? 0 : chance) + sequenceBits(right, wrong);
}

/**
 * What so many unexplained changes of one kind cost. The first is news, so one example yields a law. Where they are many,
 * each is no more than a value to be stated, and a long law that restates a few of them does not pay.
 */
export function irregularBits(count: number, { unexplained }: Prices): number {
  return sumBy(indices(count), (earlier) => Math.max(Math.min(unexplained, VALUE_BITS), unexplained / (1 + earlier)));
}
