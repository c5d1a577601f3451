// Two laws may each work out a new value for one reading. An imagined state would then have both, the next one four, and
// so on without end. So there the first law has its way.
import { addNew, grouped } from '../logic/collections.js';
import { indicatorOf } from '../logic/term.js';
import type { Firing } from './firings.js';
import type { Law } from './model.js';
import { atomHash } from './state.js';

/** The sure laws that replace a fact of one predicate, and where among its effects each has the old fact and the new. */
export type Contest = ReadonlyMap<Law, Places>;

interface Places {
  readonly old: number;
  readonly new: number;
}

/** One for each predicate that several laws replace, one of them by a formula. */
export function contestedBy(laws: readonly Law[]): Contest[] {
  const replacements = laws.flatMap((law) =>
    law.adds.map(indicatorOf).flatMap((predicate) => {
      const places = placesIn(law, predicate);
      return places ? { law, predicate, places } : [];
    }),
  );
  const hasFormula = ({ law }: { law: Law }): boolean => law.body.some((goal) => indicatorOf(goal) === 'is/2');
  return [...grouped(replacements, ({ predicate }) => predicate).values()]
    .filter((own) => own.length > 1 && own.some(hasFormula))
    .map((own) => new Map(own.map(({ law, places }) => [law, places])));
}

export function withOneValue(firings: Firing[], contest: Contest): Firing[] {
  if (firings.length < 2) return firings;
  const replaced = new Set<number>();
  return firings.map((firing) => {
    const { law, added, deleted } = firing;
    const places = contest.get(law);
    if (!places) return firing;
    const [adds, deletes] = [law.adds.length, law.deletes.length];
    const isFirst = (i: number): boolean =>
      addNew(replaced, atomHash(deleted[Math.floor(i / adds) * deletes + places.old]));
    return { ...firing, added: added.filter((_, i) => i % adds !== places.new || isFirst(i)) };
  });
}

/** Among the effects of a sure law, if it gives one fact of the predicate for another. */
function placesIn({ adds, deletes, chance }: Law, predicate: string): Places | undefined {
  const [added, deleted] = [adds, deletes].map((facts) =>
    [...facts.keys()].filter((i) => indicatorOf(facts[i]) === predicate),
  );
  return !chance && added.length === 1 && deleted.length === 1 ? { old: deleted[0], new: added[0] } : undefined;
}
