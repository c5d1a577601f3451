// Qualitative laws, for the numbers that no exact law explains. All of it is plain data.
import { indicatorOf, isCompound, isList, isVariable, variable, type Literal, type Term } from '../../logic/term.js';
import type { Quantified } from '../../numeric/qualitative/q2.js';
import type { Tree } from '../../numeric/trees/tree.js';
import type { Sort } from '../laws/signature.js';

export const VALUE = variable('Value');

/** The variable for an action's argument or, in a trend of no action, for the entity that it is about. */
export function argument(position: number): Term {
  return variable(`A${position}`);
}

/** One number of a moment: a fact or an action in which `VALUE` marks the place. */
export interface Measure {
  /** Equal for equal measures. */
  readonly key: string;
  readonly pattern: Literal;
  /** Of the pattern's arguments. */
  readonly sorts: readonly Sort[];
  readonly isOfAction: boolean;
  /** The attributes that it may be, if it is no number. */
  readonly labels?: readonly Term[];
}

export interface Trend {
  /** As `name/arity`. With it, the trend is of how far that action changes the subject. Without, of the subject itself. */
  readonly action?: string;
  readonly subject: Measure;
  readonly inputs: readonly Measure[];
  readonly tree: Tree<Quantified>;
  readonly steps: number;
  /** The root of the mean square of what it is about, and of its error. */
  readonly size: number;
  readonly error: number;
  /** Whether an exact law says as much. The trend then only completes a plan. */
  readonly isRedundant?: boolean;
}

/** The argument of the pattern that holds the value and, in a vector, the place there. */
export function placeOf({ pattern }: Measure): { column: number; part?: number } {
  const isValue = (term: Term): boolean => isVariable(term) && term.name === VALUE.name;
  const args = isCompound(pattern) ? pattern.args : [];
  const column = args.findIndex((arg) => (isList(arg) ? arg.items.some(isValue) : isValue(arg)));
  return { column, part: isList(args[column]) ? args[column].items.findIndex(isValue) : undefined };
}

export function predicateOf({ pattern }: Measure): string {
  return indicatorOf(pattern);
}
