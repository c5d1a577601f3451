// A macro is a few actions that are taken as one step, so that the states between them need no rating (as in Macro-FF).
import { memo } from '../../logic/collections.js';
import { Symbols } from '../../logic/symbols.js';
import { argsOf, indicatorOf, isVariable, type Literal } from '../../logic/term.js';
import { PackedSpace, type Packed } from './packed.js';
import type { Node } from './space.js';

/** For each action, its `name/arity`, and for each argument a symbol or the name of a variable. */
export type Macro = readonly { readonly predicate: string; readonly args: readonly (number | string)[] }[];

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

/** The last step of each way to take the macro by actions of the relaxed plan, through states that are `allowed`. */
export function endsOf(
  [first, ...rest]: Macro,
  parent: Node<Packed, number>,
  setting: { space: PackedSpace; helpful: ReadonlySet<number>; isAllowed: (state: Packed) => boolean },
  bound: ReadonlyMap<string, number> = new Map(),
): Step[] {
  const { space, helpful, isAllowed } = setting;
  return space.actions(parent.state).flatMap((action): Step[] => {
    const { predicate, row } = space.task.actions[action];
    if (!helpful.has(action) || predicate !== first.predicate) return [];
    const values = new Map(bound);
    const fits = first.args.every(
      (arg, i) => (typeof arg === 'number' ? arg : memo(values, arg, () => row[i])) === row[i],
    );
    if (!fits || rest.length === 0) return fits ? [{ parent, action }] : [];
    const state = space.next(parent.state, action);
    return isAllowed(state) ? endsOf(rest, { state, parent, action }, setting, values) : [];
  });
}
