// Laws can make things. The name for a new one comes from a predicate, which gives one that the state does not use.
import { mix } from '../logic/hash.js';
import type { Symbols } from '../logic/symbols.js';
import { Facts } from './facts.js';
import type { Situation } from './situation.js';
import { type Atom, atomHash, type State } from './state.js';

/** An argument of a predicate or an action, by `name/arity` and position. */
export type Place = readonly [indicator: string, position: number];

export interface Naming {
  /** Of the predicate, which has one argument. The names that it gives are this and a number. */
  readonly name: string;
  /** Where facts mention things of this kind, and where actions take them. */
  readonly mentions: readonly Place[];
  readonly takers: readonly Place[];
}

export function thingsIn(state: State, { mentions }: Pick<Naming, 'mentions'>): Set<number> {
  const things = new Set<number>();
  for (const [predicate, position] of mentions)
    for (const symbol of state.facts(predicate).symbolsAt(position)) things.add(symbol);
  return things;
}

export function unusedName(state: State, naming: Naming, symbols: Symbols): Facts {
  const used = thingsIn(state, naming);
  for (let number = 1; ; number++) {
    const symbol = symbols.intern(`${naming.name}_${number}`);
    if (!used.has(symbol)) return new Facts([[symbol]]);
  }
}

/** The choices in an imagined state, which has other things than the present one. */
export function choicesAt(
  state: State,
  choices: Situation['choices'],
  namings: readonly Naming[],
): Situation['choices'] {
  if (namings.length === 0) return choices;
  const changed = new Map(choices);
  for (const naming of namings) {
    const things = [...thingsIn(state, naming)];
    for (const [action, position] of naming.takers)
      if (changed.has(action)) changed.set(action, changed.get(action)!.with(position, things));
  }
  return changed;
}

/**
 * A hash for each fact of these predicates, in which a thing that may have been made goes by what is said of it. States
 * that differ only in such names then have the same. Those that are `kept` keep theirs.
 */
export function namelessFacts(
  state: State,
  predicates: Iterable<string>,
  namings: readonly Naming[],
  kept: ReadonlySet<number>,
): number[] {
  const marks = new Map<number, number>();
  for (const naming of namings) for (const thing of thingsIn(state, naming)) if (!kept.has(thing)) marks.set(thing, -1);
  const atoms: Atom[] = [];
  for (const predicate of predicates) for (const row of state.facts(predicate).rows) atoms.push({ predicate, row });
  return factsUnder(atoms, refined(atoms, marks));
}

/** A mark for each thing, which is the same only for things that no chain of facts tells apart (colour refinement). */
export function marksOf(atoms: readonly Atom[], things: Iterable<number>): Map<number, number> {
  let marks = new Map([...things].map((thing) => [thing, -1]));
  const links = atoms.some(({ row }) => row.filter((each) => marks.has(each)).length > 1);
  for (let kinds = 0; ;) {
    marks = refined(atoms, marks);
    const earlier = kinds;
    kinds = new Set(marks.values()).size;
    if (!links || kinds === earlier || kinds === marks.size) return marks;
  }
}

/** A hash for each fact, in which things go by their marks. */
export function factsUnder(atoms: readonly Atom[], marks: ReadonlyMap<number, number>): number[] {
  return atoms.map(({ predicate, row }) => atomHash({ predicate, row: row.map((each) => marks.get(each) ?? each) }));
}

/** Each thing's mark, with what is said of it. */
function refined(atoms: readonly Atom[], marks: ReadonlyMap<number, number>): Map<number, number> {
  const next = new Map(marks);
  factsUnder(atoms, marks).forEach((hash, k) =>
    atoms[k].row.forEach((each, i) => next.has(each) && next.set(each, (next.get(each)! + mix(hash | 0, i)) | 0)),
  );
  return next;
}
