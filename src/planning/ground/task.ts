// A planning problem without variables. Propositions are numbered, and a condition is twice a proposition's number,
// plus 1 if it must be false.
import type { Payoff } from '../model.js';
import type { Atom } from '../state.js';

export type Condition = number;

export const affirmed = (proposition: number): Condition => proposition * 2;
export const opposite = (condition: Condition): Condition => condition ^ 1;
export const subjectOf = (condition: Condition): number => condition >> 1;
export const isDenial = (condition: Condition): boolean => (condition & 1) === 1;

/** One solution of a law's body. All effects of an action whose conditions hold apply at once. */
export interface Effect {
  readonly action: number;
  readonly when: readonly Condition[];
  readonly adds: readonly number[];
  readonly deletes: readonly number[];
}

/** A derived proposition is true exactly where one of its axioms says so. */
export interface Axiom {
  readonly head: number;
  readonly when: readonly Condition[];
}

export interface Task {
  /** The number of propositions. */
  readonly size: number;
  readonly start: readonly number[];
  readonly goal: readonly Condition[];
  readonly actions: readonly Atom[];
  readonly effects: readonly Effect[];
  readonly axioms: readonly Axiom[];
  /** In order of precedence. A mark is true just after a step that meets its payoff's body. */
  readonly marks: readonly { readonly proposition: number; readonly payoff: Payoff }[];
}

/** The task without the propositions that no goal or payoff depends on, so that states which differ in them are one. */
export function relevantPart(task: Task): Task {
  const causes = Array.from({ length: task.size }, (): (readonly Condition[])[] => []);
  for (const { head, when } of task.axioms) causes[head].push(when);
  for (const { when, adds, deletes } of task.effects) for (const each of [...adds, ...deletes]) causes[each].push(when);
  const relevant = new Set([...task.goal.map(subjectOf), ...task.marks.map(({ proposition }) => proposition)]);
  for (const each of relevant) for (const when of causes[each]) for (const part of when) relevant.add(subjectOf(part));

  const numbers = new Int32Array(task.size).fill(-1);
  [...relevant].sort((a, b) => a - b).forEach((each, i) => (numbers[each] = i));
  const kept = (all: readonly number[]): number[] => all.map((each) => numbers[each]).filter((each) => each >= 0);
  const renumbered = (when: readonly Condition[]): Condition[] =>
    when.map((part) => affirmed(numbers[subjectOf(part)]) + (part & 1));
  return {
    size: relevant.size,
    start: kept(task.start),
    goal: renumbered(task.goal),
    actions: task.actions,
    effects: task.effects
      .map(({ action, when, adds, deletes }) => ({
        action,
        when: renumbered(when),
        adds: kept(adds),
        deletes: kept(deletes),
      }))
      .filter(({ adds, deletes }) => adds.length + deletes.length > 0),
    axioms: task.axioms
      .filter(({ head }) => relevant.has(head))
      .map(({ head, when }) => ({ head: numbers[head], when: renumbered(when) })),
    marks: task.marks.map(({ proposition, payoff }) => ({ proposition: numbers[proposition], payoff })),
  };
}

/** The items, listed under each of their keys. */
export function indexed<T>(size: number, items: Iterable<T>, keysOf: (item: T) => readonly number[]): T[][] {
  const index = Array.from({ length: size }, (): T[] => []);
  for (const item of items) for (const key of keysOf(item)) index[key].push(item);
  return index;
}
