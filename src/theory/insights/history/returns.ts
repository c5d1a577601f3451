// What a thing has shown before. A value that is hidden for a while and always comes back was there all along.
import { addNew } from '../../../logic/collections.js';
import { nameOf } from '../../../logic/term.js';
import type { Experience } from '../../laws/experience.js';
import type { Proposal, Source } from '../../laws/inquiry.js';
import { callOf } from '../../laws/phrasing.js';
import { isEntity, isQuantity } from '../../laws/signature.js';
import { targetsOf, type Target } from '../targets.js';
import { newConcept, SELF } from '../vocabulary.js';
import { counterClause, type Counter } from './counter.js';
import { subjectsFor } from './timeline.js';

/** Of the values that came to things which had had one, so many must be the same again, and such a share. */
const RETURNS = { least: 12, share: 0.95 };

export function returns(): Source {
  const proposed = new Set<string>();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    for (const target of targets) {
      const { key, predicate, sorts, misses } = target;
      const isValue = key.startsWith('+') && sorts.length === 2 && isEntity(sorts[0]) && !isQuantity(sorts[1]);
      if (!isValue || misses < RETURNS.least || !comesBack(target, steps)) continue;
      if (!addNew(proposed, `${key} ${Math.floor(Math.log2(survey.steps))}`)) continue;
      const subjects = subjectsFor(sorts);
      const fact = callOf(predicate!, subjects);
      const counter: Counter = { kind: 'times', subjects, body: [fact], least: 1 };
      const draft = { words: ['once', nameOf(fact)], sorts, clauses: [counterClause(SELF, counter)] };
      const concept = newConcept(draft, 'counter', survey);
      if (concept) yield { concepts: [{ ...concept, counter }] };
    }
  };
}

function comesBack({ predicate, happened }: Target, steps: readonly Experience[]): boolean {
  const areSame = steps.flatMap(({ trail, time }, i) =>
    happened[i].flatMap(([thing, value]) => {
      const last = trail.states
        .slice(0, time + 1)
        .findLast((state) => state.facts(predicate!).having(0, thing).length > 0);
      return last ? last.facts(predicate!).has([thing, value]) : [];
    }),
  );
  return areSame.filter(Boolean).length >= Math.max(RETURNS.least, RETURNS.share * areSame.length);
}
