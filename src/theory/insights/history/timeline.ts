// Episodes as columns of bits, with a place for each thing at each moment, so that a count is one pass over an array.
import { memo } from '../../../logic/collections.js';
import { negationOf } from '../../../logic/goals.js';
import type { Symbols } from '../../../logic/symbols.js';
import { variablesOf, type Literal, type Term } from '../../../logic/term.js';
import type { Row } from '../../../planning/facts.js';
import type { Trail } from '../../laws/experience.js';
import { callOf } from '../../laws/phrasing.js';
import { isAttribute, isQuantity, type Signature, type Sort } from '../../laws/signature.js';
import { entitiesOfSort, variablesFor } from '../vocabulary.js';

/** The latest episodes that fit in so many places are read. */
const MOST_PLACES = 12_000;
const MOST_LEVELS = 8;
/** Stands for the thing where there is no sort. */
export const NOBODY = -1;

/** Something that is so, or is done, at some places. */
export interface Mark {
  readonly goal: Literal;
  readonly isAction: boolean;
  /** Whether the goal gives the thing a value. */
  readonly binds: boolean;
  readonly holds: Uint8Array;
}

export class Timeline {
  /** The variable for the thing, if there is a sort. */
  readonly subjects: readonly Term[];
  readonly marks: readonly Mark[];
  /** 1 at each thing's first moment. */
  readonly starts: Uint8Array;
  private readonly tracks = new Map<Trail, Map<number, number>>();

  /** The trails come latest first. */
  constructor(trails: readonly Trail[], sort: Sort | undefined, signature: Signature, symbols: Symbols) {
    this.subjects = subjectsFor(sort ? [sort] : []);
    let size = 0;
    for (const trail of trails) {
      if (size > MOST_PLACES) break;
      const things = sort ? new Set(trail.states.flatMap((each) => entitiesOfSort(each, signature, sort))) : [NOBODY];
      const length = trail.actions.length;
      if (length * new Set(things).size > 2 * MOST_PLACES) continue;
      this.tracks.set(trail, new Map([...things].map((thing) => [thing, (size += length) - length])));
    }
    this.starts = new Uint8Array(size);
    const [found, levels] = [new Map<string, Mark>(), levelsIn([...this.tracks.keys()], signature)];
    for (const [trail, places] of this.tracks) {
      for (const place of places.values()) this.starts[place] = 1;
      trail.actions.forEach((action, time) => {
        const note = (predicate: string, sorts: readonly Sort[], row: Row, isAction: boolean): void => {
          const columns = [...sorts.keys()];
          for (const own of [-1, ...columns.filter((i) => sorts[i] === sort && places.has(row[i]))]) {
            for (const fixed of [
              -1,
              ...columns.filter((i) => !isAction && (isAttribute(sorts[i]) || levels.has(`${predicate} ${i}`))),
            ]) {
              const { holds } = memo(found, `${isAction} ${predicate} ${own} ${fixed} ${row[fixed]}`, () => {
                const args = { [own]: this.subjects[0], [fixed]: fixed < 0 ? '' : symbols.term(row[fixed]) };
                const goal = callOf(predicate, args, `m${found.size}_`);
                return { goal, isAction, binds: own >= 0, holds: new Uint8Array(size) };
              });
              for (const place of own < 0 ? places.values() : [places.get(row[own])!]) holds[place + time] = 1;
            }
          }
        };
        note(action.predicate, signature.actions.get(action.predicate)!, action.row, true);
        for (const [predicate, sorts] of signature.perceived)
          for (const row of trail.states[time].facts(predicate).rows) note(predicate, sorts, row, false);
      });
    }
    this.marks = [...found.values()].flatMap((mark) => (mark.isAction ? [mark] : [mark, opposite(mark)]));
  }

  /** Each thing of the episode, with the place of its first moment. */
  thingsIn(trail: Trail): ReadonlyMap<number, number> {
    return this.tracks.get(trail) ?? new Map();
  }

  /** For each place, whether it holds of any thing at that moment. */
  ofAnyThing(holds: Uint8Array): Uint8Array {
    const pooled = new Uint8Array(holds.length);
    for (const [{ actions }, places] of this.tracks) {
      const starts = [...places.values()];
      for (let time = 0; time < actions.length; time++)
        if (starts.some((start) => holds[start + time])) for (const start of starts) pooled[start + time] = 1;
    }
    return pooled;
  }

  /** Whether the mark speaks of the thing. */
  isAbout({ goal }: Mark): boolean {
    return [...variablesOf(this.subjects)].some((name) => variablesOf([goal]).has(name));
  }
}

/** Apart from the variables that every counter's clause has. */
export function subjectsFor(sorts: readonly Sort[]): Term[] {
  return variablesFor(['time', 'later', 'steps', 'count', 'age', 'action', ...sorts]).slice(6);
}

/** The places, by predicate and column, of numbers that take so few values that each is a state of its own. */
function levelsIn(trails: readonly Trail[], { perceived }: Signature): Set<string> {
  const states = trails.flatMap((trail) => trail.states);
  const hasFew = (predicate: string, i: number): boolean =>
    new Set(states.flatMap((state) => state.facts(predicate).rows.map((row) => row[i]))).size <= MOST_LEVELS;
  return new Set(
    [...perceived].flatMap(([predicate, sorts]) => {
      const [place, other] = [...sorts.keys()].filter((i) => isQuantity(sorts[i]));
      return place !== undefined && other === undefined && hasFew(predicate, place) ? `${predicate} ${place}` : [];
    }),
  );
}

function opposite({ goal, holds }: Mark): Mark {
  return { goal: negationOf([goal]), isAction: false, binds: false, holds: holds.map((bit) => 1 - bit) };
}
