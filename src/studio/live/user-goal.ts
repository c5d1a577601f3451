// A goal that the user sets. The agent's own planner looks for a way on the agent's own laws, anew after every step.
import { InsightAgent } from '../../agent/insight/agent.js';
import type { Action, Observation } from '../../agent/world.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { EFFORT } from '../../planning/planner.js';
import { Goal } from '../../runs/ask/goal.js';
import { HINT } from '../../runs/ask/typed.js';
import type { Underway } from '../../runs/discover.js';
import type { Discovery } from '../../runs/discovery.js';
import { labelsOf } from '../../views/labels.js';
import type { Pursuit } from '../api.js';

/** About two seconds where there is no way. */
const WORK = EFFORT.thorough / 10;
/** What is quoted, or a word that no bracket follows. */
const ARGUMENT = /'(?:[^'\\]|\\.)*'|[\p{L}\p{N}_-]+(?![\p{L}\p{N}_(-])/gu;

export class UserGoal {
  pursuit: Pursuit;
  /** The first step of the plan, while there is one. */
  next?: Action;
  private readonly agent: InsightAgent;
  private readonly discovery: Discovery;
  private readonly goal: Goal;

  constructor(goal: string, { discovery, folder }: Underway, scene: Observation) {
    if (!UserGoal.suits(discovery)) throw new InputError('this method does not plan');
    [this.agent, this.discovery] = [discovery.learner.agent as InsightAgent, discovery];
    try {
      this.goal = new Goal(withFullNames(goal, scene), this.agent, folder!.readNames());
      this.goal.refuseStrangers(this.agent.outlook);
    } catch (error) {
      // The field holds one line, so a place would say nothing.
      throw error instanceof InputError ? new InputError(slipIn(goal, error) ?? error.reason) : error;
    }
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
    const { inEpisode, episodes } = this.discovery.life;
    const ending = episodes.at(-1)!.solved ? 'overtaken' : 'cut short';
    const state = actions?.length === 0 ? 'reached' : !inEpisode ? ending : actions ? 'planned' : 'unreachable';
    const ahead = state === 'planned' ? actions! : [];
    this.pursuit = { ...this.pursuit, state, plan: ahead.map((action) => printTerm(translator.literalOf(action))) };
    this.next = ahead.length > 0 ? translator.actionOf(ahead[0]) : undefined;
    return state !== 'planned';
  }
}

/** A thing may be called as the scene labels it. */
function withFullNames(goal: string, { facts, objects = {} }: Observation): string {
  const values = [...facts.flatMap((fact) => fact.slice(1)), ...Object.values(objects).flat()];
  const labels = labelsOf(values.filter((value) => typeof value === 'string'));
  const names = new Map([...labels].map(([name, label]) => [label, name]));
  // `O1` keeps its capital, and is then refused as a variable that looks like a name.
  return goal.replaceAll(ARGUMENT, (word) => word + (names.get(word.toLowerCase())?.slice(word.length) ?? ''));
}

/** Text that does not parse, in a user's terms and not a parser's. */
function slipIn(goal: string, { reason }: InputError): string | undefined {
  if (!reason.startsWith('syntax error')) return undefined;
  const count = (sign: string): number => goal.split(sign).length - 1;
  const unclosed = count('(') - count(')');
  const slip =
    count("'") % 2 === 1
      ? 'a quote is not closed'
      : unclosed === 0
        ? 'a name or a comma is missing, or out of place'
        : `a bracket is not ${unclosed > 0 ? 'closed' : 'opened'}`;
  return `${slip}. ${HINT}`;
}
