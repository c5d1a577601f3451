// The plots of a run: a column of numbers for each, thinned to what a screen can show.
import { spread } from '../../logic/collections.js';
import type { Insight } from '../../theory/theory.js';
import { ENDINGS, type Note, type Return, type Returns, type Sample } from '../../views/trace.js';
import { rounded } from './watcher.js';

const MOST_POINTS = 300;
/** Early stretches are at most this share of the steps before them, so that a logarithmic axis has detail too. */
const EARLY_SHARE = 1 / 40;

interface Episode extends Return {
  readonly steps: number;
  readonly solved: boolean;
  isOver?: boolean;
}

export class Series {
  readonly insights: Insight[] = [];
  private readonly bits: Note['bits'][] = [];
  private readonly errors: (number | undefined)[] = [];
  private readonly surprises = new Set<number>();
  private readonly episodes: Episode[] = [];

  /** `endsAt` tells whether the world or a limit ended an episode of so many steps at this step of the run. */
  constructor(private readonly endsAt: (step: number, steps: number) => boolean) {}

  get episodeCount(): number {
    return this.episodes.length;
  }

  add({ step, episode, reward, solved, bits, error, forecast, insights = [] }: Note): void {
    const sofar = this.episodes.at(episode - 1) ?? { steps: -1, reward: 0 };
    const [steps, total] = [sofar.steps + 1, sofar.reward + (reward ?? 0)];
    this.episodes[episode - 1] = { episode, step, steps, reward: total, solved: solved === true };
    if (reward === undefined && step > 0) return;
    this.bits[step] = bits;
    this.errors[step] = error;
    if (forecast?.surprising) this.surprises.add(step);
    this.insights.push(...insights);
  }

  samples(): Sample[] {
    const steps = this.bits.length - 1;
    // A stretch ends before each insight and at it, so that no drop is smoothed away.
    const edges = new Set(this.insights.slice(-MOST_POINTS).flatMap(({ step }) => [step - 1, step]));
    const samples: Sample[] = [];
    let [sum, count, surprise]: [number, number, number?] = [0, 0];
    for (let step = 0, last = -1; step <= steps; step++) {
      const error = this.errors[step];
      if (error !== undefined) [sum, count] = [sum + error, count + 1];
      if (error && this.surprises.has(step)) surprise ??= step;
      if (step - last < Math.min(steps / MOST_POINTS, step * EARLY_SHARE) && step < steps && !edges.has(step)) continue;
      samples.push({ step, bits: this.bits[step], error: count > 0 ? rounded(sum / count) : undefined, surprise });
      [sum, count, surprise, last] = [0, 0, undefined, step];
    }
    return samples;
  }

  /** Each ending is thinned by itself, so that a rare one is never lost among the others. */
  returns(): Returns[] {
    const played = this.episodes.filter(({ steps }) => steps > 0);
    return ENDINGS.map((ending) => {
      const all = played.filter((episode) => this.endingOf(episode) === ending);
      const listed = spread(all, MOST_POINTS).map(({ episode, step, reward }) => ({
        episode,
        step,
        reward: rounded(reward),
      }));
      return { ending, count: all.length, listed };
    });
  }

  private endingOf(episode: Episode): Returns['ending'] {
    if (episode.solved) return 'solved';
    episode.isOver ??= this.endsAt(episode.step, episode.steps);
    return episode.isOver ? 'failed' : 'unfinished';
  }
}
