import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A seeded source of chance. */
export class Random {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds begin with similar outputs, until a jump mixes the state.
    this.generator.jump();
  }

  /** A whole number from 0 to `count - 1`. */
  int(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  between(low: number, high: number): number {
    return low + (high - low) * uniformFloat64(this.generator);
  }

  chance(probability: number): boolean {
    return uniformFloat64(this.generator) < probability;
  }

  /** Near-normal noise with mean 0. It sums uniforms, since `Math.log` and `Math.cos` may differ between platforms. */
  noise(deviation: number): number {
    let sum = 0;
    for (let i = 0; i < 3; i++) sum += this.between(-1, 1);
    return sum * deviation;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.int(i + 1);
      [result[i], result[j]] = [result[j], result[i]];
    }
    return result;
  }
}
