// Where the agent can be, and where its map has an edge. Both are read off the laws and the sorts, by no name.
import { hashOf } from '../../../logic/hash.js';
import { indicatorOf } from '../../../logic/term.js';
import type { Law } from '../../../planning/model.js';
import type { State } from '../../../planning/state.js';
import { isEntity, type Sort, type Sorts } from '../../../theory/laws/signature.js';

interface Column {
  readonly predicate: string;
  readonly place: number;
  readonly sort: Sort;
}

/** A pose is the facts that move: those that one law both deletes and adds, such as a place and a heading. */
export class Poses {
  readonly moving: readonly string[];
  /** The predicates that some law adds or deletes. */
  readonly changing: ReadonlySet<string>;
  /** The fixed relations between entities of one sort, such as neighbours. */
  readonly linking: readonly string[];
  private readonly posed: readonly Column[];
  private readonly links: readonly Column[];

  constructor(laws: readonly Law[], perceived: Sorts) {
    const moved = ({ adds, deletes }: Law): string[] =>
      adds.map(indicatorOf).filter((predicate) => deletes.map(indicatorOf).includes(predicate));
    this.moving = [...new Set(laws.flatMap(moved))].sort();
    this.changing = new Set(laws.flatMap(({ adds, deletes }) => [...adds, ...deletes].map(indicatorOf)));
    const columns = [...perceived].flatMap(([predicate, sorts]) =>
      sorts.flatMap((sort, place) => (isEntity(sort) ? [{ predicate, place, sort }] : [])),
    );
    this.posed = columns.filter(({ predicate }) => this.moving.includes(predicate));
    this.links = columns.filter(
      ({ predicate, place, sort }) =>
        !this.changing.has(predicate) && perceived.get(predicate)!.some((other, i) => other === sort && i !== place),
    );
    this.linking = [...new Set(this.links.map(({ predicate }) => predicate))];
  }

  isPlace(sort: Sort): boolean {
    return this.posed.some((column) => column.sort === sort);
  }

  of(state: State): number {
    return hashOf(this.moving.map((predicate) => state.facts(predicate).hash % 2 ** 32));
  }

  /** The entities that a pose mentions. */
  entitiesIn(state: State): number[] {
    return this.posed.flatMap(({ predicate, place }) => state.facts(predicate).rows.map((row) => row[place]));
  }

  /** The entities with fewer links than the most for their sort, which it keeps up to date. More may lie beyond them. */
  edgeOf(state: State, mostLinks: Map<Sort, number>): Set<number> {
    const counts = new Map<number, { sort: Sort; links: number }>();
    for (const { predicate, place, sort } of this.links) {
      for (const row of state.facts(predicate).rows) {
        const links = (counts.get(row[place])?.links ?? 0) + 1;
        counts.set(row[place], { sort, links });
        mostLinks.set(sort, Math.max(links, mostLinks.get(sort) ?? 0));
      }
    }
    return new Set([...counts].flatMap(([entity, { sort, links }]) => (links < mostLinks.get(sort)! ? [entity] : [])));
  }
}
