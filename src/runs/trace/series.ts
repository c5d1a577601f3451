// The plots of a run: a column of numbers for each, thinned to what a screen can show.
import { sumBy } from '../../logic/sums.js';
import type { Insight } from '../../theory/theory.js';
import type { Note, Return, Sample } from '../../views/trace.js';
import { rounded } from './watcher.js';

const MOST_POINTS = 300;
/** Early stretches are at most this share of the steps before them, so that a logarithmic axis has detail too. */
const EARLY_SHARE = 1 / 40;

export class Series {
  readonly insights: Insight[] = [];
  private readonly bits: Note['bits'][] = [];
  private readonly errors: (number | undefined)[] = [];
  private readonly surprises = new Set<number>();
  private readonly episodes: { step: number; reward: number; solved: number }[] = [];

  get episodeCount(): number {
    return this.episodes.length;
  }

  add({ step, reward, solved, bits, error, forecast, insights = [] }: Note): void {
    if (reward === undefined) {
      this.episodes.push({ step, reward: 0, solved: 0 });
      if (step > 0) return;
    }
    const episode = this.episodes.at(-1)!;
    Object.assign(episode, { step, reward: episode.reward + (reward ?? 0), solved: Number(solved === true) });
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

  /** The last episode may be under way, and counts only once it is solved. */
  returns(): Return[] {
    const ended = this.episodes.at(-1)?.solved ? this.episodes : this.episodes.slice(0, -1);
    const stretch = Math.ceil(ended.length / MOST_POINTS) || 1;
    return Array.from({ length: Math.ceil(ended.length / stretch) }, (_, i) => {
      const part = ended.slice(i * stretch, (i + 1) * stretch);
      const mean = (field: 'reward' | 'solved'): number => rounded(sumBy(part, (each) => each[field]) / part.length);
      return { step: part.at(-1)!.step, reward: mean('reward'), solved: mean('solved') };
    });
  }
}
