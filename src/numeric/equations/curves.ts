// Formulas around a curve, such as a step or a decay. Until its constants are fitted, the right curve does worse than
// a few wrong ones together, so sparse regression passes it by.
import type { Budget } from '../../logic/budget.js';
import { grouped } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { isNest, nest, scaled, term, type Factor, type Formula, type Term } from '../formula.js';
import { regress } from '../least-squares.js';
import { deviation } from '../statistics.js';
import { productOf } from '../vectors.js';
import { curvesOf, type Dictionary } from './dictionary.js';
import { loose } from './length.js';
import type { Sample } from './sample.js';
import { shapeOf } from './simplify.js';
import { SubsetSearch } from './subsets.js';

const MOST_INPUTS = 5;
/** With so few inputs, two curves of one shape are tried as well, as for two decays or two peaks. */
const MOST_PAIRED = 2;
const WIDTH = 4;

/** Of an argument with mean 0 and deviation 1. */
const SHAPES: readonly ((argument: Formula) => Factor)[] = [
  (argument) => nest(scaled(argument, 0.5), 'exp'),
  (argument) => nest(scaled(argument, -0.5), 'exp'),
  (argument) => nest([term(1), term(1, nest(argument, 'exp'))], undefined, -1),
  (argument) => nest([term(1), ...scaled(argument, 0.1)], 'log'),
  (argument) => nest([term(1), ...scaled(argument, -0.1)], 'log'),
  (argument) => nest(scaled(argument, 0.7), 'sin'),
];

export function curves({ terms }: Dictionary, sample: Sample, budget: Budget): Formula[] {
  const inputs = terms.filter(
    ({ factors: [only, ...rest] }) => only && rest.length === 0 && !isNest(only) && only.power === 1,
  );
  if (inputs.length > MOST_INPUTS) return [];
  const { weights, weighted: target } = sample;
  const line = [weights, ...inputs.map(({ values }) => productOf(values, weights))];
  const all = inputs.flatMap((input) => (input.factors.some((each) => 'label' in each) ? [] : curvesOf(input, sample)));
  const families = [...grouped(all, ({ factors }) => shapeOf([term(1, ...factors)])).values()];
  const bestOfEachShape = (given: readonly Float64Array[], size: number): Formula[] =>
    families.flatMap((entries) => {
      const levels = new SubsetSearch({ entries, weights, target, given }, sample, budget).search(WIDTH, size);
      return (levels[size - 1] ?? [])
        .slice(0, 1)
        .map(({ chosen }) => chosen.map((j) => term(1, ...entries[j].factors)));
    });

  // A function of a weighted sum rises or falls in about the direction of the best plane.
  const plane = regress(line, target);
  const slopes = inputs.map(({ factors }, i) => term(plane.coefficient(i + 1), ...factors));
  const values = sample.valuesOf(slopes);
  const argument = scaled([...slopes, term(-mean(values))], loose(1 / deviation(values)));
  const singles = bestOfEachShape(line, 1);
  return [
    ...singles.map((curve) => [...curve, ...slopes]),
    ...(inputs.length <= MOST_PAIRED ? bestOfEachShape([weights], 2) : []),
    ...(inputs.length <= MOST_PAIRED ? singles.flatMap(([curve]) => fading(curve, sample)) : []),
    ...SHAPES.map((shape) => [term(1, shape(argument))]),
  ].map((formula) => [term(1), ...formula]);
}

/** A wave with a phase, and with a height that may change. Several steady waves together pass for one that fades. */
function fading({ factors: [wave] }: Term, sample: Sample): Formula[] {
  if (!isNest(wave) || (wave.apply !== 'sin' && wave.apply !== 'cos')) return [];
  const decay = scaled(wave.inner, loose(-0.1 / deviation(sample.valuesOf(wave.inner))));
  return [[term(1, nest([...wave.inner, term(0.1)], wave.apply), nest(decay, 'exp'))]];
}
