// A run under way, in memory.
import { accuracyIn } from '../agent/audit.js';
import { Life, type Agent, type Episode } from '../agent/life.js';
import { episodeSeeds, live, type LoopOptions, type Stopped } from '../agent/loop.js';
import { Perception } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import type { World } from '../agent/world.js';
import { sumBy } from '../logic/sums.js';
import { openLines } from '../views/audit.js';
import { headline } from '../views/headline.js';
import type { Statement } from '../views/statement.js';
import type { Summary } from '../views/summary.js';
import type { Note } from '../views/trace.js';
import { playFindings } from './audit/play.js';
import { RecordSample } from './audit/record.js';
import { methodNamed } from './methods/index.js';
import { FORMAT, type Learned, type Learner, type Plan, type ResultOptions } from './methods/method.js';
import { Tracer } from './trace/tracer.js';

/** So that the account fits a screen or two. */
const OPEN_SHOWN = 10;

export interface Run extends Learned {
  readonly summary: Summary;
  /** The text of theory.pl. */
  readonly theory: string;
  /** Each part of the theory, with a sentence and its evidence. */
  readonly statements: readonly Statement[];
  /** What was found, in a few lines for people. */
  readonly account: string;
  readonly episodes: readonly Episode[];
  /** Where it is saved, if it is. */
  readonly folder?: string;
}

export interface Progress extends Pick<Summary, 'episodes' | 'steps' | 'laws' | 'concepts'> {
  readonly states: number;
  readonly onTrial: boolean;
}

export interface DiscoveryOptions {
  /** Stands between the agent and its life, to watch it or steer it. It also hears the record that a resumed run replays. */
  readonly decorate?: (agent: Agent, perception: Perception) => Agent;
  readonly onWarning?: (warning: string) => void;
}

/** How a run ended, and whatever else its summary is to say. */
export type Ending = Pick<Summary, 'stopped'> & Partial<Summary>;

export class Discovery {
  /** What the audit reads. */
  readonly record = new RecordSample();

  private constructor(
    readonly plan: Plan,
    readonly life: Life,
    readonly learner: Learner,
  ) {
    if (learner.audited) life.onObservation = (observation, action) => this.record.add(observation, action);
  }

  /** Without `onNote`, no trace is made. */
  static async start(
    plan: Plan,
    { decorate, onWarning = () => {} }: DiscoveryOptions = {},
    onNote?: (note: Note) => void,
  ): Promise<Discovery> {
    const perception = new Perception(await priorKnowledgeOf(plan.description));
    const learner = await methodNamed(plan.method).learner(plan, perception, onWarning);
    for (const warning of perception.prior.background.warnings) onWarning(warning);
    const traced = onNote ? new Tracer(learner, () => life, onNote) : learner.agent;
    const life: Life = new Life(decorate?.(traced, perception) ?? traced, perception, plan.settings);
    return new Discovery(plan, life, learner);
  }

  /** Goes on from where it stands. Budgets are totals, so `steps: life.steps + 1` takes one step. */
  live(world: World, options: Omit<LoopOptions, 'seedOf'>): Promise<Stopped> {
    return live(world, this.life, { ...options, seedOf: episodeSeeds(this.plan.seed, 'learn') });
  }

  progress(): Progress {
    const { episodes, steps } = this.life;
    return { episodes: episodes.length, steps, states: 0, ...this.learner.counts(), onTrial: this.life.agent.onTrial };
  }

  /** The results so far. An ending as `converged` stands only if the audit bears it out. The discovery may go on afterwards. */
  run(ending: Ending, options: ResultOptions = {}): Run {
    const { plan, learner } = this;
    const { episodes, steps } = this.life;
    const { knowledge, findings } = learner.audited?.(this.record, options) ?? {
      knowledge: learner.knowledge(),
      findings: learner.findings(options.renaming ?? {}),
    };
    const { counts, theory, statements, account, audit } = findings;
    const isDone = ending.stopped === 'converged';
    const open = [
      ...(ending.open ?? []),
      ...(isDone || (!ending.log && episodes.every(({ solved }) => !solved))
        ? playFindings(this.life, learner.play?.())
        : []),
      ...(audit?.open ?? []),
    ];
    const trials = episodes.filter(({ trial }) => trial);
    const summary: Summary = {
      format: FORMAT,
      world: plan.description.name,
      method: plan.method,
      seed: plan.seed,
      episodes: episodes.length,
      steps,
      ...ending,
      stopped: isDone && open.some(({ stalls }) => stalls) ? 'stalled' : ending.stopped,
      solved: episodes.filter(({ solved }) => solved).length,
      trials: { episodes: trials.length, steps: sumBy(trials, (trial) => trial.steps) },
      ...counts,
      accuracy: audit && accuracyIn(audit),
      open,
    };
    return {
      plan,
      knowledge,
      summary,
      theory: theory(),
      statements,
      account: [...headline(summary), ...account, ...openLines(open, OPEN_SHOWN)].join('\n'),
      episodes,
    };
  }
}
