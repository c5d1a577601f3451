// A number costs bits by how far off it is. So a good approximation pays, and loses to the law.
import { isBeyondRounding } from '../quantities/noise.js';
import { countOf } from './conditions.js';
import type { Draft } from './draft.js';
import type { Closeness, Fit } from './inquiry.js';
import { scatterBits } from './prices.js';

export function closenessOf(drafts: readonly Draft[]): Required<Pick<Fit, 'closeness' | 'scatterBits'>> {
  const all: [string, Closeness][] = [];
  let bits = 0;
  for (const { scope, effects, right } of drafts) {
    for (const { predicate, assignment } of effects) {
      const solved = scope.numbers?.solved.find(({ formula }) => formula === assignment?.formula);
      if (!solved) continue;
      const { tolerances, gauged } = assignment!.watch;
      if (solved.isRight && tolerances.every((each, i) => each <= gauged[i])) continue;
      all.push([predicate, { tolerances, isRight: solved.isRight }]);
      if (isBeyondRounding(tolerances, gauged)) bits += countOf(right) * scatterBits(solved.roughness);
    }
  }
  return { closeness: widest(all), scatterBits: bits };
}

/** For each predicate, what holds of all its equations. */
export function widest(all: Iterable<readonly [string, Closeness]>): Map<string, Closeness> {
  const joined = new Map<string, Closeness>();
  for (const [predicate, own] of all) {
    const { tolerances, isRight } = joined.get(predicate) ?? own;
    joined.set(predicate, {
      tolerances: tolerances.map((each, i) => Math.max(each, own.tolerances[i])),
      isRight: isRight && own.isRight,
    });
  }
  return joined;
}
