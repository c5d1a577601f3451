import { isProtected } from '../../logic/syntax/protected.js';
import { variable, type Literal } from '../../logic/term.js';
import type { Evidence } from '../evidence.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity, type Signature, type Sort } from '../laws/signature.js';
import type { Lexicon } from './fold.js';

/** The steps of each action against which a listing is checked. */
const CHECKED_STEPS = 12;

export type Namer = (wanted: string, arity: number) => string;

/** Gives each run its lexicon for any signature. */
export function lexicons(evidence: Evidence, nameFor: Namer): (signature: Signature) => Lexicon {
  const names = new Map<string, string>();
  return (signature) => {
    const listings = new Map<Sort, ReturnType<typeof listingOf>>();
    return {
      actions: signature.actions,
      predicates: new Map([...signature.perceived, ...signature.derived]),
      name(wanted, repeat, arity) {
        const key = `${repeat} ${wanted}`;
        if (!names.has(key) || isProtected(names.get(key)!, arity)) names.set(key, nameFor(wanted, arity));
        return names.get(key)!;
      },
      listing: (sort, entity) =>
        (listings.get(sort) ?? listings.set(sort, listingOf(sort, signature, evidence)).get(sort))?.(entity),
    };
  };
}

/** A predicate that has always had a fact for each entity of the sort, whether in a fact or in an action. */
function listingOf(
  sort: Sort,
  { perceived, actions }: Signature,
  evidence: Evidence,
): ((entity: string) => Literal) | undefined {
  if (!isEntity(sort)) return undefined;
  const places = [...perceived].flatMap(([predicate, sorts]) =>
    sorts.flatMap((each, position) => (each === sort ? [{ predicate, position, arity: sorts.length }] : [])),
  );
  let candidates = places;
  for (const { trail, time, action } of evidence.all(CHECKED_STEPS)) {
    const at = ({ predicate, position }: (typeof places)[number]): number[] =>
      trail.states[time].facts(predicate).rows.map((row) => row[position]);
    const all = new Set([
      ...places.flatMap(at),
      ...action.row.filter((_, i) => actions.get(action.predicate)![i] === sort),
    ]);
    candidates = candidates.filter((place) => new Set(at(place)).size === all.size);
    if (candidates.length === 0) return undefined;
  }
  // Only a fact about one entity alone says that it is of a kind. A relation that all had so far may not last.
  const listing = candidates.find(({ predicate }) => perceived.get(predicate)!.filter(isEntity).length === 1);
  return (
    listing &&
    ((entity) =>
      callOf(
        listing.predicate,
        Array.from({ length: listing.arity }, (_, i) => variable(i === listing.position ? entity : `Any${i}`)),
      ))
  );
}
