// A theory is priced as theory.pl states it: a clause for each effect.
import { goalsBits, literalBits } from '../../logic/bits.js';
import { callsIn } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { argumentsIf, type Clause, indicatorOf, isVariable, type Literal, variablesOf } from '../../logic/term.js';
import { NEXT } from '../../planning/context.js';
import type { Law, Payoff } from '../../planning/model.js';
import { NEXT_BITS } from '../priors.js';

export function lawBits({ action, body, adds, deletes }: Law): number {
  const later = NEXT_BITS * body.flatMap(callsIn).filter((call) => call.startsWith(NEXT)).length;
  return sumBy([...adds, ...deletes], (fact) => later + goalsBits([action, fact, ...bodyFor(fact, body)]));
}

/** Without the arithmetic that only a law's other effects need. */
export function bodyFor(fact: Literal, body: readonly Literal[]): readonly Literal[] {
  if (!body.some((goal) => indicatorOf(goal) === 'is/2')) return body;
  return body.reduceRight<Literal[]>((later, goal, i) => {
    const [value] = argumentsIf(goal, 'is', 2) ?? [];
    const isIdle = value && isVariable(value) && !variablesOf([fact, ...later, ...body.slice(0, i)]).has(value.name);
    return isIdle ? later : [goal, ...later];
  }, []);
}

export function payoffBits({ action, body }: Pick<Payoff, 'action' | 'body'>): number {
  return literalBits(1, 1) + goalsBits(action ? [action, ...body] : body);
}

export function clauseBits({ head, body }: Clause): number {
  return goalsBits([head, ...body]);
}
