import { Facts, State, type Row, type Atom } from '../../../planning/state.js';
import { VIEWS } from '../../../theory/laws/changes.js';
import { isEntity, type Sorts } from '../../../theory/laws/signature.js';

/** What a predicate's facts have been like in every view so far. */
interface Regularity {
  /** The arguments that are entities. */
  readonly places: readonly number[];
  /** Those of them at which no entity had two facts, as a thing is in one place at a time. */
  unique: readonly number[];
  /** Whether there was exactly one fact, as of the room that the agent is in. */
  sole: boolean;
}

/** Keeps what was known of entities that have gone out of sight, for as long as nothing in sight contradicts it. */
export class Memory {
  private readonly regularities = new Map<string, Regularity>();

  constructor(perceived: Sorts) {
    for (const [predicate, sorts] of perceived) {
      const places = sorts.flatMap((sort, place) => (isEntity(sort) ? [place] : []));
      this.regularities.set(predicate, { places, unique: places, sole: true });
    }
  }

  /** The view, filled out from the state before it. At the start of an episode there is none. */
  recalled(seen: State, before?: State, action?: Atom): State {
    const relations = new Map(seen.relations);
    const usedUp = before && action ? this.usedUp(before, action, seen) : [];
    let inSight = usedUp.length > 0 ? new Set([...this.entitiesIn(seen), ...usedUp]) : undefined;
    for (const [predicate, regularity] of this.regularities) {
      const [now, earlier] = [seen.facts(predicate), before?.facts(predicate) ?? Facts.none];
      regularity.sole &&= now.rows.length === 1;
      if (now.hash === earlier.hash) continue;
      regularity.unique = regularity.unique.filter(
        (place) => new Set(now.rows.map((row) => row[place])).size === now.rows.length,
      );
      const isHidden = (row: Row): boolean =>
        regularity.places.some((place) => !(inSight ??= this.entitiesIn(seen)).has(row[place]));
      const isReplaced = (row: Row): boolean =>
        regularity.sole || regularity.unique.some((place) => now.some(1 << place, row, () => true));
      const kept = earlier.rows.filter((row) => !now.has(row) && isHidden(row) && !isReplaced(row));
      if (kept.length === 0) continue;
      const facts = new Facts([...now.rows, ...kept]);
      relations.set(predicate, facts.hash === earlier.hash ? earlier : facts);
    }
    const state = new State(relations);
    if (inSight) VIEWS.set(state, inSight);
    return state;
  }

  /** Things that the action names, and that alone have left a view that is otherwise the same, are gone and not hidden. */
  private usedUp(before: State, action: Atom, seen: State): number[] {
    const [known, now] = [this.entitiesIn(before), this.entitiesIn(seen)];
    const earlier = VIEWS.get(before) ?? known;
    const gone = [...earlier].filter((entity) => !now.has(entity) && known.has(entity));
    return gone.every((entity) => action.row.includes(entity)) && [...now].every((entity) => earlier.has(entity))
      ? gone
      : [];
  }

  private entitiesIn(state: State): Set<number> {
    const entities = new Set<number>();
    for (const [predicate, { places }] of this.regularities) {
      for (const row of state.facts(predicate).rows) for (const place of places) entities.add(row[place]);
    }
    return entities;
  }
}
