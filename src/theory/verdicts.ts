import { isAsStated, type Prospect, type Simulator } from '../planning/simulator.js';
import type { Comparison } from './comparison.js';
import type { Experience } from './laws/experience.js';
import { isRound, type PayoffFit } from './laws/payoffs.js';

/** A step went as the theory finds likeliest, as it allows by chance, or against it. */
export type Verdict = 'expected' | 'unlikely' | 'surprising';

export function verdictOnState(step: Experience, prospects: readonly Prospect[], comparison: Comparison): Verdict {
  const place = prospects.findIndex(({ state }) => comparison.agrees(step, state));
  return place < 0 ? 'surprising' : place === 0 ? 'expected' : 'unlikely';
}

export function verdictOnPayoff(step: Experience, simulator: Simulator, { payoffs }: PayoffFit): Verdict {
  const { before, action, after, reward, ends, reached } = step;
  if (reached) return 'expected';
  const due = simulator.reward(before, action, after);
  const { payoff, reward: expected } = due;
  const isMeasured = !payoff?.amount && !(isRound(reward) && isRound(expected));
  const isAlike = isMeasured ? Math.sign(reward) === Math.sign(expected) : isAsStated(reward, due);
  const way = payoff?.ways?.findIndex((each) => each.ends === ends && isAsStated(reward, each)) ?? -1;
  if (way === 0 || (isAlike && ends === due.ends)) return 'expected';
  return payoffs.some((each) => each === payoff && each.wrong > 0) ? 'unlikely' : 'surprising';
}
