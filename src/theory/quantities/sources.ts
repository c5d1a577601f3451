// Concepts that the changes of quantities suggest: what an object's past shows of it, and chains that move together.
import { sumBy } from '../../logic/sums.js';
import { variablesOf } from '../../logic/term.js';
import { isFolded } from '../folding/unfold.js';
import { chainDraft } from '../insights/recursion/chain.js';
import { linksOf, TO, type Link } from '../insights/recursion/links.js';
import { listingGoal, newConcept, type Draft } from '../insights/vocabulary.js';
import type { Fit, Inquiry, Proposal, Source, Survey } from '../laws/inquiry.js';
import { lawBits } from '../laws/length.js';
import type { Origin } from '../theory.js';

import { criteriaIn, loosenedCriteria } from './criteria.js';
import { offsetTables } from './offsets.js';
import { pastsFor } from './pasts.js';
import { keySortsOf } from './quantity.js';
import { shiftsIn, watchesFor, type Shift } from './shifts.js';

/** With less left unexplained, no concept can pay for its definition. */
const LEAST_DOUBT = 30;
/** A proposal that did not pay is made again once the laws and their errors differ by this many bits. */
const LEAST_NEWS = 20;

type Asked = Inquiry & Fit;

export function quantitySources(): Source[] {
  const inDoubt = (draftsFor: (inquiry: Asked, shifts: readonly Shift[][]) => Draft[][]) => (inquiry: Asked) => {
    const watches = inquiry.errorBits > LEAST_DOUBT ? watchesFor(inquiry) : [];
    const asked = watches.filter(({ quantity }) => !inquiry.signature.given?.has(quantity.predicate));
    const shifts = asked.flatMap((watch) => inquiry.evidence.map((step) => shiftsIn(step, watch)));
    return shifts.flat().length > 0 ? draftsFor(inquiry, shifts) : [];
  };
  return [
    offsetTables,
    sourceOf('recursion', inDoubt(chainsFor)),
    sourceOf('history', inDoubt(pastsFor)),
    sourceOf('threshold', (inquiry) => criteriaIn(inquiry).map((draft) => [draft])),
    loosenedCriteria,
  ];
}

/** Each list of drafts is one proposal, less those that the theory has. */
function sourceOf(origin: Origin, draftsFor: (inquiry: Asked) => Draft[][]): Source {
  const stakes = new Map<string, number>();
  return function* (survey: Survey): Iterable<Proposal> {
    const stake = sumBy(survey.inquiries, ({ laws, errorBits }) => sumBy(laws, lawBits) + errorBits);
    const company = survey.concepts.filter((concept) => !isFolded(concept)).map(({ name }) => name);
    const offers = new Map(
      survey.inquiries.flatMap(draftsFor).map((each) => [each.map(({ words }) => words).join(), each]),
    );
    for (const [words, drafts] of offers) {
      const key = `${words} ${company.join()}`;
      if (Math.abs(stake - (stakes.get(key) ?? Infinity)) < LEAST_NEWS) continue;
      stakes.set(key, stake);
      // A survey offers each concept once, and these may come alone and in company.
      const concepts = drafts.flatMap((draft) => newConcept(draft, origin, { ...survey }) ?? []);
      if (concepts.length > 0) yield { concepts };
    }
  };
}

/** Where a step changes several entities, each relation between them may run on for any number of links. */
function chainsFor(inquiry: Asked, shifts: readonly Shift[][]): Draft[][] {
  const sorts = shifts.flatMap(([first, second]) => (second ? keySortsOf(first.watch.quantity) : []));
  // A law can follow a chain either way, so one direction will do.
  const isForward = ({ goals }: Link): boolean =>
    [...variablesOf(goals)].find((name) => name === 'From' || name === 'To') === 'From';
  return linksOf(inquiry, 'l')
    .filter((way) => way.from === way.to && way.key === undefined && sorts.includes(way.from) && isForward(way))
    .map((way) => {
      const starter = listingGoal(inquiry, way.from, TO);
      return [
        chainDraft({ sort: way.from, ways: [way], guards: [] }, [], {
          starters: starter === undefined ? undefined : [starter],
        }),
      ];
    });
}
