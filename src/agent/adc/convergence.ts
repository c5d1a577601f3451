import type { Episode } from '../life.js';
import type { Settings } from './settings.js';

/** Episodes whose mean reward is compared with that of as many before them. */
const WINDOW = 5;
/** Episodes, or steps, before a run that trials cannot certify may end. Reward may be flat for long before it rises. */
const PATIENCE = { episodes: 1000, steps: 50_000 };
/** With no reward and no goal there is less to wait for. */
const CURIOUS_PATIENCE_SHARE = 0.1;

interface Lesson extends Episode {
  /** The states and concepts known at its end. */
  readonly known: number;
}

/**
 * Decides when a policy is learned. Once reward is steady, as the paper asks, the greedy policy is put on trial,
 * and must solve many fresh starts in a row. Where none can, the run ends when reward and knowledge stop growing.
 */
export class Convergence {
  onTrial = false;
  private readonly lessons: Lesson[] = [];
  private passed: Episode[] = [];
  private lessonsSinceTrial = 0;
  private steps = 0;
  private levelled = false;
  private nextLook = 4 * WINDOW;
  private motivated = false;

  constructor(private readonly settings: Pick<Settings, 'trials' | 'threshold'>) {}

  get converged(): boolean {
    return this.levelled || this.passed.length >= this.settings.trials;
  }

  record(episode: Episode, { known, hasGoal }: { known: number; hasGoal: boolean }): void {
    this.motivated ||= hasGoal || episode.reward !== 0;
    if (episode.trial) this.recordTrial(episode);
    else this.recordLesson({ ...episode, known });
  }

  private recordTrial(episode: Episode): void {
    if (this.passed.length <= this.settings.trials) this.passed.push(episode);
    const exploring = meanReward(this.lessons.slice(-2 * WINDOW));
    const worseThanExploring = meanReward(this.passed) < exploring && !this.alike(meanReward(this.passed), exploring);
    if (episode.solved && !(this.passed.length === this.settings.trials && worseThanExploring)) return;
    this.onTrial = false;
    this.passed = [];
    this.lessonsSinceTrial = 0;
  }

  private recordLesson(lesson: Lesson): void {
    const count = this.lessons.push(lesson);
    this.steps += lesson.steps;
    const [earlier, latest] = [this.lessons.slice(-2 * WINDOW, -WINDOW), this.lessons.slice(-WINDOW)];
    const due = ++this.lessonsSinceTrial >= WINDOW && count >= 2 * WINDOW;
    this.onTrial = due && latest.some(({ solved }) => solved) && this.alike(meanReward(earlier), meanReward(latest));
    // Looking after every episode would sooner or later take a chance lull for the end.
    if (count < this.nextLook) return;
    this.nextLook = Math.ceil(count * 1.5);
    this.levelled ||= this.hasLevelled();
  }

  private hasLevelled(): boolean {
    const { lessons, motivated } = this;
    const share = motivated ? 1 : CURIOUS_PATIENCE_SHARE;
    if (lessons.length < share * PATIENCE.episodes && this.steps < share * PATIENCE.steps) return false;
    const third = Math.floor(lessons.length / 3);
    const [earlier, latest] = [lessons.slice(-2 * third, -third), lessons.slice(-third)];
    const rewarded = latest.some(({ reward, solved }) => solved || reward > 0);
    const steady =
      this.alike(meanReward(earlier), meanReward(latest)) && this.alike(earlier[0].known, lessons.at(-1)!.known);
    return steady && (rewarded || !motivated);
  }

  private alike(a: number, b: number): boolean {
    return Math.abs(a - b) <= this.settings.threshold * Math.max(Math.abs(a), Math.abs(b));
  }
}

function meanReward(episodes: readonly Episode[]): number {
  return episodes.reduce((sum, { reward }) => sum + reward, 0) / episodes.length;
}
