// Two equations that each read the other's result, as those of coupled bodies do, are short where their solution is long.
import { isNest, nest, scaled, term, variablesIn, type Formula } from '../formula.js';
import { shortest } from './rewrite.js';
import { simplified } from './simplify.js';

/** The formula for `input`. */
export interface Coupled {
  readonly input: number;
  readonly formula: Formula;
}

/** The first without either unknown, if each is linear in the other. */
export function eliminated(first: Coupled, second: Coupled): Formula | undefined {
  const [own, other] = [linearIn(first.formula, second.input), linearIn(second.formula, first.input)];
  if (!own?.slope.length || !other?.slope.length) return undefined;
  const above = [...own.rest, ...product(own.slope, other.rest)];
  const below = [term(1), ...scaled(product(own.slope, other.slope), -1)];
  return shortest(simplified([term(1, nest(above), nest(below, undefined, -1))]));
}

/** As `rest + slope * input`. */
function linearIn(formula: Formula, input: number): { rest: Formula; slope: Formula } | undefined {
  let [rest, slope]: Formula[] = [[], []];
  for (const { coefficient, factors } of formula) {
    const [holder, second] = factors.filter((each) => variablesIn([term(1, each)]).some((own) => own.input === input));
    const others = [term(coefficient, ...factors.filter((each) => each !== holder))];
    if (second || (holder && (holder.power !== 1 || (isNest(holder) && holder.apply)))) return undefined;
    const [constant, linear] = [
      { rest: [term(1)], slope: [] },
      { rest: [], slope: [term(1)] },
    ];
    const parts = !holder ? constant : isNest(holder) ? linearIn(holder.inner, input) : linear;
    if (!parts) return undefined;
    [rest, slope] = [
      [...rest, ...product(others, parts.rest)],
      [...slope, ...product(others, parts.slope)],
    ];
  }
  return { rest, slope };
}

function product(a: Formula, b: Formula): Formula {
  return a.flatMap((x) => b.map((y) => term(x.coefficient * y.coefficient, ...x.factors, ...y.factors)));
}
