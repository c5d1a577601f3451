// What of a theory goes into a PDDL domain: its laws, and the concepts that they come to call.
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { sortOf } from '../../agent/vocabulary.js';
import { grouped } from '../../logic/collections.js';
import { callsIn, negatedIn } from '../../logic/goals.js';
import { Symbols } from '../../logic/symbols.js';
import { indicatorOf, nameOf, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import { predicateOf, isStored } from '../../theory/edition.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import { listed } from '../words.js';
import { Unwritable } from './amounts.js';
import { drawsOf, ruleOf, wayOf, type Draw, type Rule, type Way } from './effects.js';
import { Inliner, type Lexicon } from './inlining.js';
import { regressed } from './regression.js';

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
  /** The actions that have a law, and those of them that have one which PDDL can say, however unlikely. */
  readonly lawful: ReadonlySet<string>;
  readonly writable: ReadonlySet<string>;
  /** A note for each chance that is not written as one. */
  readonly chances: readonly string[];
  /** A note for each effect that PDDL cannot say. */
  readonly gaps: readonly string[];
  /** Concepts that are written out, though that was not asked for. */
  readonly wide: readonly string[];
  /** Concepts that rest on history, whose facts a problem must state. */
  readonly remembered: readonly string[];
}

/** No action changes the predicates that `follow` from others. The lexicon comes to hold the concepts. */
export function rulesOf(
  { laws, concepts }: Pick<Theory, 'laws' | 'concepts'>,
  { background, vocabulary }: PriorKnowledge,
  { lexicon, follow }: { lexicon: Lexicon; follow: ReadonlySet<string> },
  { unfold, probabilistic = false }: PddlOptions,
): Rules {
  const languageOf = (clauses: readonly Clause[]): Language =>
    new Language(new Symbols(), new Set(), background.program, clauses);
  const definable = concepts.filter((concept) => !isStored(concept));
  const definitions = definable.flatMap(({ clauses }) => clauses);
  const whole = languageOf(definitions);
  const numeric = definable.filter(({ sorts }) => sorts.some(isQuantity)).flatMap(({ clauses }) => clauses);
  const wide = unfold ? [] : definitions.filter((clause) => !numeric.includes(clause) && isWide(clause, whole));
  const writtenOut = unfold ? whole : languageOf([...wide, ...numeric]);
  const plain = <T extends Pick<Clause, 'body'>>(rule: T): T => ({ ...rule, body: writtenOut.unfolded(rule.body) });

  const defined = new Map<string, Rule[]>();
  for (const concept of concepts) {
    const key = predicateOf(concept);
    if (concept.naming) lexicon.makers.set(key, concept.sorts[0]);
    lexicon.predicates.set(key, undefined);
    const fault = faultOf(() => {
      if (concept.sorts.some(isQuantity)) throw new Unwritable(`the concept ${concept.name} takes a number`);
      const own = whole.definitionOf(key).map(plain).map(ruleOf);
      defined.set(
        key,
        own.map((rule) => ({ ...rule, goals: new Inliner(lexicon, rule.goals).goals })),
      );
    });
    lexicon.predicates.set(key, fault);
  }

  const gaps: Gap[] = [];
  const byAction = grouped(laws.map(plain).map(wayOf), ({ owner }) => owner);
  const ways = [...byAction.values()].flat().flatMap((way): Way[] => {
    const action = nameOf(way.law.action);
    const all = way.changes.filter((change) => !follow.has(indicatorOf(factOf(change))));
    const trying = <T>(some: readonly Literal[], work: () => T[]): T[] => {
      let result: T[] = [];
      const fault = faultOf(() => (result = work()));
      for (const change of fault ? some : [])
        gaps.push({ action, predicate: nameOf(factOf(change)), reason: fault!.message });
      return result;
    };
    return trying(all, () => {
      if (vocabulary.description.actions[action].map(sortOf).some(isQuantity))
        throw new Unwritable('an action of PDDL takes no number');
      return regressed({ ...way, changes: all }, byAction.get(way.owner)!).flatMap((own) => {
        const inliner = new Inliner(lexicon, own.goals);
        const changes = own.changes.flatMap((change) => trying([change], () => inliner.changed(change, own.changes)));
        return changes.length > 0 ? [{ ...own, goals: inliner.goals, changes }] : [];
      });
    });
  });

  const { draws, notes } = drawsOf(ways, probabilistic);
  const called = new Set(draws.flat().flatMap(({ goals }) => goals.flatMap(callsIn)));
  const clauses: Rule[] = [];
  for (const predicate of called) {
    for (const clause of defined.get(predicate) ?? []) {
      clauses.push(clause);
      for (const call of clause.goals.flatMap(callsIn)) called.add(call);
    }
  }
  return {
    draws,
    clauses,
    called,
    lawful: new Set(laws.map(({ action }) => indicatorOf(action))),
    writable: new Set(ways.map(({ owner }) => owner)),
    chances: notes,
    gaps: notesOn(gaps),
    wide: wide.map(({ head }) => indicatorOf(head)).filter((key) => !called.has(key)),
    remembered: concepts
      .filter(isStored)
      .map(predicateOf)
      .filter((key) => called.has(key)),
  };
}

interface Gap {
  readonly action: string;
  readonly predicate: string;
  readonly reason: string;
}

/** Actions that lack the same for the same reason, as with a process, share a note. */
function notesOn(gaps: readonly Gap[]): string[] {
  const named = (some: readonly Gap[], field: keyof Gap): string => listed([...new Set(some.map((gap) => gap[field]))]);
  const byAction = [...grouped(gaps, ({ action, reason }) => `${action} ${reason}`).values()];
  return [...grouped(byAction, (own) => `${named(own, 'predicate')} ${own[0].reason}`).values()].map((alike) => {
    const all = alike.flat();
    return `an effect of ${named(all, 'action')} on ${named(all, 'predicate')} is left out, since ${all[0].reason}`;
  });
}

function factOf(change: Literal): Literal {
  return negatedIn(change)?.[0] ?? change;
}

function faultOf(work: () => unknown): Unwritable | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Unwritable) return error;
    throw error;
  }
}

/** Whether it is a concept's only clause, and has many parameters that no one fact ties together. */
function isWide({ head, body }: Clause, language: Language): boolean {
  const parameters = [...variablesOf([head])];
  const ties = (goal: Literal): boolean =>
    !negatedIn(goal) && parameters.every((name) => variablesOf([goal]).has(name));
  const isOnly = language.definitionOf(indicatorOf(head)).length === 1;
  return isOnly && parameters.length > MOST_LOOSE_PARAMETERS && !language.unfolded(body).some(ties);
}
