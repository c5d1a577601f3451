import type { Prospect } from '../planning/outcomes.js';
import { isAsStated, type Simulator } from '../planning/simulator.js';
import type { Comparison } from './comparison.js';
import type { Experience } from './laws/experience.js';
import type { PayoffFit } from './laws/payoffs.js';
import { isRound } from './laws/round.js';

/** A step went as the theory finds likeliest, as it allows by chance, or against it. */
export type Verdict = 'expected' | 'unlikely' | 'surprising';

/** For each predicate that did not go as expected. A reading that was only said to change may yet prove to have a formula. */
export function verdictsOnState(
  step: Experience,
  [likeliest, ...others]: readonly Prospect[],
  comparison: Comparison,
): Map<string, Verdict> {
  const errors = comparison.differences(step, likeliest.state);
  let least = errors.length > 0 ? comparison.contradictions(step, likeliest.state) : [];
  for (const { state } of others) {
    const own = least.length > 0 ? comparison.contradictions(step, state) : least;
    if (own.length < least.length) least = own;
  }
  return new Map([
    ...errors.map(({ atom }) => [atom.predicate, 'unlikely'] as const),
    ...least.map(({ atom }) => [atom.predicate, 'surprising'] as const),
  ]);
}

export function verdictOnPayoff(step: Experience, simulator: Simulator, { payoffs }: PayoffFit): Verdict {
  const { before, action, after, ends, reached } = step;
  if (reached) return 'expected';
  const due = simulator.reward(before, action, after);
  const [{ payoff }, reward] = [due, step.reward - due.bonus];
  const [likeliest] = payoff?.ways ?? [{ ...due, reward: due.reward - due.bonus }];
  const isMeasured = !payoff?.amount && !(isRound(reward) && isRound(likeliest.reward));
  const isAlike = isMeasured
    ? Math.sign(reward) === Math.sign(likeliest.reward)
    : isAsStated(reward, { ...likeliest, payoff });
  if (isAlike && ends === likeliest.ends) return 'expected';
  return payoffs.some((each) => each === payoff && each.wrong > 0) ? 'unlikely' : 'surprising';
}
