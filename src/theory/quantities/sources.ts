// Concepts that the changes of quantities suggest: what an object's past shows of it, and chains that move together.
import { variablesOf } from '../../logic/term.js';
import { chainDraft } from '../insights/recursion/chain.js';
import { linksOf, TO, type Link } from '../insights/recursion/links.js';
import { listingGoal, newConcept, type Draft } from '../insights/vocabulary.js';
import type { Fit, Inquiry, Proposal, Source, Survey } from '../laws/inquiry.js';
import type { Origin } from '../theory.js';
import type { Analysis } from './analysis.js';
import { criteriaIn } from './criteria.js';
import type { QuantityLawgiver } from './lawgiver.js';
import { pastsFor } from './pasts.js';
import { keySortsOf } from './quantity.js';

/** With less left unexplained, no concept can pay for its definition. */
const LEAST_DOUBT = 30;

type Asked = Inquiry & Fit;

export function quantitySources(lawgiver: QuantityLawgiver): Source[] {
  const inDoubt = (draftsFor: (inquiry: Asked, analysis: Analysis) => Draft[][]) => (inquiry: Asked) =>
    inquiry.errorBits > LEAST_DOUBT ? draftsFor(inquiry, lawgiver.analysis(inquiry)) : [];
  return [
    sourceOf('recursion', inDoubt(chainsFor)),
    sourceOf('history', inDoubt(pastsFor)),
    sourceOf('threshold', (inquiry) => criteriaIn(inquiry).map((draft) => [draft])),
  ];
}

/** Each list of drafts is one proposal, less those that the theory has. */
function sourceOf(origin: Origin, draftsFor: (inquiry: Asked) => Draft[][]): Source {
  return function* (survey: Survey): Iterable<Proposal> {
    const offers = survey.inquiries.flatMap(draftsFor);
    for (const drafts of new Map(offers.map((each) => [each.map(({ words }) => words).join(), each])).values()) {
      // A survey offers each concept once, and these may come alone and in company.
      const concepts = drafts.flatMap((draft) => newConcept(draft, origin, { ...survey }) ?? []);
      if (concepts.length > 0) yield { concepts };
    }
  };
}

/** Where a step changes several entities, each relation between them may run on for any number of links. */
function chainsFor(inquiry: Asked, { shifts }: Analysis): Draft[][] {
  const sorts = [...shifts].flatMap(([{ quantity }, own]) =>
    own.some(({ moment }, i) => own[i + 1]?.moment === moment) ? keySortsOf(quantity) : [],
  );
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
