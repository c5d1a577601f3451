// What states are worth, as a sum over their features. It is fitted to what searches back up (TreeStrap, by Veness and
// others), so each search sees as far as all before it together.
import { grouped, increment } from '../logic/collections.js';
import { sumBy } from '../logic/sums.js';

/** The share of an error that one lesson takes away. */
const RATE = 0.1;

export class Estimate {
  private readonly weights = new Map<number, number>();
  private base = 0;
  private taught = { least: 0, most: 0 };

  /** Within the values that it was taught. Beyond them, it would teach itself ever greater ones. */
  of(features: readonly number[]): number {
    return Math.max(this.taught.least, Math.min(this.taught.most, this.sumOf(features)));
  }

  learn(features: readonly number[], value: number): void {
    const counts = [...grouped(features, (feature) => feature).values()];
    const step = (RATE * (value - this.sumOf(features))) / (1 + sumBy(counts, ({ length }) => length ** 2));
    for (const feature of features) increment(this.weights, feature, step);
    this.base += step;
    this.taught = { least: Math.min(this.taught.least, value), most: Math.max(this.taught.most, value) };
  }

  private sumOf(features: readonly number[]): number {
    return this.base + sumBy(features, (feature) => this.weights.get(feature) ?? 0);
  }
}
