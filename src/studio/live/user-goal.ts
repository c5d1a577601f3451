// A goal that the user sets. The agent's own planner looks for a way on the agent's own laws, anew after every step.
import { InsightAgent } from '../../agent/insight/agent.js';
import type { Action } from '../../agent/world.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { EFFORT } from '../../planning/planner.js';
import { Goal } from '../../runs/ask/goal.js';
import type { Underway } from '../../runs/discover.js';
import type { Discovery } from '../../runs/discovery.js';
import type { Pursuit } from '../api.js';

/** About two seconds where there is no way. */
const WORK = EFFORT.thorough / 10;

export class UserGoal {
  pursuit: Pursuit;
  /** The first step of the plan, while there is one. */
  next?: Action;
  private readonly agent: InsightAgent;
  private readonly discovery: Discovery;
  private readonly goal: Goal;

  constructor(goal: string, { discovery, folder }: Underway) {
    if (!UserGoal.suits(discovery)) throw new InputError('this method does not plan');
    [this.agent, this.discovery] = [discovery.learner.agent as InsightAgent, discovery];
    this.goal = new Goal(goal, this.agent, folder!.readNames());
    this.goal.refuseStrangers(this.agent.outlook);
    this.pursuit = { goal, state: 'planned', plan: [] };
    this.revise();
  }

  static suits({ learner }: Discovery): boolean {
    return learner.agent instanceof InsightAgent;
  }

  /** Plans from where the agent stands. True if the pursuit has just come to an end. */
  revise(): boolean {
    if (this.pursuit.state !== 'planned') return false;
    const { translator, outlook } = this.agent;
    const actions = this.goal.planFrom(outlook, new Budget(WORK))?.actions;
    const goesOn = this.discovery.life.inEpisode;
    const state = actions?.length === 0 ? 'reached' : !goesOn ? 'cut short' : actions ? 'planned' : 'unreachable';
    const ahead = state === 'planned' ? actions! : [];
    this.pursuit = { ...this.pursuit, state, plan: ahead.map((action) => printTerm(translator.literalOf(action))) };
    this.next = ahead.length > 0 ? translator.actionOf(ahead[0]) : undefined;
    return state !== 'planned';
  }
}
