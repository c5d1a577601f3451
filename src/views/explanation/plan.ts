import type { Action } from '../../agent/world.js';
import { significant } from '../../numeric/statistics.js';
import { REWARD_DIGITS } from '../../planning/simulator.js';
import { cutShort, tupleText } from '../tuples.js';
import { aligned, listed } from '../words.js';

const SHOWN = 4;

export type Planned = { readonly notes: readonly string[] } & (
  | {
      /** Empty if the goal holds already. */
      readonly plan: readonly Action[];
      /** What each action is there for. */
      readonly purposes: readonly string[];
      /** That every step goes as planned. */
      readonly probability: number;
    }
  | { readonly plan: null; readonly reason: string }
);

interface Purpose {
  readonly changes: readonly string[];
  /** The steps that rely on it, counted from 1. */
  readonly serves: readonly number[];
  readonly isForGoal: boolean;
  readonly reward?: number;
}

export function purposeText({ changes, serves, isForGoal, reward }: Purpose): string {
  const ends = [
    ...(serves.length > 0
      ? [`${serves.length > 1 ? 'steps' : 'step'} ${listed(cutShort(serves, SHOWN, String))}`]
      : []),
    ...(isForGoal ? ['the goal'] : []),
    ...(reward === undefined ? [] : [`a reward of ${significant(reward, REWARD_DIGITS)}`]),
  ];
  const purpose = ends.length > 0 ? `for ${ends.join(serves.length > 1 ? ', and for ' : ' and ')}` : '';
  if (changes.length === 0 && (isForGoal || reward !== undefined)) return purpose;
  const means =
    changes.length > 0
      ? `so that ${listed(cutShort(changes, SHOWN, String))}`
      : serves.length > 0
        ? 'to advance a timer or a count'
        : 'to let time pass';
  return purpose ? `${means}, ${purpose}` : means;
}

export function planText(planned: Planned): string {
  if (!planned.plan) return planned.reason;
  const rows = planned.plan.map((action, i) => [`${i + 1}.`, tupleText(action), planned.purposes[i]]);
  return rows.length > 0 ? aligned(rows).join('\n') : 'The goal holds already.';
}
