import { mean } from '../../logic/sums.js';
import type { Episode } from '../life.js';
import type { Settings } from './settings.js';

/** Episodes whose mean reward is compared with that of as many before them. */
const WINDOW = 5;
/** Episodes, or steps, before a run that trials cannot certify may end. Reward may be flat for long before it rises. */
const PATIENCE = { episodes: 1000, steps: 50_000 };
/** With no reward and no goal there is less to wait for, and the paper's runs are short. */
const SHORT_PATIENCE_SHARE = 0.1;

/** The agent's knowledge at the end of an episode. */
interface Growth {
  /** Its states and concepts. */
  readonly known: number;
  /** Whether its latest graphs gave no new concept. */
  readonly settled: boolean;
}

type Lesson = Episode & Growth;

/**
 * Decides when a policy is learned. The paper asks only that reward is steady. By default concepts must have settled
 * too, and then the greedy policy is put on trial, and must solve many fresh starts in a row. Where no policy can,
 * the run ends when reward and knowledge stop growing.
 */
export class Convergence {
  onTrial = false;
  /** Whether the paper's rule is in force, and is met. */
  stopsOnReward = false;
  private readonly lessons: Lesson[] = [];
  private passed: Episode[] = [];
  private trialsSinceLook: Episode[] = [];
  private lessonsSinceTrial = 0;
  private attempts = 1;
  private steps = 0;
  private levelled = false;
  private nextLook = 4 * WINDOW;
  private motivated = false;

  constructor(private readonly settings: Pick<Settings, 'stopping' | 'trials' | 'threshold'>) {}

  get converged(): boolean {
    return this.stopsOnReward || this.levelled || this.passed.length >= this.trialsNeeded;
  }

  /** A poor policy would pass some time by luck, so the run that it needs grows with the attempts. */
  private get trialsNeeded(): number {
    return Math.round(this.settings.trials * (1 + Math.log(this.attempts) / 3));
  }

  record(episode: Episode, { hasGoal, ...growth }: Growth & { hasGoal: boolean }): void {
    this.motivated ||= hasGoal || episode.reward !== 0;
    if (episode.trial) this.recordTrial(episode);
    else this.recordLesson({ ...episode, ...growth });
  }

  private recordTrial(episode: Episode): void {
    this.trialsSinceLook.push(episode);
    if (this.passed.length <= this.trialsNeeded) this.passed.push(episode);
    const worseThanExploring = this.isWorse(this.passed, this.lessons.slice(-2 * WINDOW));
    if (episode.solved && !(this.passed.length === this.trialsNeeded && worseThanExploring)) return;
    this.onTrial = false;
    this.passed = [];
    this.attempts++;
    this.lessonsSinceTrial = 0;
  }

  private recordLesson(lesson: Lesson): void {
    const count = this.lessons.push(lesson);
    this.steps += lesson.steps;
    const [earlier, latest] = [this.lessons.slice(-2 * WINDOW, -WINDOW), this.lessons.slice(-WINDOW)];
    const isSteady =
      count >= 2 * WINDOW && latest.some(({ solved }) => solved) && this.alike(meanReward(earlier), meanReward(latest));
    if (this.settings.stopping === 'reward') this.stopsOnReward = isSteady;
    else this.onTrial = ++this.lessonsSinceTrial >= WINDOW && lesson.settled && isSteady;
    // Looking after every episode would sooner or later take a chance lull for the end.
    if (count < this.nextLook) return;
    this.nextLook = Math.ceil(count * 1.5);
    this.levelled ||= this.hasLevelled();
    this.trialsSinceLook = [];
  }

  private hasLevelled(): boolean {
    const { lessons, motivated } = this;
    const isPapers = this.settings.stopping === 'reward';
    const share = motivated && !isPapers ? 1 : SHORT_PATIENCE_SHARE;
    if (lessons.length < share * PATIENCE.episodes && this.steps < share * PATIENCE.steps) return false;
    if (isPapers) return true;
    const third = Math.floor(lessons.length / 3);
    const [earlier, latest] = [lessons.slice(-2 * third, -third), lessons.slice(-third)];
    const rewarded = latest.some(({ reward, solved }) => solved || reward > 0);
    const steady =
      this.alike(meanReward(earlier), meanReward(latest)) && this.alike(earlier[0].known, lessons.at(-1)!.known);
    return steady && (rewarded || !motivated) && !this.isWorse(this.trialsSinceLook, latest);
  }

  /** A policy that does worse without its random actions has not been learned. */
  private isWorse(trials: readonly Episode[], lessons: readonly Episode[]): boolean {
    const [greedy, exploring] = [meanReward(trials), meanReward(lessons)];
    return greedy < exploring && !this.alike(greedy, exploring);
  }

  private alike(a: number, b: number): boolean {
    return Math.abs(a - b) <= this.settings.threshold * Math.max(Math.abs(a), Math.abs(b));
  }
}

function meanReward(episodes: readonly Episode[]): number {
  return mean(episodes.map(({ reward }) => reward));
}
