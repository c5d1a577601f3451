// The nouns of the law learner. A reference names entities from where an action stands ("what is held", "the cell
// north of the taxi"). A probe is a literal over references, and what it leaves open gives further references.
import type { Bits } from '../../logic/bit-set.js';
import { literalBits, NEGATION_BITS } from '../../logic/bits.js';
import { sumBy } from '../../logic/sums.js';
import type { Literal, Term } from '../../logic/term.js';
import type { Row } from '../../planning/facts.js';
import type { State } from '../../planning/state.js';
import type { Sort } from './signature.js';

/** A state, and the entities from which references start: an action's arguments, and perhaps one more. */
export interface Case {
  readonly state: State;
  readonly roots: Row;
}

export type Way =
  | { readonly kind: 'root'; readonly index: number }
  | { readonly kind: 'constant'; readonly symbol: number }
  /** A value that chance gives. No law that leaves the learner has one. */
  | { readonly kind: 'drawn' }
  /** What the probe has at a position or, with `failing`, what its reference there names that it has not. */
  | { readonly kind: 'probe'; readonly probe: Probe; readonly position: number; readonly failing?: boolean }
  /** The value of an expression. */
  | { readonly kind: 'computed'; readonly id: string; readonly bits: number; readonly write: (to: Scribe) => Term };

export interface Reference {
  readonly way: Way;
  readonly sort: Sort;
  /** What it names in each case, in order of symbol. */
  readonly values: readonly Row[];
  /** Whether it never names more than one thing, so that all its uses in a clause can share a variable. */
  readonly single: boolean;
  /** The probes that a clause needs in order to name it. */
  readonly needs: readonly Probe[];
  /** References are followed in this order: near ones first, and those that name what changes. */
  readonly rank: number;
}

export interface Probe {
  /** `name/arity`, `EQUALITY` or `MEMBERSHIP`. */
  readonly predicate: string;
  /** Absent where any value will do. */
  readonly args: readonly (Reference | undefined)[];
  /** Its own literal. */
  readonly bits: number;
  /** Those of its arguments, then itself. */
  readonly needs: readonly Probe[];
  /** Whether no case has two facts that match. */
  readonly single: boolean;
  /** Adds its goals to a body, if it is no plain call. */
  readonly write?: (to: Scribe) => void;
}

/** A body that is being written. */
export interface Scribe {
  readonly goals: Literal[];
  fresh(): Term;
  termOf(reference: Reference): Term;
  /** Adds the goal that counts the probe's matches. */
  countOf(probe: Probe): Term;
  ask(tests: readonly Test[]): void;
  /** Adds the goals that say these tests of something that the reference names. They are of the table over it. */
  askOfSome(range: Reference, tests: readonly Test[]): void;
}

/** Something that a body can ask. */
export interface Test {
  readonly probe: Probe;
  /** Asks instead whether the probe fails for something that the reference at this position names. */
  readonly failingAt?: number;
  readonly negated: boolean;
  readonly holds: Bits;
  /** Of a threshold, the cases that noise may have put on the wrong side. */
  readonly close?: Bits;
}

export const EQUALITY = '==/2';
/** That a root is among the things that a reference names. Denied, it says "if it is this, it must be that". */
export const MEMBERSHIP = '$in/2';

export function needsOf(references: readonly (Pick<Reference, 'needs'> | undefined)[]): Probe[] {
  const needs: Probe[] = [];
  for (const reference of references) {
    for (const probe of reference?.needs ?? []) if (!needs.includes(probe)) needs.push(probe);
  }
  return needs;
}

export function restsOnRoot({ way, needs }: Reference, index: number): boolean {
  const isRoot = (each?: Way): boolean => each?.kind === 'root' && each.index === index;
  return isRoot(way) || needs.some(({ args }) => args.some((arg) => isRoot(arg?.way)));
}

export function bitsOf(probes: readonly Probe[]): number {
  return sumBy(probes, ({ bits }) => bits);
}

export function probeOf(
  predicate: string,
  args: readonly (Reference | undefined)[],
  single: boolean,
  premium = 0,
): Probe {
  const needs = needsOf(args);
  const constants = args.filter((arg) => arg?.way.kind === 'constant').length;
  const computing = sumBy(args, (arg) => (arg?.way.kind === 'computed' ? arg.way.bits : 0));
  const bits = literalBits(args.length - constants, constants) + computing + premium;
  const probe = { predicate, args, bits, needs, single };
  needs.push(probe);
  return probe;
}

/** What a probe needs under a negation, where stating it pays for no other use. */
export function denied(probe: Probe): Probe[] {
  return [...probe.needs.slice(0, -1), { ...probe, bits: probe.bits + NEGATION_BITS }];
}
