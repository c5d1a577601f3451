// What to plan for: the stated goal, or the best reward within reach.
import { Budget } from '../logic/budget.js';
import type { Payoff } from './model.js';
import { planToGoal, planToPayoff, type Plan } from './planner.js';
import type { Simulator } from './simulator.js';
import type { Situation } from './situation.js';

/** Rewards within this share of the best are as good, since a learned reward is a mean. */
export const NEAR_BEST = 0.2;

/** A plan to the stated goal or, without one, to the best reward within reach. Better ones join the `remote`, which it skips. */
export function planFor(
  simulator: Simulator,
  situation: Situation,
  budget: Budget,
  remote = new Set<Payoff>(),
): Plan | undefined {
  if (situation.goal.length > 0) return planToGoal(simulator, situation, budget);
  const all = worthwhile(simulator.model.payoffs);
  for (let left = all.filter((payoff) => !remote.has(payoff)); left.length > 0 && !budget.exhausted;) {
    const best = Math.max(...left.map(({ reward }) => reward));
    const wanted = left.filter(({ reward }) => best - reward <= NEAR_BEST * Math.abs(best));
    left = left.filter((payoff) => !wanted.includes(payoff));
    const share = new Budget((budget.limit - budget.spent) / (left.length > 0 ? 2 : 1));
    const plan = planToPayoff(simulator, situation, wanted, share);
    budget.spend(share.spent);
    if (!plan) continue;
    for (const payoff of all) if (payoff.reward > best) remote.add(payoff);
    return plan;
  }
  remote.clear();
  return undefined;
}

/** Gains above that of an ordinary step and, where every step costs, any end that costs no more than one. */
export function worthwhile(payoffs: readonly Payoff[]): Payoff[] {
  const unconditional = payoffs.filter(({ body, ends }) => body.length === 0 && !ends);
  const losses = unconditional.map(({ reward }) => reward).filter((reward) => reward < 0);
  const ordinary = losses.length > 0 ? Math.max(...losses) : (unconditional.find(({ action }) => !action)?.reward ?? 0);
  return payoffs.filter(
    ({ reward, ends }) => reward > Math.max(0, ordinary) || (ends && ordinary < 0 && reward >= ordinary),
  );
}
