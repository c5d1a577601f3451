// A map is a large relation that never changes. Laws follow it from place to place, and nothing else needs to read it all.
import { spread } from '../../logic/collections.js';
import type { Facts } from '../../planning/facts.js';
import type { State } from '../../planning/state.js';
import type { Signature } from './signature.js';

const LEAST_FACTS = 64;
const SAMPLES = 8;

/** By a predicate's facts in some states. */
export function isMap(all: readonly Facts[]): boolean {
  const [first, ...others] = spread(all, SAMPLES);
  return (
    first?.rows.length > LEAST_FACTS && first.rows[0].length > 1 && others.every(({ hash }) => hash === first.hash)
  );
}

/** Whether it has the way back for each of its links. */
export function isTwoWay(facts: Facts): boolean {
  const last = facts.rows[0].length - 1;
  return facts.rows.every((row) => facts.some(1 | (1 << last), row.toReversed(), () => true));
}

export function withoutMaps(signature: Signature, states: readonly State[]): Signature {
  const some = spread(states, SAMPLES);
  const perceived = [...signature.perceived].filter(
    ([predicate]) => !isMap(some.map((state) => state.facts(predicate))),
  );
  return perceived.length < signature.perceived.size ? { ...signature, perceived: new Map(perceived) } : signature;
}

/** Whether a relation links each thing to several. In a partial world, that is a map as far as it has been seen. */
export function branches({ rows }: Facts): boolean {
  return rows.length > 2 * new Set(rows.map(([first]) => first)).size;
}

export function hasSketch(state: State, { perceived }: Signature): boolean {
  return [...perceived.keys()].some(
    (each) => state.facts(each).rows.length > LEAST_FACTS && branches(state.facts(each)),
  );
}
