// How long a thing has been where it is. Things that move at a pace of their own go by that.
import { sequenceBits } from '../../../logic/bits.js';
import { cheapest, indices } from '../../../logic/collections.js';
import { sum, sumBy } from '../../../logic/sums.js';
import { indicatorOf, nameOf } from '../../../logic/term.js';
import { Facts } from '../../../planning/state.js';
import type { Experience } from '../../laws/experience.js';
import type { Proposal, Source, Survey } from '../../laws/inquiry.js';
import { callOf } from '../../laws/phrasing.js';
import { isEntity, isQuantity } from '../../laws/signature.js';
import { targetsOf, type Target } from '../targets.js';
import { newConcept, SELF } from '../vocabulary.js';
import { counterClause, LONGEST_COUNT, type Counter } from './counter.js';
import { subjectsFor } from './timeline.js';

/** A predicate is searched once it has been missed so often, and again when the run has grown by the factor. */
const [LEAST_MISSES, GROWTH] = [12, 1.6];
/** What knowing the ages must save in telling when facts end: in bits, and as a share of the doubt. */
const GAIN = { bits: 24, share: 0.08 };

export function ages(): Source {
  const searched = new Map<string, number>();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const isOpen = ({ key, sorts, misses }: Target): boolean =>
      key.startsWith('-') &&
      sorts.some(isEntity) &&
      !sorts.some(isQuantity) &&
      misses >= LEAST_MISSES &&
      survey.steps >= GROWTH * (searched.get(key) ?? 0);
    const found = targets.filter(isOpen).flatMap((target) => {
      const best = oldestToTell(target, steps);
      return best ? { target, ...best } : [];
    });
    for (const { target, most } of found.sort((a, b) => b.gain - a.gain)) {
      searched.set(target.key, survey.steps);
      const proposal = proposalFor(target, most, survey);
      if (proposal) yield proposal;
    }
  };
}

/** The age beyond which facts end alike, if those below it tell enough. What an action names is its own affair. */
function oldestToTell(
  { predicate, happened }: Target,
  steps: readonly Experience[],
): { most: number; gain: number } | undefined {
  const [ended, lasted] = [0, 0].map(() => new Int32Array(LONGEST_COUNT + 1));
  steps.forEach(({ trail, time, before, action }, i) => {
    const gone = new Facts(happened[i]);
    for (const row of before.facts(predicate!).rows) {
      if (row.some((each) => action.row.includes(each))) continue;
      let age = 0;
      while (age < Math.min(time, LONGEST_COUNT) && trail.states[time - age - 1].facts(predicate!).has(row)) age++;
      (gone.has(row) ? ended : lasted)[age]++;
    }
  });
  const bitsUpTo = (most: number): number =>
    sumBy(indices(most), (age) => sequenceBits(ended[age], lasted[age])) +
    sequenceBits(sum(ended.subarray(most)), sum(lasted.subarray(most)));
  const most = cheapest(indices(LONGEST_COUNT + 1), bitsUpTo);
  const gain = bitsUpTo(0) - bitsUpTo(most);
  return gain >= Math.max(GAIN.bits, GAIN.share * bitsUpTo(0)) ? { most, gain } : undefined;
}

function proposalFor({ predicate, sorts }: Target, most: number, survey: Survey): Proposal | undefined {
  const subjects = subjectsFor(sorts);
  const fact = callOf(predicate!, subjects);
  const counter: Counter = { kind: 'age', subjects, body: [fact], least: 1, most };
  const replaces = survey.concepts.filter(
    (each) => each.counter?.kind === 'age' && indicatorOf(each.counter.body[0]) === predicate,
  );
  if (replaces.some((each) => 2 * each.counter!.most! > most)) return undefined;
  const draft = { words: [nameOf(fact), 'for'], sorts: [...sorts, '#steps'], clauses: [counterClause(SELF, counter)] };
  const concept = newConcept(draft, 'counter', survey);
  return concept && { concepts: [{ ...concept, counter }], replaces, effects: [predicate!], isForLaws: true };
}
