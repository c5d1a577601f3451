// A goal that the user sets. The agent's own planner looks for a way on the agent's own laws, anew after every step.
import { InsightAgent } from '../../agent/insight/agent.js';
import type { Action } from '../../agent/world.js';
import { Budget } from '../../logic/budget.js';
import { conjunctsOf, negatedIn, negationOf } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { readTerm } from '../../logic/syntax/reader.js';
import {
  argsOf,
  indicatorOf,
  isGround,
  isLiteral,
  isVariable,
  literal,
  nameOf,
  type Literal,
} from '../../logic/term.js';
import { EFFORT, planToGoal, planToTarget, type Plan } from '../../planning/planner.js';
import { atomOf } from '../../planning/state.js';
import type { Underway } from '../../runs/discover.js';
import type { Discovery } from '../../runs/discovery.js';
import { isStored } from '../../theory/edition.js';
import { entitiesIn } from '../../theory/laws/changes.js';
import { isEntity } from '../../theory/laws/signature.js';
import { listed } from '../../views/words.js';
import type { Pursuit } from '../api.js';

/** About two seconds where there is no way. */
const WORK = EFFORT.thorough / 10;

export class UserGoal {
  pursuit: Pursuit;
  /** The first step of the plan, while there is one. */
  next?: Action;
  private readonly agent: InsightAgent;
  private readonly discovery: Discovery;
  private readonly goals: readonly Literal[];

  /** `goal` is Prolog: facts and concepts, with commas between them. They may hold variables, and be negated. */
  constructor(goal: string, { discovery, folder }: Underway) {
    if (!UserGoal.suits(discovery)) throw new InputError('this method does not plan');
    [this.agent, this.discovery] = [discovery.learner.agent as InsightAgent, discovery];
    const keys = new Map(Object.entries(folder!.readNames()).map(([key, name]) => [name, key]));
    this.goals = conjunctsOf(readTerm(goal) as Literal).map((each) => this.checked(each, keys));
    this.pursuit = { goal, state: 'planned', plan: [] };
    this.revise();
  }

  static suits({ learner }: Discovery): boolean {
    return learner.agent instanceof InsightAgent;
  }

  /** Plans from where the agent stands. True if the pursuit has just come to an end. */
  revise(): boolean {
    if (this.pursuit.state !== 'planned') return false;
    const { translator } = this.agent;
    const actions = this.plan()?.actions;
    const goesOn = this.discovery.life.inEpisode;
    const state = actions?.length === 0 ? 'reached' : !goesOn ? 'cut short' : actions ? 'planned' : 'unreachable';
    const ahead = state === 'planned' ? actions! : [];
    this.pursuit = { ...this.pursuit, state, plan: ahead.map((action) => printTerm(translator.literalOf(action))) };
    this.next = ahead.length > 0 ? translator.actionOf(ahead[0]) : undefined;
    return state !== 'planned';
  }

  private plan(): Plan | undefined {
    const { simulator, outlook, theory } = this.agent;
    const { language } = simulator;
    const isFact = (goal: Literal): boolean => language.stored.has(indicatorOf(goal)) && isGround(goal);
    if (this.goals.every(isFact)) {
      const goal = this.goals.map((fact) => atomOf(fact, language.symbols));
      return planToGoal(simulator, { ...outlook, goal }, new Budget(WORK));
    }
    // The simulator runs the laws unfolded, so it may not know a concept that only shortens them.
    const folded = theory.concepts.flatMap((concept) => (isStored(concept) ? [] : concept.clauses));
    return planToTarget(
      simulator,
      outlook,
      [{ body: language.defining(folded).unfolded(this.goals) }],
      new Budget(WORK),
    );
  }

  /** The goal under the agent's own names. It may speak only of what laws may, so it can call nothing else. */
  private checked(goal: Literal, keys: ReadonlyMap<string, string>): Literal {
    if (!isLiteral(goal)) throw new InputError(`${printTerm(goal)} is no fact`);
    const denied = negatedIn(goal);
    if (denied) return negationOf(denied.map((each) => this.checked(each, keys)));
    const { signature, theory, outlook, translator } = this.agent;
    const own = literal(keys.get(nameOf(goal)) ?? nameOf(goal), argsOf(goal));
    const concepts = theory.concepts.map(({ name, sorts }) => [`${name}/${sorts.length}`, sorts] as const);
    const sorts = new Map([...signature.perceived, ...signature.derived, ...concepts]).get(indicatorOf(own));
    if (!sorts)
      throw new InputError(
        `the agent knows no ${indicatorOf(goal)}. It perceives ${listed([...signature.perceived.keys()])}`,
      );
    const present = [...entitiesIn(outlook.state, signature)].map((symbol) =>
      printTerm(translator.symbols.term(symbol)),
    );
    const stranger = argsOf(own).find(
      (arg, i) => isEntity(sorts[i]) && !isVariable(arg) && !present.includes(printTerm(arg)),
    );
    if (stranger !== undefined) throw new InputError(`there is no ${printTerm(stranger)} in the scene`);
    return own;
  }
}
