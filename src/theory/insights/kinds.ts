// A law about every thing of a kind has to find them. Where no one predicate lists them all, a concept can.
import { cheapest } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { literal } from '../../logic/term.js';
import { thingsIn, type Place } from '../../planning/naming.js';
import type { Experience } from '../laws/experience.js';
import type { Proposal, Source } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity, type Signature, type Sort } from '../laws/signature.js';
import { placesOf } from './newcomers.js';
import { asideIn, targetsOf } from './targets.js';
import { listingGoal, newConcept, SELF, variablesFor } from './vocabulary.js';

/** It is proposed once things that no action named have changed so often, and again when that has grown by the factor. */
const CHANGES = { least: 8, growth: 3 };

export function kinds(): Source {
  const proposed = new Map<Sort, number>();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const inquiry = { ...survey.inquiries[0], evidence: steps };
    const open = targets.filter(({ misses }) => misses > 0);
    for (const sort of new Set(open.flatMap(({ sorts }) => sorts.filter(isEntity)))) {
      const changes = sumBy(
        open.filter(({ sorts }) => sorts.includes(sort)),
        (target) => asideIn(target, steps).length,
      );
      const [thing] = variablesFor([sort]);
      if (changes < Math.max(CHANGES.least, CHANGES.growth * (proposed.get(sort) ?? 0))) continue;
      proposed.set(sort, changes);
      if (listingGoal(inquiry, sort, thing) || survey.concepts.some(({ naming, sorts }) => naming && sorts[0] === sort))
        continue;
      const clauses = coveringPlaces(sort, steps, inquiry.signature).map(([predicate, position]) => ({
        head: literal(SELF, [thing]),
        body: [callOf(predicate, { [position]: thing })],
      }));
      const concept = newConcept({ words: ['is', sort], sorts: [sort], clauses }, 'kind', survey);
      if (concept) yield { concepts: [concept] };
    }
  };
}

/** A few places in facts at one of which each thing of the sort always stands. */
function coveringPlaces(sort: Sort, steps: readonly Experience[], { perceived }: Signature): Place[] {
  const all = placesOf(sort, perceived);
  const countIn = (mentions: readonly Place[]): number =>
    sumBy(steps, ({ before }) => thingsIn(before, { mentions }).size);
  const [chosen, wanted]: [Place[], number] = [[], countIn(all)];
  while (countIn(chosen) < wanted) chosen.push(cheapest(all, (place) => -countIn([...chosen, place])));
  return chosen;
}
