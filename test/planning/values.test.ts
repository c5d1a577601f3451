import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Solution, type Option } from '../../src/planning/values.js';

const STATES = 4;
const DISCOUNT = 0.8;

const option = fc.record({
  reward: fc.integer({ min: -5, max: 5 }),
  next: fc.array(fc.record({ probability: fc.constantFrom(0.1, 0.5), state: fc.nat(STATES - 1) }), { maxLength: 2 }),
});
const graphs = fc.array(fc.array(option, { maxLength: 3 }), { minLength: STATES, maxLength: STATES });

/** Follows the distribution over states forwards, which value iteration never does. */
function returnOf(policy: readonly (Option | undefined)[], start: number) {
  let [shares, sum] = [policy.map((_, state) => Number(state === start)), 0];
  for (let time = 0; time < 80; time++) {
    const later = shares.map(() => 0);
    for (const [state, chosen] of policy.entries()) {
      sum += DISCOUNT ** time * shares[state] * (chosen?.reward ?? 0);
      for (const next of chosen?.next ?? []) later[next.state] += shares[state] * next.probability;
    }
    shares = later;
  }
  return sum;
}

test('a value is the return of the best of all policies', () => {
  fc.assert(
    fc.property(graphs, (graph) => {
      const policies = graph.reduce<(Option | undefined)[][]>(
        (parts, options) =>
          parts.flatMap((part) => (options.length > 0 ? options : [undefined]).map((each) => [...part, each])),
        [[]],
      );
      const best = Math.max(...policies.map((policy) => returnOf(policy, 0)));
      expect(new Solution(graph, { discount: DISCOUNT }).values[0]).toBeCloseTo(best, 4);
    }),
    { seed: 1, numRuns: 60 },
  );
});
