// Changes of variables that are drawn by chance, from the products that good formulas hold.
import { indices, pairsOf } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import { varies } from '../data.js';
import { isNest, nest, term, variablesIn, variablesOf, type Factor, type Formula, type Term } from '../formula.js';
import { MOST_LABELS } from './dictionary.js';
import type { Sample } from './sample.js';
import { simplified } from './simplify.js';
import { sumsIn } from './sites.js';
import type { View } from './view.js';

const MOST_CHANGES = 3;
/** How often it starts from a hint, the target is divided, and a new variable is a product that the formula holds. */
const CHANCES = { hint: 0.5, divisor: 0.7, borrowed: 0.6 };

/** Each new variable takes the place of one that it is made of, so the view seldom loses what the inputs say. */
export function randomView(leaders: readonly Formula[], sample: Sample, hints: readonly View[], random: Random): View {
  const { inputs } = sample.data;
  const hint = hints.length > 0 && random.chance(CHANCES.hint) ? random.pick(hints) : undefined;
  const variables = variablesOf(inputs, MOST_LABELS).filter(({ input }) => varies(inputs[input].values));
  let groups = hint?.groups ?? variables.map((each): Formula => [term(1, { ...each, power: 1 })]);
  const formula = random.pick(leaders);
  const products = productsIn(formula);
  for (let left = 1 + random.int(MOST_CHANGES); left > 0 && groups.length > 1; left--) {
    const borrowed = products.length > 0 && random.chance(CHANCES.borrowed) ? random.pick(products) : [];
    const holders = indices(groups.length).filter((i) => {
      const [only, ...rest] = variablesIn(groups[i]);
      return rest.length === 0 && variablesIn(borrowed).some(({ input }) => input === only?.input);
    });
    const [a, b] = random.shuffled(indices(groups.length));
    groups =
      holders.length > 0
        ? groups.with(random.pick(holders), borrowed)
        : groups.with(a, joined(groups[a], groups[b], random));
  }
  const divisor = hint?.divisor ?? (random.chance(CHANCES.divisor) ? powersIn(random.pick(formula)) : []);
  return { groups, divisor };
}

function joined(a: Formula, b: Formula, random: Random): Formula {
  const options = [
    ...[1, -1, -1].map((power) => [term(1, nest(a), nest(b, undefined, power))]),
    ...[1, -1].map((sign) => [...a, term(sign, nest(b))]),
  ];
  return simplified(random.pick(options));
}

/** Products of several inputs: those within brackets and functions, and the ratios of terms that are added. */
function productsIn(formula: Formula): Formula[] {
  const sums = sumsIn(formula).map(({ part }) => part.map(powersIn));
  const ratios = sums.flatMap(pairsOf).map(([a, b]) => [...a, ...b.map((each) => ({ ...each, power: -each.power }))]);
  return [...sums.slice(1).flat(), ...ratios]
    .map((factors) => simplified([term(1, ...factors)]))
    .filter(([{ factors }]) => factors.length > 1);
}

function powersIn({ factors }: Term): Factor[] {
  return factors
    .filter((each) => !isNest(each) && each.label === undefined && Math.round(each.power) !== 0)
    .map((each) => ({ ...each, power: Math.round(each.power) }));
}
