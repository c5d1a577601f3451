import type { Referee } from './referee.js';
import type { Problem } from './space/problem.js';
import { sum } from './space/rule.js';

/** While nothing fits: about ten seconds, or a few times the work so far. */
const WITHOUT_FIT = 500_000_000;
const WITHOUT_FIT_RATIO = 4;
/** For each squared literal of the best program, since a larger one is more likely to have a smaller rival. */
const PER_SQUARED_LITERAL = 15_000;
const LEAST = 3_000_000;
const MOST = 100_000_000;
/** Multiples of the work up to the last gain: enough for a program found at once, and needed for one found late. */
const AFTER_EARLY_GAIN = 8;
const AFTER_LATE_GAIN = 3;
/** Each of these widens the space, and splits the work between more searches. */
const WITH_RECURSION = 1.5;
const WITH_INVENTION = 25;
const WITH_NOISE = 2;
/** About what it takes to name a literal. */
const BITS_PER_LITERAL = 12;
const LEAST_DOUBT = 0.1;

/** The work that may follow the last gain, before more search is taken to have stopped paying. */
export function patience(problem: Problem, { best, lastGain }: Referee): number {
  const { noisy, limits } = problem;
  if (best.errors > 0 && !noisy)
    return Math.max(problem.unlabelled ? WITHOUT_FIT / 4 : WITHOUT_FIT, WITHOUT_FIT_RATIO * lastGain);
  const cost = best.size + best.errors;
  // A program that is far shorter than the labels it explains is unlikely to be a coincidence.
  const doubt = noisy ? 1 : Math.min(1, Math.max(LEAST_DOUBT, (BITS_PER_LITERAL * cost) / labelBits(problem)));
  const base = PER_SQUARED_LITERAL * cost ** 2 * (limits.recursion ? WITH_RECURSION : 1);
  if (limits.invention)
    return Math.max(
      Math.min(noisy ? MOST : 2 * MOST, base * WITH_INVENTION * Math.sqrt(doubt)),
      doubt * AFTER_LATE_GAIN * lastGain,
    );
  if (noisy) return Math.max(Math.min(MOST, base * WITH_NOISE), lastGain);
  return (
    doubt *
    Math.max(Math.min(base, LEAST + AFTER_EARLY_GAIN * lastGain), Math.min(AFTER_LATE_GAIN * lastGain, 6 * base))
  );
}

/** About the bits that it takes to say which examples are the positives. */
function labelBits({ targets }: Problem): number {
  return sum(
    targets.map(({ positives, negatives }) => {
      const fewer = Math.max(1, Math.min(positives.size, negatives.size));
      return fewer * Math.log2((Math.E * (positives.size + negatives.size + 1)) / fewer);
    }),
  );
}
