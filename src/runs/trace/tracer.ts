import type { Agent, Episode, Life, Outcome } from '../../agent/life.js';
import type { Percept } from '../../agent/perception.js';
import { isSameAction, type Action } from '../../agent/world.js';
import { sumBy } from '../../logic/sums.js';
import type { Insight } from '../../theory/theory.js';
import type { Note, Reasoning } from '../../views/trace.js';
import { tupleText } from '../../views/tuples.js';
import type { Learner } from '../methods/method.js';

/** The larger a version of the theory, the more steps pass before the next, so that they cost a step this much at most. */
const CHARACTERS_A_STEP = 1500;
/** In a long run, versions are also at least this share of the run apart, so that their number grows with its logarithm. */
const LEAST_GROWTH = 0.04;

/** Stands before an agent and notes what it thinks. The notes are a function of the run, so a replay gives the same. */
export class Tracer implements Agent {
  private chosen?: Action;
  private readonly noted = new Set<string>();
  private version = { step: 0, due: 0, bits: -1 };

  constructor(
    private readonly learner: Learner,
    private readonly life: () => Life,
    private readonly write: (note: Note) => void,
  ) {}

  get converged(): boolean {
    return this.learner.agent.converged;
  }

  get onTrial(): boolean {
    return this.learner.agent.onTrial;
  }

  begin(percept: Percept): void {
    this.learner.agent.begin(percept);
    this.write(this.standing());
  }

  choose(): Action | undefined {
    return (this.chosen = this.learner.agent.choose());
  }

  observe(outcome: Outcome): void {
    const { agent, watcher } = this.learner;
    const conclude = watcher.watch(outcome);
    agent.observe(outcome);
    const thought = conclude();
    const [standing, insights] = [this.standing(), this.newInsights()];
    this.write({
      ...standing,
      reward: outcome.percept.observation.reward ?? 0,
      solved: this.life().episodes.at(-1)!.solved || undefined,
      ...thought,
      choice: this.overruling(outcome.action) ?? thought.choice,
      insights,
      theory: this.versionIfDue(standing, insights !== undefined),
    });
  }

  end(episode: Episode): void {
    this.learner.agent.end(episode);
  }

  private standing(): Required<Pick<Note, 'step' | 'episode' | 'bits'>> {
    const { steps, episodes } = this.life();
    const [theory, errors] = this.learner.watcher.bits();
    return { step: steps, episode: episodes.length, bits: [Math.round(theory), Math.round(errors)] };
  }

  private overruling(action: Action): Reasoning | undefined {
    if (!this.chosen || isSameAction(action, this.chosen)) return undefined;
    return { purpose: 'user', reason: `the agent itself would have chosen ${tupleText(this.chosen)}` };
  }

  private newInsights(): Insight[] | undefined {
    const keyOf = ({ predicate, step }: Insight): string => `${step} ${predicate}`;
    const fresh = this.learner.watcher.insights().filter((insight) => !this.noted.has(keyOf(insight)));
    for (const insight of fresh) this.noted.add(keyOf(insight));
    // An insight that came between two episodes stands at the step that first shows it.
    return fresh.length === 0 ? undefined : fresh.map((insight) => ({ ...insight, step: this.life().steps }));
  }

  private versionIfDue(
    { step, bits: [theory, errors] }: ReturnType<Tracer['standing']>,
    urgent: boolean,
  ): Note['theory'] {
    const bits = theory + errors;
    // Evidence and skills change without a change of length, and are brought up to date whenever the run has doubled.
    const isStale = bits !== this.version.bits || step >= 2 * this.version.step;
    if (!urgent && !(isStale && step >= this.version.due)) return undefined;
    const statements = this.learner.findings({}, { quick: true }).statements;
    const characters = sumBy(statements, ({ code, sentence }) => code.length + sentence.length);
    this.version = {
      step,
      bits,
      due: step + Math.floor(Math.max(characters / CHARACTERS_A_STEP, step * LEAST_GROWTH)),
    };
    return statements;
  }
}
