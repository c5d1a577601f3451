import { memo, once } from '../logic/collections.js';
import { callsIn } from '../logic/goals.js';
import { askedIn, DONE, NEXT } from './context.js';
import { HASH_RANGE } from './facts.js';
import type { Language } from './language.js';
import { isProcess, type Law } from './model.js';
import { atomHash, type Atom, type State } from './state.js';

const MOST_REMEMBERED = 400;

/** What some laws came to, by the facts that they read. */
export class Memory<T> {
  private readonly known = new Map<number, T>();
  private readonly form: () => { reads?: string[]; awaited: string[]; isBlind: boolean };

  /** `more` are further predicates on which the results depend. */
  constructor(laws: readonly Pick<Law, 'action' | 'body'>[], language: Language, more: readonly string[] = []) {
    this.form = once(() => {
      const reads = language
        .behind([...more, ...laws.flatMap(({ body }) => body.flatMap(callsIn))])
        .filter((predicate) => language.stored.has(predicate));
      // An unused name depends on all that there is.
      const makes = language.namings.some(({ name }) => reads.includes(`${name}/1`));
      return {
        reads: makes ? undefined : reads,
        awaited: askedIn(laws, NEXT),
        isBlind: laws.every(isProcess) && askedIn(laws, DONE).length === 0,
      };
    });
  }

  /** `variant` tells apart questions about the same step. */
  of(state: State, action: Atom, next: State, variant: number, find: () => T): T {
    const { reads, awaited, isBlind } = this.form();
    if (!reads) return find();
    let key = variant + (isBlind ? 0 : atomHash(action));
    for (const predicate of reads) key = (key + state.facts(predicate).hashAs(predicate)) % HASH_RANGE;
    // Halved, so that facts before and after the step cannot stand for each other.
    for (const predicate of awaited) key = (key + Math.floor(next.facts(predicate).hashAs(predicate) / 2)) % HASH_RANGE;
    if (this.known.size > MOST_REMEMBERED) this.known.clear();
    return memo(this.known, key, find);
  }
}
