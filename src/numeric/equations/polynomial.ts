// Where no short formula is right, a polynomial gets as close as its terms pay for.
import { Budget } from '../../logic/budget.js';
import { cheapest } from '../../logic/collections.js';
import { term, type Factor, type Formula } from '../formula.js';
import { productOf, vector } from '../vectors.js';
import { byBits, type Entry } from './dictionary.js';
import { factorBits } from './length.js';
import type { Sample } from './sample.js';
import { simplified } from './simplify.js';
import { SubsetSearch } from './subsets.js';

const MOST = { degree: 4, entries: 1500, terms: 20 };
const WIDTH = 4;

export function polynomialFor(sample: Sample, inputs: readonly number[]): Formula {
  const { weights, weighted: target, data } = sample;
  // Each product takes its inputs in order, so that it is made once.
  let products = [{ from: 0, factors: [] as Factor[], values: vector(sample.count).fill(1) }];
  const entries: Entry[] = [];
  for (let degree = 0; degree <= MOST.degree && entries.length + products.length <= MOST.entries; degree++) {
    for (const { factors: plain, values } of products) {
      const [{ factors }] = simplified([term(1, ...plain)]);
      entries.push({ factors, values, bits: factors.reduce((bits, each) => bits + factorBits(each), 0) });
    }
    products = products.flatMap(({ from, factors, values }) =>
      inputs.slice(from).map((input, i) => ({
        from: from + i,
        factors: [...factors, { input, power: 1 }],
        values: productOf(values, data.inputs[input].values),
      })),
    );
  }
  const sorted = byBits(entries);
  const search = new SubsetSearch({ entries: sorted, weights, target, given: [] }, sample, new Budget());
  const [{ chosen }] = cheapest(search.search(WIDTH, MOST.terms), ([best]) => best.bits) ?? [{ chosen: [] }];
  return search.coefficientsOf(chosen).map((coefficient, i) => term(coefficient, ...sorted[chosen[i]].factors));
}
