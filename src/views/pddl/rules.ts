// What of a theory goes into a PDDL domain: its laws, and the concepts that they come to call.
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { callsIn, negatedIn } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { Symbols } from '../../logic/symbols.js';
import { indicatorOf, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import { predicateOf, isStored } from '../../theory/edition.js';
import type { Theory } from '../../theory/theory.js';
import { drawsOf, ruleOf, type Draw, type Rule } from './effects.js';

/** A planner grounds a derived predicate for all objects that fit it, whether or not an action could use them. */
const MOST_LOOSE_PARAMETERS = 2;

export interface PddlOptions {
  /** Writes out each invented predicate of one clause where it is used, for planners without derived predicates. */
  readonly unfold?: boolean;
  /** Writes chances as PPDDL does. Otherwise each goes its likeliest way, since classical planners take none. */
  readonly probabilistic?: boolean;
}

/** Actions and predicates are given as `name/arity`. */
export interface Rules {
  readonly draws: readonly Draw[];
  readonly clauses: readonly Rule[];
  readonly called: ReadonlySet<string>;
  /** The actions that have a law, though it may be too unlikely to be written. */
  readonly lawful: ReadonlySet<string>;
  /** A note for each chance that is not written as one. */
  readonly chances: readonly string[];
  /** Concepts that are written out, though that was not asked for. */
  readonly wide: readonly string[];
  /** Concepts that rest on history, whose facts a problem must state. */
  readonly remembered: readonly string[];
}

export function rulesOf(
  { laws, concepts }: Pick<Theory, 'laws' | 'concepts'>,
  { background }: PriorKnowledge,
  { unfold, probabilistic = false }: PddlOptions,
): Rules {
  const languageOf = (clauses: readonly Clause[]): Language =>
    new Language(new Symbols(), new Set(), background.program, clauses);
  const definitions = concepts.flatMap((concept) => (isStored(concept) ? [] : concept.clauses));
  const whole = languageOf(definitions);
  const wide = unfold ? [] : definitions.filter((clause) => isWide(clause, whole));
  const writtenOut = unfold ? whole : languageOf(wide);
  const plain = <T extends Pick<Clause, 'body'>>(rule: T): T => ({ ...rule, body: writtenOut.unfolded(rule.body) });

  const { draws, notes } = drawsOf(laws.map(plain), probabilistic);
  const called = new Set(draws.flat().flatMap(({ goals }) => goals.flatMap(callsIn)));
  const clauses: Rule[] = [];
  for (const predicate of called) {
    for (const clause of whole.definitionOf(predicate).map(plain)) {
      clauses.push(ruleOf(clause));
      for (const call of clause.body.flatMap(callsIn)) called.add(call);
    }
  }
  const made = concepts.find((concept) => concept.naming && called.has(predicateOf(concept)));
  if (made)
    throw new InputError(`the laws cannot be written as PDDL: they make each ${made.sorts[0]} under a new name`);
  return {
    draws,
    clauses,
    called,
    lawful: new Set(laws.map(({ action }) => indicatorOf(action))),
    chances: notes,
    wide: wide.map(({ head }) => indicatorOf(head)).filter((key) => !called.has(key)),
    remembered: concepts
      .filter(isStored)
      .map(predicateOf)
      .filter((key) => called.has(key)),
  };
}

/** Whether it is a concept's only clause, and has many parameters that no one fact ties together. */
function isWide({ head, body }: Clause, language: Language): boolean {
  const parameters = [...variablesOf([head])];
  const ties = (goal: Literal): boolean =>
    !negatedIn(goal) && parameters.every((name) => variablesOf([goal]).has(name));
  const isOnly = language.definitionOf(indicatorOf(head)).length === 1;
  return isOnly && parameters.length > MOST_LOOSE_PARAMETERS && !language.unfolded(body).some(ties);
}
