import { DEFAULT_SETTINGS } from '../../agent/adc/settings.js';
import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Choice } from '../../agent/insight/faculty.js';
import type { Outcome } from '../../agent/life.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Atom, State } from '../../planning/state.js';
import type { Insight } from '../../theory/theory.js';
import type { Reasoning, Thought } from '../../views/trace.js';
import { cutShort } from '../../views/tuples.js';
import { Forecaster } from './forecaster.js';
import { rounded, type Watcher } from './watcher.js';

/** These keep a note small, whatever the world. */
const MOST = { planned: 8, recalled: 64, reason: 300 };
/** Visits after which a state is as familiar as ADC's most visited one. */
const FAMILIAR = 6;

/** The insight agent predicts facts. It keeps no count of visits, so this does. */
export class InsightWatcher implements Watcher {
  private readonly visits = new Map<number, number>();
  private readonly forecaster: Forecaster;

  constructor(private readonly agent: InsightAgent) {
    this.forecaster = new Forecaster(agent.signature, agent.translator);
  }

  watch({ percept }: Outcome): () => Thought {
    const { agent } = this;
    const { choice, outlook } = agent;
    // The prediction is worked out afterwards, on the laws of before. Made first, it could number new symbols otherwise.
    return () => {
      const ignored = [...agent.signature.perceived.keys()].filter((each) => !outlook.signature.perceived.has(each));
      const step = { ...agent.lastStep!, before: outlook.state, after: agent.seen.without(new Set(ignored)) };
      const prospects = outlook.simulator.prospects(step.before, step.action, step.after);
      const [{ probability }] = prospects;
      const { error, ...changes } = this.forecaster.compare(step, prospects);
      const { reward } = outlook.simulator.reward(step.before, step.action, step.after);
      return {
        choice: choice && this.reasoning(choice),
        forecast: {
          ...changes,
          reward: step.reached || reward === (percept.observation.reward ?? 0) ? undefined : reward,
          probability: prospects.length > 1 ? rounded(probability) : undefined,
        },
        error,
        novelty: this.visit(agent.outlook.state),
        recalled: this.recalledIn(agent.outlook.state),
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
    const actions = cutShort(plan, MOST.planned, (action) => this.textOf(action));
    return { purpose, reason: reason.slice(0, MOST.reason), plan: plan.length > 0 ? actions : undefined };
  }

  /** Counts a visit, and gives the state's place on the curiosity curve. */
  private visit({ hash }: State): number {
    const visits = Math.min(FAMILIAR, (this.visits.get(hash) ?? 0) + 1);
    this.visits.set(hash, visits);
    return rounded((DEFAULT_SETTINGS.noveltyMostVisited * visits) / FAMILIAR);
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
