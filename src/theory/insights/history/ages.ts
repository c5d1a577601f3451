// How long a thing has been where it is. Things that move at a pace of their own go by that.
import { sequenceBits } from '../../../logic/bits.js';
import { cheapest, indices } from '../../../logic/collections.js';
import { sum, sumBy } from '../../../logic/sums.js';
import { indicatorOf, nameOf } from '../../../logic/term.js';
import { askedIn, NEXT } from '../../../planning/context.js';
import type { Row } from '../../../planning/facts.js';
import type { Experience } from '../../laws/experience.js';
import type { Proposal, Source, Survey } from '../../laws/inquiry.js';
import { callOf } from '../../laws/phrasing.js';
import { isEntity, isQuantity } from '../../laws/signature.js';
import type { Concept, Support } from '../../theory.js';
import { targetsOf, type Target } from '../targets.js';
import { newConcept, SELF } from '../vocabulary.js';
import { counterClause, LONGEST_COUNT, type Counter } from './counter.js';
import { subjectsFor } from './timeline.js';

/** A predicate is searched once it has been missed so often, and again when the run has grown by the factor. */
const [LEAST_MISSES, GROWTH] = [12, 1.6];
/** What knowing the ages must save in telling when facts come or go: in bits, and as a share of the doubt. */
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
    const found = targets
      .filter((target) => isOpen(target) && !follows(target))
      .flatMap((target) => {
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

/** Whether it mostly goes with something else in the same step, so that its misses are that one's. */
function follows({ rules }: Target): boolean {
  const casesOf = (some: Target['rules']): number => sumBy(some, (rule) => (rule as Partial<Support>).right ?? 0);
  return (
    2 * casesOf(rules.filter((rule) => askedIn([rule], NEXT).length > 0 && !('chance' in rule && rule.chance))) >
    casesOf(rules)
  );
}

/** How ages tell when each fact ends or, by the youngest, when any comes. What an action names is its own affair. */
function oldestToTell({ predicate }: Target, steps: readonly Experience[]): Telling | undefined {
  const [endings, comings] = [new Hazard(), new Hazard()];
  for (const { trail, time, action } of steps) {
    const [now, next] = [time, time + 1].map((at) => trail.states[at].facts(predicate!));
    const isAside = (row: Row): boolean => !row.some((each) => action.row.includes(each));
    const all = now.rows.filter(isAside).map((row) => {
      let age = 0;
      while (age < Math.min(time, LONGEST_COUNT) && trail.states[time - age - 1].facts(predicate!).has(row)) age++;
      endings.note(age, !next.has(row));
      return age;
    });
    if (all.length > 0)
      comings.note(
        Math.min(...all),
        next.rows.some((row) => isAside(row) && !now.has(row)),
      );
  }
  return cheapest(
    [endings, comings].flatMap((hazard) => hazard.telling() ?? []),
    ({ gain }) => -gain,
  );
}

interface Telling {
  /** The age beyond which all go alike. */
  readonly most: number;
  readonly gain: number;
}

/** How often something happened at each age. */
class Hazard {
  private readonly hits = new Int32Array(LONGEST_COUNT + 1);
  private readonly misses = new Int32Array(LONGEST_COUNT + 1);

  note(age: number, happened: boolean): void {
    (happened ? this.hits : this.misses)[age]++;
  }

  telling(): Telling | undefined {
    const { hits, misses } = this;
    const bitsUpTo = (most: number): number =>
      sumBy(indices(most), (age) => sequenceBits(hits[age], misses[age])) +
      sequenceBits(sum(hits.subarray(most)), sum(misses.subarray(most)));
    const most = cheapest(indices(LONGEST_COUNT + 1), bitsUpTo);
    const gain = bitsUpTo(0) - bitsUpTo(most);
    return gain >= Math.max(GAIN.bits, GAIN.share * bitsUpTo(0)) ? { most, gain } : undefined;
  }
}

function proposalFor({ predicate, sorts }: Target, most: number, survey: Survey): Proposal | undefined {
  const subjects = subjectsFor(sorts);
  const fact = callOf(predicate!, subjects);
  // Older ages may come to matter with more steps.
  const counter: Counter = {
    kind: 'age',
    subjects,
    body: [fact],
    least: 1,
    most: Math.min(LONGEST_COUNT, 2 * most + 2),
  };
  const isKnown = ({ counter: own }: Concept): boolean => own?.kind === 'age' && indicatorOf(own.body[0]) === predicate;
  if (survey.concepts.some(isKnown)) return undefined;
  const draft = { words: [nameOf(fact), 'for'], sorts: [...sorts, '#steps'], clauses: [counterClause(SELF, counter)] };
  const concept = newConcept(draft, 'counter', survey);
  return concept && { concepts: [{ ...concept, counter }], effects: [predicate!], isForLaws: true };
}
