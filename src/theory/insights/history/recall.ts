// What an episode so far tells of its objects, and what it costs to use that in hindsight.
import { sequenceBits } from '../../../logic/bits.js';
import { increment } from '../../../logic/collections.js';
import type { Clause } from '../../../logic/term.js';
import type { Language } from '../../../planning/language.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Experience, Trail } from '../../laws/experience.js';
import type { Signature, Sort } from '../../laws/signature.js';
import type { Concept } from '../../theory.js';
import { entitiesOfSort } from '../vocabulary.js';
import { readerOf, type Reader } from './window.js';

/** What one clause has derived from a trail's first moments. */
interface Memory {
  moments: number;
  /** The last of them, by which it is seen when the trail has been corrected. */
  last?: State;
  readonly found: Map<number, Atom>;
}

const readings = new WeakMap<Clause, { language: Language; read: Reader; memories: WeakMap<Trail, Memory> }>();

/** The facts of those concepts that rest on history. Only the steps since the last call are read. */
export function recall(concepts: readonly Concept[], trail: Trail, language: Language): Atom[] {
  const clauses = concepts.flatMap((concept) => (concept.origin === 'history' ? concept.clauses : []));
  return [...new Map(clauses.flatMap((clause) => [...recalledBy(clause, trail, language)])).values()];
}

/** By the hash of each fact. */
export function recalledBy(clause: Clause, trail: Trail, language: Language): ReadonlyMap<number, Atom> {
  let reading = readings.get(clause);
  if (reading?.language.symbols !== language.symbols) {
    readings.set(clause, (reading = { language, read: readerOf(clause, language), memories: new WeakMap() }));
  }
  let memory = reading.memories.get(trail);
  if (!memory || memory.last !== trail.states[memory.moments - 1]) {
    reading.memories.set(trail, (memory = { moments: 0, found: new Map() }));
  }
  memory.last = trail.states.at(-1);
  for (; memory.moments < trail.states.length; memory.moments++) {
    for (const atom of reading.read(trail, memory.moments)) memory.found.set(atomHash(atom), atom);
  }
  return memory.found;
}

/**
 * The price of knowing each object's class from the start of its episode: about a bit for each. Where the evidence has
 * only some of an episode's steps, it pays only their share.
 */
export function hindsightBits(
  concept: Concept,
  evidence: readonly Experience[],
  signature: Signature,
  language: Language,
): number {
  const steps = new Map<Trail, number>();
  for (const { trail } of evidence) increment(steps, trail);
  let [members, others] = [0, 0];
  for (const [trail, count] of steps) {
    const share = Math.min(1, count / trail.actions.length);
    const all = concept.sorts.reduce((product, sort) => product * countInPlay(trail, sort, signature), 1);
    const known = recall([concept], trail, language).length;
    members += share * known;
    others += share * Math.max(0, all - known);
  }
  return sequenceBits(Math.round(members), Math.round(others));
}

/** Of a sort that actions take, only the entities that one has named: no law asks about the others. */
function countInPlay({ states, actions }: Trail, sort: Sort, signature: Signature): number {
  const named = new Set(
    actions.flatMap(({ predicate, row }) => row.filter((_, i) => signature.actions.get(predicate)![i] === sort)),
  );
  return named.size > 0 ? named.size : entitiesOfSort(states[0], signature, sort).length;
}
