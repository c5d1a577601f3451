import type { Experience } from '../../../theory/laws/experience.js';
import type { Theory } from '../../../theory/theory.js';
import type { Workshop } from '../assembly.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Contribution } from '../knowledge.js';
import { Bearings } from './bearings.js';
import { digestOf } from './digest.js';
import { ValueLearner, type Decision } from './learner.js';
import { valuationOf } from './relevance.js';

/** Features pair up facts, so a larger view is left to the laws. It is seldom too partial for them. */
const MOST_FACTS = 64;

const REASONS: Record<Decision['purpose'], Omit<Choice, 'action'>> = {
  trial: { purpose: 'experiment', reason: 'to see what it leads to from a view like this' },
  way: { purpose: 'experiment', reason: 'to reach a view in which something is untried' },
  best: { purpose: 'goal', reason: 'because it has the highest learned value here' },
  escape: { purpose: 'exploration', reason: 'at random, since the best action led round in a circle' },
};

/** Takes charge of a task in a world where laws cannot foresee what comes into view. */
export class Valuer implements Faculty {
  /** Absent once the world has proved to be one for laws. */
  private learner?: ValueLearner;
  private readonly bearings: Bearings;
  private readonly isHeir: boolean;
  private hasTask: boolean;
  private wasCurious = false;

  constructor(
    private readonly workshop: Pick<Workshop, 'perception' | 'signature' | 'translator' | 'knowledge' | 'plays'>,
  ) {
    const { perception, signature, knowledge, plays } = workshop;
    const inherited = knowledge?.predicates.every((key) => signature.perceived.has(key)) ? knowledge.values : undefined;
    this.hasTask = this.isHeir = inherited !== undefined;
    this.bearings = new Bearings(perception);
    if (signature.partial && (inherited || !plays))
      this.learner = new ValueLearner(perception, inherited?.record, plays);
  }

  get sovereign(): boolean {
    return this.adrift && this.hasTask;
  }

  /** While it knows of no task, it only asks for time to look for one. */
  get settled(): boolean {
    return this.sovereign ? this.learner!.settled : !this.wasCurious;
  }

  get adrift(): boolean {
    return this.learner !== undefined && (this.isHeir || this.bearings.isAdrift);
  }

  begin({ percept, goal }: Outlook): void {
    this.wasCurious = false;
    if (!this.watches(percept.facts.length)) return;
    this.hasTask ||= goal.length > 0;
    this.bearings.begin(percept);
    this.learner!.begin(percept);
  }

  observe({ action, reward, ends, reached }: Experience, { percept }: Outlook): void {
    if (!this.watches(percept.facts.length)) return;
    this.hasTask ||= reward !== 0;
    this.bearings.note(percept);
    const wins = reached || (ends && reward > 0);
    this.learner!.learn(this.workshop.translator.actionOf(action), percept, { reward, ends, wins });
  }

  /** In charge, it makes every choice, at whichever stage it is asked. */
  experiment({ random }: Outlook): Choice | undefined {
    const trial = this.adrift && !this.workshop.plays ? this.learner!.experiment(random) : undefined;
    this.wasCurious ||= trial !== undefined;
    const decision = trial ?? (this.sovereign ? this.learner!.best(random) : undefined);
    return decision && { action: this.workshop.translator.actionAtom(decision.action), ...REASONS[decision.purpose] };
  }

  pursue(outlook: Outlook): Choice | undefined {
    return this.sovereign ? this.experiment(outlook) : undefined;
  }

  saved({ concepts }: Theory): Contribution {
    if (!this.sovereign) return {};
    const { record } = this.learner!;
    const { signature, perception } = this.workshop;
    return digestOf(
      valuationOf(record.transitions, record.features),
      record,
      signature,
      perception.vocabulary.names.with(concepts.map(({ name }) => name)),
    );
  }

  private watches(facts: number): boolean {
    if (!this.adrift && (facts > MOST_FACTS || this.bearings.isMapped)) this.learner = undefined;
    return this.learner !== undefined;
  }
}
