import { isAsStated, type Prospect, type Simulator } from '../planning/simulator.js';
import type { Comparison } from './comparison.js';
import type { Experience } from './laws/experience.js';
import { isRound, type PayoffFit } from './laws/payoffs.js';

/** A step went as the theory finds likeliest, as it allows by chance, or against it. */
export type Verdict = 'expected' | 'unlikely' | 'surprising';

export function verdictOnState(step: Experience, prospects: readonly Prospect[], comparison: Comparison): Verdict {
  const place = prospects.findIndex(({ state }) => comparison.agrees(step, state));
  if (place < 0) return 'surprising';
  // A reading that was only said to change may yet turn out to have a formula, as a chance may to have a cause.
  return place === 0 && comparison.differences(step, prospects[0].state).length === 0 ? 'expected' : 'unlikely';
}

export function verdictOnPayoff(step: Experience, simulator: Simulator, { payoffs }: PayoffFit): Verdict {
  const { before, action, after, reward, ends, reached } = step;
  if (reached) return 'expected';
  const due = simulator.reward(before, action, after);
  const { payoff } = due;
  const [likeliest] = payoff?.ways ?? [due];
  const isMeasured = !payoff?.amount && !(isRound(reward) && isRound(likeliest.reward));
  const isAlike = isMeasured
    ? Math.sign(reward) === Math.sign(likeliest.reward)
    : isAsStated(reward, { ...likeliest, payoff });
  if (isAlike && ends === likeliest.ends) return 'expected';
  return payoffs.some((each) => each === payoff && each.wrong > 0) ? 'unlikely' : 'surprising';
}
