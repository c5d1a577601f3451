// The pieces from which the sources put definitions together, and names for what they make.
import { goalsBits } from '../../logic/bits.js';
import { canonicalClause } from '../../logic/canonical.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import { argsOf, literal, nameOf, variable, variablesOf } from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import type { State } from '../../planning/state.js';
import { stemOf } from '../concepts/fragment.js';
import { Showing } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Inquiry, Survey } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { callable, isEntity, isQuantity, type Signature, type Sort } from '../laws/signature.js';
import type { Concept, Origin } from '../theory.js';

/** What a draft calls itself, until it has a name. */
export const SELF = '$self';
/** An attribute with more values than this is more like a name, and gives no tests. */
const MOST_VALUES = 8;
/** Where facts are misperceived, a goal lists everyone if it does in this share of states. */
const NOISY_LISTING = 0.6;
const MOST_LETTERS = 48;

/** A concept without its name. */
export interface Draft {
  readonly words: readonly string[];
  readonly sorts: readonly Sort[];
  readonly clauses: readonly Clause[];
}

export function draftBits({ clauses }: Pick<Draft, 'clauses'>): number {
  return goalsBits(clauses.flatMap(({ head, body }) => [head, ...body]));
}

const offered = new WeakMap<Survey, Set<string>>();

/** The draft as a concept, unless the theory has it already or this survey has led to it before. */
export function newConcept(draft: Draft, origin: Origin, survey: Survey): Concept | undefined {
  const keyOf = (clauses: readonly Clause[]): string =>
    clauses
      .map((clause) => canonicalClause(clause).key)
      .sort()
      .join();
  const known =
    offered.get(survey) ?? new Set(survey.concepts.map(({ name, clauses }) => keyOf(calling(clauses, name, SELF))));
  if (known.has(keyOf(draft.clauses))) return undefined;
  offered.set(survey, known.add(keyOf(draft.clauses)));
  const name = survey.nameFor(nameFrom(draft.words), draft.sorts.length);
  return { name, sorts: draft.sorts, origin, clauses: calling(draft.clauses, SELF, name) };
}

export function isSelf(goal: Literal): boolean {
  return nameOf(goal) === SELF;
}

export function calling(clauses: readonly Clause[], from: string, to: string): Clause[] {
  return withCalls(clauses, (goal) => (nameOf(goal) === from ? literal(to, argsOf(goal)) : goal));
}

/** Changes each head and goal, also under a negation. */
export function withCalls(clauses: readonly Clause[], change: (goal: Literal) => Literal): Clause[] {
  const changed = (goal: Literal): Literal => {
    const denied = negatedIn(goal);
    return denied ? negationOf(denied.map(changed)) : change(goal);
  };
  return clauses.map(({ head, body }) => ({ head: change(head), body: body.map(changed) }));
}

function nameFrom(words: readonly string[]): string {
  const name = words
    .join('_')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]+/gu, '_');
  return name.length <= MOST_LETTERS
    ? name
    : name.slice(0, MOST_LETTERS).replace(/(_(and|or|not|while|until|by))?_[^_]*$/, '');
}

/** `\+ colour(X, red)` gives `not red`, and `on(X, Y)` gives `on`. */
export function wordsFor(goal: Literal): string[] {
  const denied = negatedIn(goal);
  if (denied) return ['not', ...denied.flatMap(wordsFor)];
  const values = argsOf(goal).filter((arg) => typeof arg === 'string');
  const numbers = argsOf(goal).filter((arg) => typeof arg === 'number');
  return values.length > 0 ? values : [nameOf(goal), ...numbers.map(String)];
}

/** Variables named after the sorts, numbered from the second of a sort: `Key`, `Door`, `Door2`. */
export function variablesFor(sorts: readonly Sort[]): Term[] {
  const stems = sorts.map(stemOf);
  return stems.map((stem, i) => {
    const earlier = stems.slice(0, i).filter((other) => other === stem).length;
    return variable(earlier === 0 ? stem : `${stem}${earlier + 1}`);
  });
}

/** The world's own predicates and those of its background knowledge, unless they are about quantities alone. */
export function givenPredicates({ signature, language }: Inquiry): [string, readonly Sort[]][] {
  const isGiven = (predicate: string): boolean =>
    signature.perceived.has(predicate) ||
    (language.definitionOf(predicate).length === 0 && !language.stored.has(predicate));
  return [...callable(signature)].filter(([predicate, sorts]) => isGiven(predicate) && !sorts.every(isQuantity));
}

export function entitiesOfSort(state: State, { perceived }: Signature, sort: Sort): number[] {
  const found = new Set<number>();
  for (const [predicate, sorts] of perceived) {
    sorts.forEach((each, column) => {
      if (each === sort) for (const symbol of state.facts(predicate).symbolsAt(column)) found.add(symbol);
    });
  }
  return [...found];
}

/** Those of which the step tells what became. */
export function entitiesShown(step: Experience, signature: Signature, sort: Sort): number[] {
  const showing = new Showing(step, signature);
  return entitiesOfSort(step.before, signature, sort).filter((entity) => showing.sees(entity));
}

/** The values that an attribute's column has had. */
export function valuesIn({ evidence, language }: Inquiry, predicate: string, column: number): Term[] {
  const values = new Set(
    [...new Set(evidence.map(({ before }) => language.facts(before, predicate)))].flatMap((facts) => [
      ...facts.symbolsAt(column),
    ]),
  );
  return values.size > MOST_VALUES ? [] : [...values].map((value) => language.symbols.term(value));
}

/** A goal that every entity of the sort has always met, such as `block(X, _)`, if there is one. */
export function listingGoal({ evidence, signature, noisy }: Inquiry, sort: Sort, entity: Term): Literal | undefined {
  const least = evidence.length * (noisy ? NOISY_LISTING : 1);
  const weight = (sorts: readonly Sort[]): number => sorts.length + sorts.filter(isEntity).length;
  for (const [predicate, sorts] of [...signature.perceived].sort(([, a], [, b]) => weight(a) - weight(b))) {
    const column = sorts.indexOf(sort);
    const listsAll = (state: State): boolean =>
      new Set(state.facts(predicate).symbolsAt(column)).size === entitiesOfSort(state, signature, sort).length;
    if (column >= 0 && evidence.filter(({ before }) => listsAll(before)).length >= least)
      return callOf(predicate, { [column]: entity }, `r${[...variablesOf([entity])].join()}`);
  }
  return undefined;
}
