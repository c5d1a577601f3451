import { Facts, type Row } from '../../../planning/facts.js';
import { State, type Atom } from '../../../planning/state.js';
import { VIEWS, type View } from '../../../theory/laws/changes.js';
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
    const entities = this.entitiesIn(seen);
    const { made = [], usedUp = [] } = before && action ? this.turnover(before, action, seen, entities) : {};
    for (const [predicate, regularity] of this.regularities) {
      const [now, earlier] = [seen.facts(predicate), before?.facts(predicate) ?? Facts.none];
      regularity.sole &&= now.rows.length === 1;
      if (now.hash === earlier.hash) continue;
      regularity.unique = regularity.unique.filter(
        (place) => new Set(now.rows.map((row) => row[place])).size === now.rows.length,
      );
      const isHidden = (row: Row): boolean =>
        regularity.places.some((place) => !entities.has(row[place]) && !usedUp.includes(row[place]));
      const isReplaced = (row: Row): boolean =>
        regularity.sole || regularity.unique.some((place) => now.some(1 << place, row, () => true));
      const kept = earlier.rows.filter((row) => !now.has(row) && isHidden(row) && !isReplaced(row));
      if (kept.length === 0) continue;
      const facts = new Facts([...now.rows, ...kept]);
      relations.set(predicate, facts.hash === earlier.hash ? earlier : facts);
    }
    const state = new State(relations);
    VIEWS.set(state, { entities, made, usedUp, sole: new Set(this.sole) });
    return state;
  }

  private get sole(): string[] {
    return [...this.regularities].flatMap(([predicate, { sole }]) => (sole ? predicate : []));
  }

  /**
   * Where the view is otherwise the same, things that the action names and that have left it are gone, and not hidden, as is
   * all that left with them.
   * Those that have come with a fact about such a thing, while the agent stayed where it was, are new.
   */
  private turnover(before: State, action: Atom, seen: State, now: ReadonlySet<number>): Partial<View> {
    const earlier = VIEWS.get(before)!.entities;
    const [gone, come] = [[...earlier].filter((each) => !now.has(each)), [...now].filter((each) => !earlier.has(each))];
    if (come.length === 0)
      return (gone.some((each) => action.row.includes(each)) ||
        gone.every((each) => this.isAttached(each, action, before))) &&
        !this.hasMoved(before, seen)
        ? { usedUp: gone }
        : {};
    const known = gone.length > 0 || this.hasMoved(before, seen) ? now : this.entitiesIn(before);
    return come.every((each) => !known.has(each) && this.isAttached(each, action, seen)) ? { made: come } : {};
  }

  private hasMoved(before: State, seen: State): boolean {
    return this.sole.some(
      (predicate) =>
        before.facts(predicate).hash !== seen.facts(predicate).hash &&
        this.regularities.get(predicate)!.places.length > 0,
    );
  }

  private isAttached(entity: number, action: Atom, state: State): boolean {
    return state.atoms().some(({ row }) => row.includes(entity) && row.some((each) => action.row.includes(each)));
  }

  private entitiesIn(state: State): Set<number> {
    const entities = new Set<number>();
    for (const [predicate, { places }] of this.regularities) {
      for (const row of state.facts(predicate).rows) for (const place of places) entities.add(row[place]);
    }
    return entities;
  }
}
