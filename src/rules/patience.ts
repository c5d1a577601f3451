import { sumBy } from '../logic/sums.js';
import { memorises } from './explanation.js';
import { BITS_PER_LITERAL, type Referee } from './referee.js';
import type { Problem } from './space/problem.js';

/** Work is counted in lookups, of which a second holds about this many. */
const SECOND = 50_000_000;
/** For each squared literal of the best program, since a larger one is more likely to have a smaller rival. */
const PER_SQUARED_LITERAL = 15_000;
/** Each of these widens the space, and splits the work between more searches. */
const WITH_RECURSION = 1.5;
const WITH_INVENTION = 25;
const WITH_NOISE = 2;
/** Multiples of the work up to the last gain: enough for a program found at once, and needed for one found late. */
const AFTER_EARLY_GAIN = 8;
const AFTER_LATE_GAIN = 3;
const LEAST_DOUBT = 0.1;

/** The work at which more search is taken to have stopped paying. */
export function endOfPatience(problem: Problem, referee: Referee): number {
  const { best, lastGain, lastSureGain } = referee;
  // Made-up negatives may be why nothing fits, so they get less of a wait.
  const longest = Math.max((problem.unlabelled ? 2.5 : 10) * SECOND, AFTER_LATE_GAIN * lastSureGain);
  const isWanting = !problem.noisy && (best.errors > 0 || memorises(best, problem));
  // Even random labels give gains without end, so those that may be luck buy no more than the longest wait.
  return Math.min(lastSureGain + longest, isWanting ? Infinity : lastGain + patience(problem, referee));
}

/** The work that may follow the last gain, once there is a program to give. */
function patience(problem: Problem, { best, lastGain }: Referee): number {
  const { noisy, limits } = problem;
  const afterLateGain = AFTER_LATE_GAIN * lastGain;
  const bySize = PER_SQUARED_LITERAL * (best.size + best.errors) ** 2 * (limits.recursion ? WITH_RECURSION : 1);
  if (noisy) return Math.max(Math.min(5 * SECOND, bySize * (limits.invention ? WITH_INVENTION : WITH_NOISE)), lastGain);

  // A program that is far shorter than the labels it explains is unlikely to be a coincidence.
  const doubt = Math.min(1, Math.max(LEAST_DOUBT, (BITS_PER_LITERAL * best.size) / labelBits(problem)));
  if (limits.invention) {
    const wide = bySize * WITH_INVENTION;
    return Math.max(Math.min(4 * SECOND, wide * Math.sqrt(doubt)), doubt * Math.min(afterLateGain, 2 * wide));
  }
  const afterEarlyGain = SECOND / 16 + AFTER_EARLY_GAIN * lastGain;
  const doubted = Math.max(Math.min(bySize, afterEarlyGain), Math.min(afterLateGain, 6 * bySize));
  return Math.max(Math.min(bySize / 2, SECOND / 60), doubt * doubted);
}

/** About the bits that it takes to say which examples are the positives. */
function labelBits({ targets }: Problem): number {
  return sumBy(targets, ({ positives, negatives }) => {
    const fewer = Math.max(1, Math.min(positives.size, negatives.size));
    return fewer * Math.log2((Math.E * (positives.size + negatives.size + 1)) / fewer);
  });
}
