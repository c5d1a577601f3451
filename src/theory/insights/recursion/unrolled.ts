// Recursion in conditions: a law that follows one relation link by link is offered the chain of any length.
import { indicatorOf } from '../../../logic/term.js';
import type { Source } from '../../laws/inquiry.js';
import { Backoff } from '../backoff.js';
import { questionsOf } from '../questions.js';
import { answering, distinct, unrolledIn } from '../triage.js';
import { listingGoal, newConcept } from '../vocabulary.js';
import { chainDraft } from './chain.js';
import { stepsOf, TO } from './links.js';

export function unrolledChains(): Source {
  const backoff = new Backoff();
  return function* (survey) {
    for (const question of distinct(questionsOf(survey))) {
      const { inquiry, laws, sorts, doubt } = question;
      // With a third argument, such as a direction, the chain would wander all over a map.
      const relation = laws.flatMap(unrolledIn).find((predicate) => predicate.endsWith('/2'));
      const way = relation && stepsOf(inquiry).find(({ goals }) => goals.map(indicatorOf).join() === relation);
      if (!way || laws.length > 1 || doubt > 0 || !backoff.allows(question)) continue;
      const anyone = listingGoal(inquiry, way.from, TO);
      const draft = chainDraft({ sort: way.from, ways: [way], guards: [] }, sorts, {
        starters: anyone ? [anyone] : undefined,
      });
      const concept = newConcept(draft, 'recursion', survey);
      if (concept) yield* answering([concept], question);
    }
  };
}
