// The occasions on which a comparison of whole numbers only just holds, or only just fails.
import { memo } from '../../../logic/collections.js';
import { argsOf, indicatorOf, literal, variablesOf } from '../../../logic/term.js';
import { COMPARISONS } from '../../../planning/arithmetic.js';
import { Matcher } from '../../../planning/matcher.js';
import type { Law } from '../../../planning/model.js';
import type { Simulator } from '../../../planning/simulator.js';
import { keyOf } from './dials.js';

export interface Brink {
  readonly key: string;
  readonly law: Law;
  /** The law's body, with the two sides of one comparison at a given distance. */
  readonly matcher: Matcher;
}

const BRINKS = new WeakMap<Simulator, Brink[]>();

export function brinksOf(simulator: Simulator): readonly Brink[] {
  return memo(BRINKS, simulator, () => simulator.model.laws.flatMap((law) => brinksIn(law, simulator)));
}

function brinksIn(law: Law, { language }: Simulator): Brink[] {
  return law.body.flatMap((goal, place) =>
    (COMPARISONS.has(indicatorOf(goal)) ? [-1, 0, 1] : []).map((distance) => {
      const body = law.body.with(place, literal('=:=', [literal('-', argsOf(goal)), distance]));
      const matcher = new Matcher(language, body, [...variablesOf([law.action])]);
      return { key: `${keyOf(law)} ${place} ${distance}`, law, matcher };
    }),
  );
}
