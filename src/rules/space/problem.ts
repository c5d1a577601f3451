import { fullMask } from '../../logic/mask.js';
import type { Relation } from '../../logic/relation.js';
import { sumBy } from '../../logic/sums.js';
import type { Meter } from './meter.js';
import { runnableOrder } from './order.js';
import { variablesIn, type Atom, type Mode, type Predicate, type Rule } from './rule.js';
import type { Values } from './values.js';
import type { Vocabulary } from './vocabulary.js';

/** A task with nothing left out, in symbols. */
export interface Problem {
  readonly vocabulary: Vocabulary;
  readonly meter: Meter;
  readonly targets: readonly Target[];
  /** Of the background. Those of targets come with each target. */
  readonly modes: readonly Mode[];
  /** Where the modes come from. */
  readonly language: 'declared' | 'inferred';
  readonly limits: Limits;
  /** Whether aggregates and formulas may join the modes. */
  readonly arithmetic: boolean;
  /** Whether an error costs as much as a literal. If not, errors come before any size. */
  readonly noisy: boolean;
  /** Whether the negatives are made up, since the task has none. */
  readonly unlabelled: boolean;
  /** Whether the answer is to be proved smallest, so that no guess may rule a program out. */
  readonly exhaustive: boolean;
  /** What the bias allows and some search has passed over, each as a phrase. While it is empty, an end is a proof. */
  readonly unsearched: Set<string>;
  readonly values: Values;
}

/** Masks are over the head's arguments. One in neither `inputs` nor `outputs` has no known direction. */
export interface Target {
  readonly predicate: Predicate;
  readonly types: readonly string[];
  readonly inputs: number;
  readonly outputs: number;
  /** The arguments that every body must mention. */
  readonly required: number;
  readonly measures: number;
  /** In a shuffled order, so that the first few are a fair sample. */
  readonly positives: Relation;
  readonly negatives: Relation;
  /** Where labels are trusted: positives that are also negatives. They are left out of `positives`. */
  readonly contradictions: readonly (readonly number[])[];
  /** Set when there are no negatives, and the outputs are taken to be a function of the other arguments. */
  readonly functional: boolean;
  /** How many atoms each negative stands for, where they are drawn from a closed world. */
  readonly standsFor: number;
  /** Set on a helper whose last argument accumulates. Its recursive call comes last, and gives the outputs. */
  readonly isTailRecursive?: boolean;
  /** What the background already says of it, as a rule that is never printed. */
  readonly prior?: Rule;
}

/** As far as the learner raises `partVariables` by itself. */
export const MOST_PART_VARIABLES = 12;

export interface Limits {
  /** Of a clause. */
  readonly variables: number;
  /** Of a connected part of a body, with the head's. The search raises it, up to `variables`, when it runs dry. */
  readonly partVariables: number;
  readonly body: number;
  readonly clauses: number;
  readonly recursion: boolean;
  readonly invention: boolean;
  readonly negation: boolean;
  readonly thresholds: boolean;
  readonly singletons: boolean;
  readonly singleTypes: ReadonlySet<string>;
  readonly clauseNoise: number;
  readonly minPositives: number;
}

export function targetFor({ head }: Rule, { targets }: Problem): Target {
  return targets.find(({ predicate }) => predicate === head)!;
}

export function modesFor({ predicate }: Target, modes: readonly Mode[]): Mode[] {
  return modes.filter(({ targets }) => !targets || targets.includes(predicate));
}

/** The head's arguments that the body accounts for: an output by binding it, any other by mentioning it. */
export function settledBy(body: readonly Atom[], target: Target): number {
  let settled = 0;
  for (const atom of body) {
    settled |= variablesIn(atom) & ~target.outputs;
    if (!atom.mode.negated) settled |= variablesIn(atom, ~atom.mode.inputs);
  }
  return settled & fullMask(target.predicate.arity);
}

/** The clause with its body in a runnable order, if it keeps to the target's directions. */
export function ruleFor(target: Target, body: readonly Atom[]): Rule | undefined {
  if (target.required & ~settledBy(body, target)) return undefined;
  const ordered = runnableOrder(body, target.inputs, fullMask(target.predicate.arity) & ~target.outputs);
  return ordered && { head: target.predicate, body: ordered };
}

/** Whether a variable that is not the head's occurs only once. */
export function hasSingleton(body: readonly Atom[], arity: number): boolean {
  const all = body.flatMap(({ args }) => args);
  return all.some((arg) => arg >= arity && all.indexOf(arg) === all.lastIndexOf(arg));
}

export function factCount({ modes }: Problem): number {
  return sumBy(new Set(modes.map(({ predicate }) => predicate.facts)), (facts) => facts?.size ?? 0);
}
