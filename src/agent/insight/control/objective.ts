// What a course of action is worth: its return and, between courses that are alike in that, where it leads.
import type { Futures } from '../../../planning/futures/futures.js';
import type { Course } from '../../../planning/futures/sampling.js';
import type { Bearing } from './ground.js';

/**
 * `earn` where a formula gives the reward, `last` where things can only get worse, `reach` where they can get better,
 * and `range` where nothing is known to matter.
 */
export type Objective = 'earn' | 'last' | 'reach' | 'range';

const DISCOUNT = 0.99;
/** What the place that a course leads to counts for, beside a reward of 1. */
const PLACE = 0.01;

export interface Pricing {
  readonly objective: Objective;
  readonly futures: Futures;
  readonly bearings: readonly Bearing[];
  readonly width: number;
  /** One for each way in which chances are to go. */
  readonly seeds: readonly number[];
  /** The size of the usual reward. */
  readonly unit: number;
}

export function costsOf(courses: readonly Course[], pricing: Pricing): Float64Array {
  const costs = new Float64Array(courses.length);
  for (const seed of pricing.seeds)
    worthsOf(courses, pricing, seed).forEach((worth, i) => (costs[i] -= worth / pricing.seeds.length));
  return costs;
}

function worthsOf(courses: readonly Course[], pricing: Pricing, seed: number): Float64Array {
  const { objective, futures, bearings, width, unit } = pricing;
  const { rewards, ends, nearness } = futures;
  const count = courses.length;
  const column = (value: number): Float64Array => new Float64Array(count).fill(value);
  const [worths, weights, peaks, remoteness] = [0, 1, -Infinity, 0].map(column);
  const shares = Array.from({ length: width }, () => column(0));
  // The laws were tested near the middle, and dangers that are not yet known lie far from it.
  const homing = objective === 'last' ? (PLACE * unit) / Math.max(1, bearings.length) : 0;
  const heights = objective === 'range' ? remoteness : nearness;
  futures.restart();
  for (let at = 0, alive = count; at < courses[0].length && alive > 0; at += width) {
    for (let k = 0; k < width; k++) for (let i = 0; i < count; i++) shares[k][i] = courses[i][at + k];
    futures.step(shares, seed + at);
    if (objective === 'last' || objective === 'range') measure(remoteness, bearings, objective === 'last');
    for (let i = 0; i < count; i++) {
      if (weights[i] === 0) continue;
      worths[i] += weights[i] * (rewards[i] - homing * remoteness[i]);
      if (heights[i] > peaks[i]) peaks[i] = heights[i];
      weights[i] = ends[i] > 0 ? 0 : weights[i] * DISCOUNT;
      if (ends[i] > 0) alive--;
    }
  }
  if (objective === 'earn' || objective === 'last') return worths;
  return worths.map((worth, i) => worth + (PLACE * unit * peaks[i]) / (1 + Math.abs(peaks[i])));
}

/** The square of each number's distance from the middle of its range, where an end is at 1: their sum, or the greatest. */
function measure(into: Float64Array, bearings: readonly Bearing[], sums: boolean): void {
  into.fill(0);
  for (const { values, middle, reach } of bearings) {
    for (let i = 0; i < into.length; i++) {
      const distance = (values[i] - middle) / reach;
      into[i] = sums ? into[i] + distance * distance : Math.max(into[i], distance * distance);
    }
  }
}
