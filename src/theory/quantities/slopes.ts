// Thresholds with a slope: that one number is above a multiple of another, or above the sum of two.
import { cheapest, cheapestFew, indices, pairsOf } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { arithmetic, constant, type Expression } from './expression.js';
import { valuesOf, type Feature } from './features.js';
import { roundest } from './quantity.js';
import { bestSplit, Column, type Node } from './splits.js';

/** The numbers that take part: for slopes those that tell most alone, and for sums the cheapest. */
const MOST = { sloped: 4, summed: 6 };
/** Where no number saves this much alone, no slope is sought. */
const LEAST_GAIN = 8;
/** Directions are tried in so many steps, and then as finely between the neighbours of the best. */
const [DIRECTIONS, ROUNDS] = [10, 3];

/** `numbers` has the cheapest first. */
export function slopedFeatures(numbers: readonly Expression[], node: Node, size: number): Feature[] {
  const gainOf = (feature: Feature): number => bestSplit(new Column(valuesOf(feature, size), 0), node, true)?.gain ?? 0;
  const gains = new Map(numbers.map((left) => [left, gainOf({ left })]));
  const telling = cheapestFew(numbers, MOST.sloped, (each) => -gains.get(each)!);
  const slopes = pairsOf(telling)
    .filter(([first]) => gains.get(first)! >= LEAST_GAIN)
    .map(([left, other]) => {
      const featureAt = (slope: number): Feature => ({ left, right: arithmetic('*', constant([slope]), other) });
      const scale = spreadOf(left, node) / spreadOf(other, node);
      return Number.isFinite(scale) ? [featureAt(bestSlope((slope) => gainOf(featureAt(slope)), scale))] : [];
    });
  const summed = numbers.slice(0, MOST.summed);
  const sums = pairsOf(summed).flatMap(([a, b]) =>
    summed.flatMap((right) => {
      const left = arithmetic('+', a, b);
      return right === a || right === b
        ? []
        : [
            { left, right },
            { left, right, absolute: true },
          ];
    }),
  );
  return [...slopes.flat(), ...sums];
}

/** The roundest of the slopes that do best. */
function bestSlope(gainAt: (slope: number) => number, scale: number): number {
  let [low, high, best] = [-Math.PI / 2, Math.PI / 2, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const step = (high - low) / (DIRECTIONS + 1);
    const angles = indices(DIRECTIONS).map((i) => low + (i + 1) * step);
    best = cheapest(angles, (angle) => -gainAt(scale * Math.tan(angle)));
    [low, high] = [best - step, best + step];
  }
  const slope = scale * Math.tan(best);
  const rivals = [0.3, 0.1, 0.03, 0.01, 0.001].map((share) =>
    roundest(slope - share * Math.abs(slope), slope + share * Math.abs(slope)),
  );
  return cheapest(rivals, (each) => -gainAt(each));
}

function spreadOf({ at }: Expression, { hits, misses }: Node): number {
  const values = [...hits, ...misses].map((i) => at(i, 0)).filter(Number.isFinite);
  const centre = mean(values);
  return mean(values.map((value) => Math.abs(value - centre)));
}
