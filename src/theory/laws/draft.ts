// A law in the making, by the cases in which it is right and wrong.
import { type Bits, membersOf } from '../../logic/bit-set.js';
import { sumBy } from '../../logic/sums.js';
import type { Prices } from '../priors.js';
import type { Change } from './changes.js';
import { type Condition, countOf } from './conditions.js';
import type { Effect } from './effect.js';
import { oneOfBits } from './one-of.js';
import { failureBits } from './prices.js';
import { bitsOf, needsOf } from './reference.js';
import { Scope } from './scope.js';

export interface Draft {
  readonly scope: Scope;
  readonly effects: readonly Effect[];
  /** The deletions whose facts the body asks for: what an action has always used up, it is taken to need. */
  readonly usedUp: readonly Effect[];
  /** An addition whose fact the body denies. */
  readonly lacking?: Effect;
  readonly condition: Condition;
  /** Whether it takes effect for just one of the things that meet its condition. */
  readonly isOneOf?: boolean;
  /** A law whose whole body it has too. */
  readonly within?: Draft;
  /** The law with a drawn value, of which it is one way. */
  readonly source?: Draft;
  /** The cases in which it applies and makes a change, and those in which it is wrong. */
  readonly right: Bits;
  readonly wrong: Bits;
  readonly bits: number;
}

export function doubtIn({ scope, right, wrong, isOneOf }: Draft, prices: Prices): number {
  return isOneOf ? prices.chance + oneOfBits(scope, right, wrong) : failureBits(countOf(right), countOf(wrong), prices);
}

export function effectBits(effects: readonly Effect[]): number {
  return sumBy(effects, ({ bits, needs }) => bits - bitsOf(needs)) + bitsOf(needsOf(effects));
}

export function madeIn(effects: readonly Effect[], cases: Bits): Change[] {
  const changes = new Set<Change>();
  for (const i of membersOf(cases)) for (const { made } of effects) for (const change of made[i]) changes.add(change);
  return [...changes];
}

export function changesMadeBy({ effects, right }: Draft): Change[] {
  return madeIn(effects, right);
}
