import { Curiosity } from '../../agent/adc/curiosity.js';
import { DEFAULT_SETTINGS } from '../../agent/adc/settings.js';
import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Choice } from '../../agent/insight/faculty.js';
import type { Outcome } from '../../agent/life.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Atom, State } from '../../planning/state.js';
import type { Insight } from '../../theory/theory.js';
import type { Reasoning, Thought } from '../../views/trace.js';
import { forecastOf } from './forecast.js';
import { rounded, type Watcher } from './watcher.js';

/** These keep a note small, whatever the world. */
const MOST = { planned: 8, recalled: 64, reason: 300 };
/** Stands for a state's actions, of which this agent may have too many to count. */
const A_FEW_ACTIONS = ['a', 'b', 'c', 'd'];

/** The insight agent predicts facts. It keeps no count of visits, so this does. */
export class InsightWatcher implements Watcher {
  private readonly curiosity = new Curiosity(DEFAULT_SETTINGS);

  constructor(private readonly agent: InsightAgent) {}

  watch({ action: done, percept }: Outcome): () => Thought {
    const { agent } = this;
    const { choice, outlook } = agent;
    // The prediction is worked out afterwards, on the laws of before. Made first, it could number new symbols otherwise.
    return () => {
      const [before, after, action] = [outlook.state, agent.outlook.state, agent.translator.actionAtom(done)];
      const prospects = outlook.simulator.prospects(before, action);
      const [{ state: expected, probability }] = prospects;
      const surprised = agent.theorist.lastSurprise === agent.theorist.steps;
      const { error, ...changes } = forecastOf({ before, expected, after, surprised }, agent);
      const reached = outlook.goal.length > 0 && outlook.goal.every((fact) => expected.has(fact));
      const reward = reached ? undefined : (outlook.simulator.payoff(before, action, expected)?.reward ?? 0);
      return {
        choice: choice && this.reasoning(choice),
        forecast: {
          ...changes,
          reward: reward === (percept.observation.reward ?? 0) ? undefined : reward,
          probability: prospects.length > 1 ? rounded(probability) : undefined,
        },
        error,
        novelty: this.noveltyOf(after),
        recalled: this.recalledIn(after),
      };
    };
  }

  bits(): readonly [number, number] {
    const { theory, errors } = this.agent.theory.bits;
    return [theory, errors];
  }

  insights(): readonly Insight[] {
    return this.agent.theory.insights;
  }

  private reasoning({ purpose, reason, plan = [] }: Choice): Reasoning {
    const more = plan.length > MOST.planned ? [`${plan.length - MOST.planned} more`] : [];
    const actions = [...plan.slice(0, MOST.planned).map((action) => this.textOf(action)), ...more];
    return { purpose, reason: reason.slice(0, MOST.reason), plan: plan.length > 0 ? actions : undefined };
  }

  private noveltyOf({ hash }: State): number {
    this.curiosity.visit(String(hash), A_FEW_ACTIONS);
    return rounded(this.curiosity.noveltyOf(String(hash)));
  }

  private recalledIn(state: State): string[] | undefined {
    const facts = this.agent.theory.concepts
      .filter(({ origin }) => origin === 'history')
      .map(({ name, sorts }) => `${name}/${sorts.length}`)
      .flatMap((predicate) => state.facts(predicate).rows.map((row) => ({ predicate, row })));
    return facts.length === 0 ? undefined : facts.slice(0, MOST.recalled).map((fact) => this.textOf(fact));
  }

  private textOf(atom: Atom): string {
    return printTerm(this.agent.translator.literalOf(atom));
  }
}
