// The steps of all actions as steps of one, with what was done, and what came of that, as facts.
import { DONE, NAME_DONE, NEXT, withContext } from '../../planning/context.js';
import { PROCESS } from '../../planning/model.js';
import { ANY_STEP } from '../../planning/simulator.js';
import { NEXT_BITS } from '../priors.js';
import type { Inquiry } from './inquiry.js';
import { ANY_SORT, type Sorts } from './signature.js';

/** An action's name may be any attribute's value, as `north` is a direction's. */
export const ACTION_SORT = ANY_SORT;

/** Bodies may ask what the action makes of the `awaited` predicates. */
export function pooled(inquiry: Omit<Inquiry, 'action'>, awaited: readonly string[]): Inquiry {
  const { evidence, signature } = inquiry;
  const prefixed = (prefix: string, sorts: Sorts, keys: Iterable<string>): [string, readonly string[]][] =>
    [...keys].map((key) => [prefix + key, sorts.get(key)!]);
  const done = prefixed(DONE, signature.actions, new Set(evidence.map(({ action }) => action.predicate)));
  const next = prefixed(NEXT, signature.perceived, awaited);
  return {
    ...inquiry,
    action: PROCESS,
    evidence: evidence.map((step) => ({
      ...step,
      action: ANY_STEP,
      before: withContext(step.before, step.action, step.after, awaited, inquiry.language.symbols),
    })),
    signature: {
      ...signature,
      actions: new Map([[PROCESS, []]]),
      derived: new Map([...signature.derived, ...done, ...next, [NAME_DONE, [ACTION_SORT]]]),
      premiums: new Map([...(signature.premiums ?? []), ...next.map(([key]) => [key, NEXT_BITS] as const)]),
    },
  };
}
