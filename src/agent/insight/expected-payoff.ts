// What a step brings, as the theory has it.
import { sumBy } from '../../logic/sums.js';
import type { Payoff } from '../../planning/model.js';
import type { Atom, State } from '../../planning/state.js';
import type { Outlook } from './faculty.js';

/** For a stated goal that has never been reached. Only its sign matters then. */
const UNTRIED_GOAL_REWARD = 10;

export interface ExpectedPayoff extends Pick<Payoff, 'reward' | 'ends'> {
  /** Whether the step is one to aim for: it reaches the goal, pays, or ends an episode whose steps all cost. */
  readonly attains: boolean;
}

export function goalRewardOf({ theory }: Outlook): number {
  return theory.goalReward ?? UNTRIED_GOAL_REWARD;
}

export function expectedPayoffs(outlook: Outlook): (before: State, action: Atom, next: State) => ExpectedPayoff {
  const { simulator, goal } = outlook;
  const usual = simulator.model.payoffs.find(({ action, body }) => !action && body.length === 0)?.reward ?? 0;
  return (before, action, next) => {
    if (goal.length > 0 && goal.every((fact) => next.has(fact)))
      return { reward: goalRewardOf(outlook), ends: true, attains: true };
    const { reward, ends } = simulator.reward(before, action, next);
    return { reward, ends, attains: reward > 0 || (ends && usual < 0 && reward >= usual) };
  };
}

/** Over all that may come of the action now. */
export function expectedReward(action: Atom, { simulator, state }: Outlook): number {
  return sumBy(
    simulator.prospects(state, action),
    (next) => next.probability * simulator.reward(state, action, next.state).reward,
  );
}
