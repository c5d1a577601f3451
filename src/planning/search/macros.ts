// A macro is a few actions that are taken as one step, so that the states between them need no rating (as in Macro-FF).
import { memo } from '../../logic/collections.js';
import { Symbols } from '../../logic/symbols.js';
import { argsOf, indicatorOf, isVariable, type Literal } from '../../logic/term.js';
import type { Macro } from '../situation.js';
import { PackedSpace, type Packed } from './packed.js';
import type { Node } from './space.js';

export function macroOf(actions: readonly Literal[], symbols: Symbols): Macro {
  return actions.map((action) => ({
    predicate: indicatorOf(action),
    args: argsOf(action).map((arg) => (isVariable(arg) ? arg.name : symbols.intern(arg))),
  }));
}

export interface Step {
  readonly parent: Node<Packed, number>;
  readonly action: number;
}

/** The last step of the first way to take the macro by actions of the relaxed plan, through states that are allowed. */
export function endOf(
  [first, ...rest]: Macro,
  parent: Node<Packed, number>,
  setting: { space: PackedSpace; helpful: ReadonlySet<number>; isAllowed: (state: Packed) => boolean },
  bound: ReadonlyMap<string, number> = new Map(),
): Step | undefined {
  const { space, helpful, isAllowed } = setting;
  for (const action of space.actions(parent.state)) {
    const { predicate, row } = space.task.actions[action];
    if (!helpful.has(action) || predicate !== first.predicate) continue;
    const values = new Map(bound);
    if (!first.args.every((arg, i) => (typeof arg === 'number' ? arg : memo(values, arg, () => row[i])) === row[i]))
      continue;
    if (rest.length === 0) return { parent, action };
    const state = space.next(parent.state, action);
    const end = isAllowed(state) && endOf(rest, { state, parent, action }, setting, values);
    if (end) return end;
  }
  return undefined;
}
