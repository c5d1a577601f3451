import { sum } from '../../../logic/sums.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Theory } from '../../../theory/theory.js';
import { endsWell } from '../../life.js';
import type { Percept } from '../../perception.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Contribution } from '../knowledge.js';
import type { Workshop } from '../workshop.js';
import { Placement } from './placement.js';
import { digestOf } from './digest.js';
import { ValueLearner, type Decision } from './learner.js';
import { valuationOf } from './relevance.js';
import { Wording } from './wording.js';

/** Features pair up facts, so a larger view is left to the laws. It is seldom too partial for them. */
const MOST = { facts: 64, actions: 500 };

const REASONS: Record<Decision['purpose'], Omit<Choice, 'action'>> = {
  trial: { purpose: 'experiment', reason: 'to see what it leads to from a view like this' },
  way: { purpose: 'experiment', reason: 'to reach a view in which something is untried' },
  best: { purpose: 'goal', reason: 'because it has the highest learned value here' },
  escape: { purpose: 'exploration', reason: 'at random, since the best action led round in a circle' },
};

/** Takes charge of a task in a world where laws cannot foresee what comes into view. */
export class ValueFaculty implements Faculty {
  /** Present from when the world is known to be partial until it proves to be one for laws. */
  private learner?: ValueLearner;
  private standsAside: boolean;
  private readonly placement: Placement;
  private readonly isInherited: boolean;
  private hasTask: boolean;
  /** The highest reward of a step that did not end its episode. */
  private bestStep?: number;
  private wasCurious = false;

  constructor(private readonly workshop: Workshop) {
    const { perception, signature, knowledge, plays } = workshop;
    const inherited = knowledge?.predicates.every((key) => signature.perceived.has(key)) ? knowledge.values : undefined;
    this.hasTask = this.isInherited = inherited !== undefined;
    this.standsAside = plays && !inherited;
    this.placement = new Placement(perception, signature.partial);
    if (inherited) this.learner = new ValueLearner(perception, inherited.tally, plays);
  }

  get sovereign(): boolean {
    return this.adrift && this.hasTask;
  }

  /** While it knows of no task, it only asks for time to look for one. */
  get settled(): boolean {
    return this.sovereign ? this.learner!.settled : !this.wasCurious;
  }

  get adrift(): boolean {
    return this.learner !== undefined && (this.isInherited || this.placement.isAdrift);
  }

  begin(outlook: Outlook): void {
    const { percept, goal } = outlook;
    this.wasCurious = false;
    if (!this.watches(outlook)) return;
    this.hasTask ||= goal.length > 0;
    this.placement.begin(percept);
    this.start(percept);
  }

  observe({ action, reward, ends, reached }: Experience, outlook: Outlook): void {
    const { percept } = outlook;
    if (!this.watches(outlook)) return;
    this.hasTask ||= reward !== 0;
    this.placement.note(percept);
    const wins = reached || (ends && endsWell(reward, this.bestStep));
    if (!ends) this.bestStep = Math.max(this.bestStep ?? reward, reward);
    if (this.learner) this.learner.learn(this.workshop.translator.actionOf(action), percept, { reward, ends, wins });
    else if (!ends) this.start(percept);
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
    const { tally } = this.learner!;
    const { signature, perception, settings } = this.workshop;
    const valuation = valuationOf(tally.transitions, tally.features);
    const wording = new Wording(tally.features, valuation.abstraction.relevant);
    if (settings.invention)
      wording.invent(signature, perception.vocabulary.names.with(concepts.map(({ name }) => name)));
    return { values: digestOf(valuation, tally, wording), concepts: [...wording.concepts.values()] };
  }

  private start(percept: Percept): void {
    if (this.placement.isPartial) this.learner ??= new ValueLearner(this.workshop.perception);
    this.learner?.begin(percept);
  }

  private watches(outlook: Outlook): boolean {
    if (this.standsAside || this.adrift) return !this.standsAside;
    const isLarge =
      outlook.percept.facts.length > MOST.facts || (this.placement.isPartial && actionCount(outlook) > MOST.actions);
    this.standsAside = isLarge || this.placement.isMapped;
    if (this.standsAside) this.learner = undefined;
    return !this.standsAside;
  }
}

function actionCount({ offered, choices }: Outlook): number {
  const counts = [...choices.values()].map((options) => options.reduce((product, { length }) => product * length, 1));
  return offered?.length ?? sum(counts);
}
