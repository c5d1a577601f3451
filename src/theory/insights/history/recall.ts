// What an episode so far tells of its objects, and what it costs to use that in hindsight.
import { literalBits, sequenceBits } from '../../../logic/bits.js';
import { distinctBy, grouped } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import { type Clause, indicatorOf, variablesOf } from '../../../logic/term.js';
import type { Language } from '../../../planning/language.js';
import { Matcher } from '../../../planning/matcher.js';
import type { Payoff } from '../../../planning/model.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Experience, Trail } from '../../laws/experience.js';
import { clauseBits } from '../../laws/length.js';
import { isEntity, type Signature, type Sort } from '../../laws/signature.js';
import type { Concept } from '../../theory.js';
import { entitiesOfSort } from '../vocabulary.js';
import { readerOf, type Reader } from './window.js';

/** The tests of things that had been tested before. Fewer agree by luck. */
export const LEAST_REPEATS = 3;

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

/** The first clause says how a property shows in a history. Each further one only names another action and fact. */
export function signsBits([first, ...others]: readonly Clause[]): number {
  return clauseBits(first) + others.length * 2 * literalBits(2);
}

/** The price of knowing from the start of its episode the class of each object that these steps put to the test. A draw among things tests them all. */
export function hindsightBits(
  concept: Concept,
  steps: readonly Experience[],
  signature: Signature,
  language: Language,
  isDrawn = false,
): number {
  let [members, others] = [0, 0];
  for (const [trail, own] of grouped(steps, (step) => step.trail)) {
    const inPlay = concept.sorts.map((sort) =>
      inPlayOf(isDrawn || isOfBystanders(concept) ? [] : own, own[0].before, sort, signature),
    );
    const known = recall([concept], trail, language).filter(({ row }) => row.every((each, i) => inPlay[i].has(each)));
    members += known.length;
    others += inPlay.reduce((product, { size }) => product * size, 1) - known.length;
  }
  return sequenceBits(members, others);
}

/** Whether these rules have applied to the same things of one episode again. Until then, a property is only a name for luck. */
export function isRetested(
  rules: readonly Pick<Payoff, 'action' | 'body'>[],
  steps: readonly Experience[],
  { actions }: Signature,
  language: Language,
): boolean {
  const repeats = sumBy(rules, ({ action, body }) => {
    const [matcher, name] = [new Matcher(language, body, [...variablesOf([action!])]), indicatorOf(action!)];
    const own = steps.filter((step) => step.action.predicate === name && matcher.holds(step.before, step.action.row));
    const thingsOf = ({ action: { row } }: Experience): string =>
      row.filter((_, i) => isEntity(actions.get(name)![i])).join();
    return own.length - sumBy(grouped(own, ({ trail }) => trail).values(), (some) => distinctBy(some, thingsOf).length);
  });
  return repeats >= LEAST_REPEATS;
}

/** Whether a sign of it is what an action did to a thing that it did not name. */
function isOfBystanders({ clauses }: Concept): boolean {
  return clauses.some(({ head, body }) => {
    const done = body.filter((goal) => indicatorOf(goal) === 'did/2');
    return (
      done.length > 0 &&
      [...variablesOf([head])].some((name) => !variablesOf(done).has(name)) &&
      body.filter((goal) => indicatorOf(goal) === 'seen/2').length === 1
    );
  });
}

/** Where the actions take the sort and no law has to find its things, only those that one has named. */
function inPlayOf(steps: readonly Experience[], state: State, sort: Sort, signature: Signature): Set<number> {
  const named = steps.flatMap(({ action: { predicate, row } }) =>
    row.filter((_, i) => signature.actions.get(predicate)![i] === sort),
  );
  return new Set(named.length > 0 ? named : entitiesOfSort(state, signature, sort));
}
