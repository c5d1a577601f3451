import type { Atom, State } from './state.js';

/** Where an agent stands: all that a search needs besides a model. */
export interface Situation {
  readonly state: State;
  /** Facts to make true. Empty where the world gives only rewards, or nothing. */
  readonly goal: readonly Atom[];
  /** For each action by `name/arity`, the symbols that each argument may take. A number's range gives a few stops. */
  readonly choices: ReadonlyMap<string, readonly (readonly number[])[]>;
  /** The only actions possible in `state`, if the world lists them. */
  readonly offered?: readonly Atom[];
  /** For a goal that need not be met to the last digit: how many things a state lacks of it. */
  readonly lacking?: (state: State) => number;
  /** Skills that may shorten a search. */
  readonly macros?: readonly Macro[];
  /** With one, chances go as it has them, and not in their likeliest way. */
  readonly future?: Future;
}

/** One way in which all chances may go. */
export interface Future {
  readonly seed: number;
  /** A reading that no law foresees will be as in one of these states. */
  readonly past: readonly State[];
}

/** A few actions that are taken as one step. Each has its `name/arity`, and for each argument a symbol or the name of a variable. */
export type Macro = readonly { readonly predicate: string; readonly args: readonly (number | string)[] }[];
