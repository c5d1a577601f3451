import { has } from '../../logic/mask.js';
import type { Lookup, Relation } from '../../logic/relation.js';
import { sumBy } from '../../logic/sums.js';
import type { Literal, Term } from '../../logic/term.js';
import type { RuleCalls } from './calls.js';

/** Anything that a body can call. */
export interface Predicate {
  /** Tells predicates apart in hashes. */
  readonly id: number;
  /** Empty for one that the learner made. */
  readonly name: string;
  readonly arity: number;
  readonly kind: 'facts' | 'rules' | 'aggregate' | 'formula' | 'equality' | 'comparison' | 'target' | 'invented';
  /** The rows for calls that bind the columns in the mask. */
  lookup(mask: number): Lookup;
  /** For one that rules define. */
  readonly calls?: RuleCalls;
  render(args: readonly Term[]): Literal;
  readonly facts?: Relation;
  /** For a family of unary tables. */
  readonly members?: readonly Predicate[];
  /** For an invented predicate. */
  readonly definition?: readonly Rule[];
  /** The columns for whose values all its answers are computed at once. */
  readonly tabledBy?: number;
  /** Its definition may call back its callers, so it has no lookup: whoever proves the caller runs it too. */
  readonly isInline?: boolean;
}

/** A type that fits every other. */
export const ANY = '';

/** One way to use a predicate. Masks are over its columns. */
export interface Mode {
  readonly predicate: Predicate;
  readonly types: readonly string[];
  /** Variables that are bound before the call. */
  readonly inputs: number;
  readonly constants: number;
  /** Columns that hold a variable or a constant, as the search likes. */
  readonly optional: number;
  /** Columns of quantities, as opposed to numbers that name things. */
  readonly measures: number;
  readonly negated: boolean;
  /** It equates a head variable with something, and is printed as part of the head. */
  readonly headOnly: boolean;
  readonly allows?: (column: number, symbol: number) => boolean;
  /** The constants to try where no example suggests any. By default those in its facts. */
  readonly values?: readonly number[];
  /** The targets whose clauses may use it. By default all. */
  readonly targets?: readonly Predicate[];
}

export function modeOf(predicate: Predicate, types: readonly string[], rest: Partial<Mode> = {}): Mode {
  const { inputs = 0, constants = 0, optional = 0, measures = 0, negated = false, headOnly = false } = rest;
  return {
    predicate,
    types,
    inputs,
    constants,
    optional,
    measures,
    negated,
    headOnly,
    allows: rest.allows,
    values: rest.values,
    targets: rest.targets,
  };
}

/** The argument `_` of a negated atom. */
export const BLANK = -(2 ** 30);

export interface Atom {
  readonly mode: Mode;
  /** A variable's number, the complement `~symbol` of a constant, or `BLANK`. */
  readonly args: readonly number[];
}

/** The head's arguments are the variables 0, 1, 2... Equalities in the body put constants or repeats there. */
export interface Rule {
  readonly head: Predicate;
  readonly body: readonly Atom[];
}

export const fits = (a: string, b: string): boolean => a === b || a === ANY || b === ANY;

/** The mask of the atom's variables, or of those in some columns. */
export function variablesIn({ args }: Atom, columns = -1): number {
  let mask = 0;
  for (let i = 0; i < args.length; i++) if (args[i] >= 0 && has(columns, i)) mask |= 1 << args[i];
  return mask;
}

export function variablesOf(body: readonly Atom[]): number {
  return body.reduce((mask, atom) => mask | variablesIn(atom), 0);
}

/** The variables that must be bound before the atom runs. */
export function inputsOf(atom: Atom): number {
  return variablesIn(atom, atom.mode.negated ? -1 : atom.mode.inputs);
}

/** One more than the highest variable. */
export function widthOf(body: readonly Atom[], arity: number): number {
  let width = arity;
  for (const { args } of body) for (const arg of args) if (arg >= width) width = arg + 1;
  return width;
}

/** The type of each variable: that of the first typed column that holds it. */
export function typesOf(body: readonly Atom[], headTypes: readonly string[]): string[] {
  const types = [...headTypes];
  for (const { mode, args } of body) {
    for (let i = 0; i < args.length; i++) if (args[i] >= 0) types[args[i]] ||= mode.types[i];
  }
  return types;
}

export function renamed(atom: Atom, rename: (variable: number) => number): Atom {
  return { mode: atom.mode, args: atom.args.map((arg) => (arg < 0 ? arg : rename(arg))) };
}

/** The atoms, with the variables that are not the head's numbered in order of appearance. */
export function compacted(body: readonly Atom[], arity: number): Atom[] {
  const locals = [...new Set(body.flatMap(({ args }) => args).filter((arg) => arg >= arity))];
  return body.map((atom) =>
    renamed(atom, (variable) => (variable < arity ? variable : arity + locals.indexOf(variable))),
  );
}

/** Whether the atoms are the same, or differ only in that one is negated. */
export function isSame(a: Atom, b: Atom): boolean {
  return a.mode.predicate === b.mode.predicate && a.args.every((arg, i) => arg === b.args[i]);
}

export const callsTarget = ({ mode }: Atom): boolean => mode.predicate.kind === 'target';

/** Whether a clause of the one calls the other, directly or through more of the rules or inline definitions. */
export function leadsTo(rules: readonly Rule[], from: Predicate, to: Predicate): boolean {
  const callers = [from];
  for (const caller of callers) {
    for (const { head, body } of caller.isInline ? caller.definition! : rules) {
      if (head !== caller) continue;
      for (const {
        mode: { predicate },
      } of body) {
        if (predicate === to) return true;
        if ((predicate.kind === 'target' || predicate.isInline) && !callers.includes(predicate))
          callers.push(predicate);
      }
    }
  }
  return false;
}

/** The invented predicates that the atoms lead to, each before those that it calls. */
export function inventionsIn(body: readonly Atom[], found = new Set<Predicate>()): Set<Predicate> {
  for (const { mode } of body) {
    const { predicate } = mode;
    if (!predicate.definition || found.has(predicate)) continue;
    found.add(predicate);
    for (const rule of predicate.definition) inventionsIn(rule.body, found);
  }
  return found;
}

export const literalsIn = (rules: readonly Rule[]): number => sumBy(rules, ({ body }) => body.length + 1);

export function definitionsSize(inventions: Iterable<Predicate>): number {
  let size = 0;
  for (const { definition = [] } of inventions) for (const { body } of definition) size += body.length + 1;
  return size;
}

/** Literals in the rules and in the definitions that they need. */
export function sizeOf(rules: readonly Rule[]): number {
  return literalsIn(rules) + definitionsSize(inventionsIn(rules.flatMap(({ body }) => body)));
}
