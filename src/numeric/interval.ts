import { mean, sumBy } from '../logic/sums.js';

/** A mean from a sample. One value has no deviation and no margin. */
export interface Estimate {
  readonly count: number;
  readonly mean: number;
  /** The sample's standard deviation, with n - 1 below the line. */
  readonly deviation?: number;
  /** Half the width of the mean's 95% interval, by Student's t. */
  readonly margin?: number;
}

/** Nothing, from no values. */
export function estimate(values: readonly number[]): Estimate | undefined {
  const [count, centre] = [values.length, mean(values)];
  if (count < 2) return count === 0 ? undefined : { count, mean: centre };
  const deviation = Math.sqrt(sumBy(values, (value) => (value - centre) ** 2) / (count - 1));
  return { count, mean: centre, deviation, margin: (criticalT(count - 1) * deviation) / Math.sqrt(count) };
}

/** The t within which Student's distribution has 95% of its mass, by bisection on the angle atan(t / √degrees). */
function criticalT(degrees: number): number {
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-14) {
    const middle = (low + high) / 2;
    if (massWithin(middle, degrees) < 0.95) low = middle;
    else high = middle;
  }
  return Math.sqrt(degrees) * Math.tan(low);
}

/** For whole degrees of freedom, the integral is a finite series in the angle's cosine. */
function massWithin(angle: number, degrees: number): number {
  const [odd, cosine] = [degrees % 2, Math.cos(angle)];
  let series = 0;
  for (let power = odd, term = cosine ** odd; power <= degrees - 2; power += 2) {
    series += term;
    term *= (cosine ** 2 * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}
