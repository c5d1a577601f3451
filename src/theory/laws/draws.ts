// A new thing may come with an attribute that is drawn by chance. When it comes is then one question, and what it is
// another, so the learner first takes the attribute as given, and only then makes a law for each value.
import type { Row } from '../../planning/facts.js';
import { entitiesIn, type Change } from './changes.js';
import type { Step } from './effect.js';
import type { Reference } from './reference.js';
import { isAttribute, isEntity, isQuantity, type Signature } from './signature.js';

/** The place of the attribute, if the change gives one to a thing that was not there. */
export function drawnPlace({ added, atom }: Change, step: Step, signature: Signature): number | undefined {
  const sorts = signature.perceived.get(atom.predicate)!;
  if (!added || signature.partial || sorts.some(isQuantity) || sorts.filter(isAttribute).length !== 1) return undefined;
  const known = entitiesIn(step.showing.experience.before, signature);
  return atom.row.some((symbol, i) => isEntity(sorts[i]) && !known.has(symbol))
    ? sorts.findIndex(isAttribute)
    : undefined;
}

/** In each step, the value that came. Where none did, any will do to show the law wrong. */
export function drawnReference(
  { atom }: Change,
  place: number,
  steps: readonly Step[],
  signature: Signature,
): Reference {
  const values = steps.map((step): Row => {
    const isLike = (change: Change): boolean =>
      change.atom.predicate === atom.predicate && drawnPlace(change, step, signature) === place;
    return [([...step.changes.values()].find(isLike)?.atom ?? atom).row[place]];
  });
  const sort = signature.perceived.get(atom.predicate)![place];
  return { way: { kind: 'drawn' }, sort, values, single: true, needs: [], rank: 0 };
}

export function isDrawn({ way }: Reference): boolean {
  return way.kind === 'drawn';
}
