// What the agent is after, as its theory has it.
import { tuplesOf } from '../../logic/tuples.js';
import type { Payoff } from '../../planning/model.js';
import type { Atom, State } from '../../planning/state.js';
import type { Outlook } from './faculty.js';

/** For a stated goal that has never been reached. Only its sign matters then. */
const UNTRIED_GOAL_REWARD = 10;

export interface Stake extends Pick<Payoff, 'reward' | 'ends'> {
  /** Whether the step is one to aim for: it reaches the goal, pays, or ends an episode whose steps all cost. */
  readonly attains: boolean;
}

export function stakesIn({ simulator, goal, theory }: Outlook): (before: State, action: Atom, next: State) => Stake {
  const usual = simulator.model.payoffs.find(({ action, body }) => !action && body.length === 0)?.reward ?? 0;
  return (before, action, next) => {
    if (goal.length > 0 && goal.every((fact) => next.has(fact)))
      return { reward: theory.goalReward ?? UNTRIED_GOAL_REWARD, ends: true, attains: true };
    const { reward = 0, ends = false } = simulator.payoff(before, action, next) ?? {};
    return { reward, ends, attains: reward > 0 || (ends && usual < 0 && reward >= usual) };
  };
}

/** Each action with every choice of arguments, unless there are more than `most`. */
export function everyAction(choices: Outlook['choices'], most: number): Atom[] | undefined {
  const count = [...choices.values()].reduce((sum, args) => sum + args.reduce((n, { length }) => n * length, 1), 0);
  if (count > most) return undefined;
  return [...choices].flatMap(([predicate, args]) => tuplesOf(args).map((row) => ({ predicate, row })));
}
