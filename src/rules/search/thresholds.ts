import { include } from '../../logic/bit-set.js';
import { indices, spread } from '../../logic/collections.js';
import type { Vocabulary } from '../space/vocabulary.js';
import type { Emit } from './extend.js';
import type { Proofs } from './proofs.js';

/** Cuts for one variable and direction. A first sample seldom has more, and those are thinned evenly. */
const MAX_CUTS = 128;

/** Compares numeric variables with constants, at the values where a positive lies next to a negative. */
export class Thresholds {
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly unsearched: Set<string>,
  ) {}

  extend(proofs: Proofs, variable: number, emit: Emit): void {
    const { values, width, examples, starts, positives, sample, meter } = proofs;
    for (const [direction, mode] of this.vocabulary.thresholds.entries()) {
      // An example passes a cut if its most extreme proof does.
      const sign = direction === 0 ? 1 : -1;
      const extremes = new Float64Array(examples.length).fill(-Infinity);
      const symbols = new Int32Array(examples.length);
      for (let group = 0; group < examples.length; group++) {
        for (let at = starts[group] + variable; at < starts[group + 1]; at += width) {
          const value = sign * this.vocabulary.numberOf(values[at]);
          if (Number.isNaN(value)) return;
          if (value > extremes[group]) [extremes[group], symbols[group]] = [value, values[at]];
        }
      }
      meter.add(2 * proofs.rows + 8 * examples.length);
      const order = indices(examples.length).sort((a, b) => extremes[b] - extremes[a]);
      const all = boundaries(order, extremes, positives);
      const cuts = spread(all, MAX_CUTS);
      if (cuts.length < all.length || proofs.rows > examples.length) this.unsearched.add('thresholds at every value');
      const bits = sample.none();
      let passed = 0;
      for (const cut of cuts) {
        while (passed < cut) include(bits, examples[order[passed++]]);
        meter.tested++;
        emit({ mode, args: [variable, ~symbols[order[cut - 1]]] }, bits);
      }
    }
  }
}

/** The numbers of leading groups after which the value changes, and the two values are not of one class alone. */
function boundaries(order: readonly number[], extremes: Float64Array, positives: number): number[] {
  const runs: { end: number; classes: number }[] = [];
  for (const [i, group] of order.entries()) {
    if (i === 0 || extremes[group] !== extremes[order[i - 1]]) runs.push({ end: 0, classes: 0 });
    const run = runs.at(-1)!;
    run.end = i + 1;
    run.classes |= group < positives ? 1 : 2;
  }
  return runs
    .filter(({ classes }, i) => i + 1 < runs.length && (classes | runs[i + 1].classes) === 3)
    .map(({ end }) => end);
}
