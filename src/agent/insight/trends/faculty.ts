// Where numbers change in ways that no exact law foresees, it measures them, learns their trends and steers by those.
import { effectsOf } from '../../../planning/model.js';
import type { Simulator } from '../../../planning/simulator.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Source } from '../../../theory/laws/inquiry.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import { simulatorOf } from '../../../theory/laws/simulation.js';
import type { Noise } from '../../../theory/quantities/noise.js';
import type { Theory } from '../../../theory/theory.js';
import { Gauges } from '../../../theory/trends/gauges.js';
import { landmarkConcepts } from '../../../theory/trends/insights.js';
import {
  isPromising,
  learnTrends,
  questionsIn,
  stillHold,
  type Question,
} from '../../../theory/trends/learn-trends.js';
import { landmarkSource } from '../../../theory/trends/source.js';
import { type Measure, predicateOf, type Trend } from '../../../theory/trends/trend.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Contribution } from '../knowledge.js';
import { Dials } from '../quantities/dials.js';
import type { Workshop } from '../workshop.js';
import { Steering } from './steering.js';

/** The first review, by when exact laws have had their turn. Each later one comes after twice as many steps. */
const FIRST_REVIEW = 75;
/** Steps of each action that are measured. With fewer, thresholds are off by a tenth of their range. */
const SURVEY_STEPS = 600;
const MOST_SURVEY_STEPS = 2400;
/** After the survey, it is done once it has reached the goal so often, or tried for so many steps. */
const PROOF = { goals: 3, steps: 400 };

export class TrendFaculty implements Faculty {
  readonly sources: readonly Source[];
  private readonly gauges: Gauges;
  private readonly dials: readonly Dials[];
  /** The latest steps of each action. */
  private readonly logs = new Map<string, Experience[]>();
  private trends: readonly Trend[];
  private questions: readonly Question[] = [];
  private simulator?: Simulator;
  private steps = 0;
  private nextReview = FIRST_REVIEW;
  private goalsReached = 0;
  private hasGoal = false;
  /** A world that pays along the way is not about its numbers alone, and random actions cost something there. */
  private isPaid = false;

  constructor(
    private readonly workshop: Workshop,
    private readonly noise: Noise,
  ) {
    const { signature, language, perception, knowledge } = workshop;
    this.gauges = new Gauges(signature, language.symbols);
    this.dials = Dials.of(perception.vocabulary.description, language.symbols);
    this.trends = (knowledge?.trends ?? []).filter(({ action, subject }) =>
      action ? signature.actions.has(action) : signature.perceived.has(predicateOf(subject)),
    );
    this.sources = [landmarkSource(this.gauges, () => this.trends)];
  }

  get sovereign(): boolean {
    return this.isEngaged && [...this.workshop.signature.perceived.values()].every((sorts) => sorts.some(isQuantity));
  }

  get settled(): boolean {
    if (!this.isEngaged) return true;
    const isProved = !this.hasGoal || this.goalsReached >= PROOF.goals || this.steps >= this.surveyEnd + PROOF.steps;
    return this.steps >= this.surveyEnd && isProved;
  }

  private get isEngaged(): boolean {
    return this.questions.length > 0 && !this.isPaid;
  }

  private get isSurveying(): boolean {
    return this.isEngaged && this.steps < this.surveyEnd;
  }

  private get surveyEnd(): number {
    return Math.min(MOST_SURVEY_STEPS, SURVEY_STEPS * this.dials.length);
  }

  observe(experience: Experience, { simulator, goal }: Outlook): void {
    this.simulator = simulator;
    // In a world that pays along the way, trends only describe, and one survey's worth of steps is enough for that.
    if (this.workshop.plays || (this.isPaid && this.steps >= this.surveyEnd)) return;
    const { action, reward, reached } = experience;
    const log = this.logs.get(action.predicate) ?? [];
    // Steps towards a goal are all much alike, and would crowd out the survey's.
    if (!this.isEngaged || log.length < SURVEY_STEPS) log.push(experience);
    this.logs.set(action.predicate, log.length > SURVEY_STEPS ? log.slice(-SURVEY_STEPS / 2) : log);
    this.steps++;
    this.hasGoal ||= goal.length > 0;
    this.isPaid ||= reward !== 0 && goal.length === 0;
    if (reached && this.steps > this.surveyEnd) this.goalsReached++;
    if (this.steps !== this.nextReview && this.steps !== this.surveyEnd) return;

    if (this.steps === this.nextReview) this.nextReview *= 2;
    const questions = this.openQuestions();
    const isInherited = this.trends.length > 0 && this.questions.length === 0;
    if (isInherited && stillHold(this.trends, questions)) return;
    this.questions = questions.some(isPromising) ? questions : [];
    this.trends = learnTrends(this.questions);
  }

  experiment(outlook: Outlook): Choice | undefined {
    if (!this.isSurveying) return undefined;
    const { offered, random } = outlook;
    const action = offered ? random.pick(offered) : random.pick(this.dials).sampled(outlook);
    return action && { action, purpose: 'experiment', reason: 'to measure how the numbers go together' };
  }

  /** The agent may ask this first, once its exact laws are steady, and the survey is then still the way to the goal. */
  pursue(outlook: Outlook): Choice | undefined {
    if (this.isSurveying) return this.experiment(outlook);
    if (outlook.offered || outlook.goal.length === 0 || this.trends.every(({ isRedundant }) => isRedundant))
      return undefined;
    const [action, ...plan] = new Steering(this.trends, this.dials, this.gauges, outlook).plan() ?? [];
    return (
      action && {
        action,
        plan,
        purpose: 'goal',
        reason: 'as its qualitative laws say that this leads nearer to the goal',
      }
    );
  }

  saved(theory: Theory): Contribution {
    const { trends, questions, workshop } = this;
    // Equations may have come since the last review.
    const isOutdone = !this.hasGoal && questions.length > 0 && this.openQuestions().length === 0;
    if (trends.length === 0 || isOutdone) return {};
    const names = workshop.perception.vocabulary.names.with(theory.concepts.map(({ name }) => name));
    const naming = { known: theory.concepts, nameFor: names.fresh.bind(names), step: this.steps };
    return { trends, ...landmarkConcepts(trends, questions, naming) };
  }

  private openQuestions(): Question[] {
    // An equation says more than a trend. But on the way to a goal of numbers, a trend errs less than a rough one.
    const { tolerances = {}, approximated = [] } = this.noise.stated;
    const rough = this.hasGoal ? approximated : [];
    const { model, language } = this.simulator!;
    const laws = model.laws.filter((law) => !effectsOf(law).some((predicate) => rough.includes(predicate)));
    const isSettled = (measure: Measure): boolean =>
      this.noise.isStill(predicateOf(measure)) || (!this.hasGoal && predicateOf(measure) in tolerances);
    return questionsIn([...this.logs.values()], this.gauges, simulatorOf(laws, language), isSettled);
  }
}
