// A theory is priced as theory.pl states it: a clause for each effect.
import { goalBits, goalsBits, literalBits } from '../../logic/bits.js';
import type { Clause } from '../../logic/term.js';
import type { Law, Payoff } from '../../planning/model.js';

export function lawBits({ action, body, adds, deletes }: Law): number {
  return (adds.length + deletes.length) * (goalBits(action) + goalsBits(body)) + goalsBits([...adds, ...deletes]);
}

export function payoffBits({ action, body }: Payoff): number {
  return literalBits(1, 1) + goalsBits(action ? [action, ...body] : body);
}

export function clauseBits({ head, body }: Clause): number {
  return goalsBits([head, ...body]);
}
