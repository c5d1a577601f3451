import { hashOf } from '../../../logic/hash.js';
import type { Row } from '../../../planning/facts.js';
import { atomHash, type State } from '../../../planning/state.js';
import { isAttribute, isEntity, type Sorts } from '../../../theory/laws/signature.js';
import type { Poses } from './poses.js';

/**
 * What the agent has about it, by no name: the kinds of the things at its pose and one link on from there, and the facts
 * that are about no place, such as what it carries. "A box ahead and nothing in hand" is one number wherever it holds.
 */
export function surroundingsOf(state: State, poses: Poses, perceived: Sorts): number {
  const here = poses.entitiesIn(state);
  const near = here.map((entity, role) => ({ entity, role }));
  const traits = (predicate: string, row: Row): Row => row.filter((_, i) => isAttribute(perceived.get(predicate)![i]));
  const about = (predicate: string, place: number, entity: number, visit: (row: Row) => unknown): boolean =>
    state.facts(predicate).some(
      1 << place,
      perceived.get(predicate)!.map(() => entity),
      (row) => (visit(row), false),
    );

  for (const predicate of poses.linking) {
    const [first, ...others] = perceived.get(predicate)!.flatMap((sort, place) => (isEntity(sort) ? [place] : []));
    const last = others.pop()!;
    for (const entity of here) {
      about(predicate, first, entity, (row) => {
        if (!others.every((place) => here.includes(row[place]))) return;
        near.push({ entity: row[last], role: atomHash({ predicate, row: traits(predicate, row) }) });
      });
    }
  }

  const parts = new Set<number>();
  for (const [predicate, sorts] of perceived) {
    if (poses.linking.includes(predicate) || poses.moving.includes(predicate)) continue;
    const note = (role: number, row: Row): unknown =>
      parts.add(atomHash({ predicate, row: [role, ...traits(predicate, row)] }));
    const place = sorts.findIndex((sort) => poses.isPlace(sort));
    if (place >= 0) for (const { entity, role } of near) about(predicate, place, entity, (row) => note(role, row));
    else if (poses.changing.has(predicate)) for (const row of state.facts(predicate).rows) note(-1, row);
  }
  return hashOf([...parts].sort((a, b) => a - b));
}
