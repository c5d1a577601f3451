// Control by sampling: courses of action are drawn, run on the model, and the best are varied again.
import { cheapestFew, indices } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';

/** The shares of each step, one step after another. */
export type Course = Float64Array;

export interface Sampling {
  readonly steps: number;
  /** The shares of one step. */
  readonly width: number;
  /** So many courses are priced at once, so many times. */
  readonly count: number;
  readonly rounds: number;
  readonly costsOf: (courses: readonly Course[]) => ArrayLike<number>;
  /** The best courses of the step before. */
  readonly earlier: readonly Course[];
}

/** The share of a round's courses from which the next are made. */
const BEST_SHARE = 0.1;
/** Of the first round, the share that is drawn afresh. */
const FRESH_SHARE = 0.3;
const NUDGE = { least: 0.02, most: 0.6 };
/** How often a number is drawn at an end of its range, where the quickest ways keep it. */
const AT_END = 0.4;
/** How often a change is followed by another. */
const AGAIN = 0.4;

/** The cheapest that it finds, the best first. */
export function cheapestCourses(sampling: Sampling, random: Random): { course: Course; cost: number }[] {
  const { steps, width, count, rounds, costsOf, earlier } = sampling;
  const variation = new Variation(steps, width, random);
  const moved = earlier.map((course) => variation.advanced(course));
  let best: { course: Course; cost: number }[] = [];
  const consider = (courses: readonly Course[]): void => {
    const costs = costsOf(courses);
    const priced = courses.map((course, i) => ({ course, cost: Number.isNaN(costs[i]) ? Infinity : costs[i] }));
    best = cheapestFew([...best, ...priced], Math.ceil(BEST_SHARE * count), ({ cost }) => cost);
  };
  for (let round = 0; round < rounds; round++) {
    const parents = round === 0 ? moved : best.map(({ course }) => course);
    const courseAt = (i: number): Course => {
      if (round === 0 && i < moved.length) return moved[i];
      const isFresh = round === 0 && (moved.length === 0 || random.chance(FRESH_SHARE));
      return isFresh ? variation.fresh() : variation.varied(parents[variation.upTo(parents.length) - 1]);
    };
    consider(indices(count).map(courseAt));
  }
  // Before it settles for a loss it spreads first moves evenly, since the one that averts it may be rare among many.
  if (best[0].cost > 0) consider(indices(count).map((i) => variation.preceded(best[0].course, (i + 0.5) / count)));
  return best;
}

/** Nothing tells a world's time scale, so places and lengths are as likely to lie in any doubling as in another. */
class Variation {
  constructor(
    private readonly steps: number,
    private readonly width: number,
    private readonly random: Random,
  ) {}

  /** From 1 to `most`. */
  upTo(most: number): number {
    return Math.floor((most + 1) ** this.random.between(0, 1));
  }

  fresh(): Course {
    return this.redrawn(new Float64Array(this.steps * this.width), 0);
  }

  /** A step later. Its last step is kept up. */
  advanced(earlier: Course): Course {
    const { steps, width } = this;
    const course = new Float64Array(steps * width);
    for (let at = 0; at < course.length; at++) course[at] = earlier[at + width] ?? course[at - width] ?? earlier[at];
    return course;
  }

  /** After one step of the move that has this share. */
  preceded(parent: Course, share: number): Course {
    const course = parent.slice().copyWithin(this.width, 0);
    course[0] = share;
    return course;
  }

  varied(parent: Course): Course {
    const { steps, width, random } = this;
    const course = parent.slice();
    do {
      const from = random.chance(0.5) ? random.int(steps) : this.upTo(steps) - 1;
      const to = Math.min(steps, from + this.upTo(steps / 2));
      const way = random.int(width > 1 ? 7 : 5);
      if (way < 2) this.hold(course, from, to);
      else if (way === 2) course.copyWithin(from * width, to * width);
      else if (way === 3) course.copyWithin(to * width, from * width);
      else if (way === 4) this.redrawn(course, from);
      else this.nudge(course, from, to);
    } while (random.chance(AGAIN));
    return course;
  }

  private redrawn(course: Course, from: number): Course {
    const longest = this.upTo(this.steps / 2);
    for (let at = from; at < this.steps;) this.hold(course, at, (at += 1 + this.random.int(longest)));
    return course;
  }

  private hold(course: Course, from: number, to: number): void {
    const { steps, width, random } = this;
    for (let i = 0; i < width; i++) {
      const share = i > 0 && random.chance(AT_END) ? random.int(2) : random.between(0, 1);
      for (let step = from; step < Math.min(to, steps); step++) course[step * width + i] = share;
    }
  }

  private nudge(course: Course, from: number, to: number): void {
    const { width, random } = this;
    const size = NUDGE.least * (NUDGE.most / NUDGE.least) ** random.between(0, 1);
    for (let i = 1; i < width; i++) {
      const by = random.noise(size);
      for (let at = from * width + i; at < to * width; at += width)
        course[at] = Math.max(0, Math.min(1, course[at] + by));
    }
  }
}
