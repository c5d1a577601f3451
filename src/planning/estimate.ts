// What states are worth, as a sum over their features. It is fitted to what searches back up (TreeStrap, by Veness and
// others), so each search sees as far as all before it together.
import { grouped, increment } from '../logic/collections.js';
import { sumBy } from '../logic/sums.js';

/** The share of an error that one lesson takes away. */
const RATE = 0.1;

export class Estimate {
  private readonly weights = new Map<number, number>();

  of(features: readonly number[]): number {
    return sumBy(features, (feature) => this.weights.get(feature) ?? 0);
  }

  learn(features: readonly number[], value: number): void {
    const counts = [...grouped(features, (feature) => feature).values()];
    const step = (RATE * (value - this.of(features))) / sumBy(counts, ({ length }) => length ** 2);
    for (const feature of features) increment(this.weights, feature, step);
  }
}
