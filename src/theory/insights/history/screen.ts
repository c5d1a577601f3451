// Estimates what a concept from history would save: how much better the questions are answered with it than without.
import { goalBits } from '../../../logic/bits.js';
import { grouped } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import type { Clause } from '../../../logic/term.js';
import { atomHash } from '../../../planning/state.js';
import type { Experience, Trail } from '../../laws/experience.js';
import type { Survey } from '../../laws/inquiry.js';
import type { Case } from '../effects.js';
import { answerBits, type Question } from '../questions.js';
import { conditionBits } from '../triage.js';
import { SELF, type Draft } from '../vocabulary.js';
import { hindsightBits, LEAST_REPEATS, recalledBy, signsBits } from './recall.js';
import { castsOf, partiesTo } from './signs.js';

/** It does not see the laws that the concept makes possible, so it is lenient. */
const LENIENCE = 0.7;
/** The price of a law's rate, and of a bare law. */
const [CHANCE_BITS, LAW_BITS] = [32, 14];
/** An effect that stays rarer than this where the property holds is taken for misperception. */
const LEAST_RATE = 0.4;
/** Signs are read from whole episodes, up to so many steps in all. */
const MOST_STEPS = 1500;

/** One way to apply a concept to a question. */
interface Casting {
  readonly sorts: string;
  /** For each case, the hash of the concept's fact, and for each clause whether it gives that fact. */
  readonly facts: readonly number[];
  readonly holds: Map<Clause, boolean[]>;
}

interface Asked {
  readonly question: Question;
  /** Those in the episodes that are read, and what the present laws leave unsaid of them. */
  readonly cases: readonly Case[];
  readonly doubt: number;
  readonly castings: readonly Casting[];
}

export class Screen {
  private readonly evidence: readonly Experience[];
  private readonly asked: readonly Asked[];

  constructor(
    questions: readonly Question[],
    private readonly survey: Survey,
  ) {
    const evidence = survey.inquiries.flatMap((inquiry) => inquiry.evidence);
    const trails = new Set<Trail>();
    let room = MOST_STEPS;
    for (const { trail } of evidence) {
      if (room <= 0 || trails.has(trail)) continue;
      trails.add(trail);
      room -= trail.actions.length;
    }
    this.evidence = evidence.filter(({ trail }) => trails.has(trail));
    this.asked = questions.map((question) => {
      const cases = question.cases.filter(({ experience }) => trails.has(experience.trail));
      const parties = partiesTo(question);
      const castings = castsOf(parties).map((cast) => ({
        sorts: cast.map((place) => parties[place].sort).join(),
        facts: cases.map((each) =>
          atomHash({ predicate: `${SELF}/${cast.length}`, row: cast.map((place) => parties[place].of(each)) }),
        ),
        holds: new Map(),
      }));
      return {
        question,
        cases,
        castings: castings.filter(({ facts }) => recurs(cases, facts)),
        doubt: answerBits(cases, ({ verdict }) => verdict),
      };
    });
  }

  profitOf(draft: Draft): number {
    const [{ signature, language }] = this.survey.inquiries;
    const gains = this.asked.map((asked) => {
      const fitting = asked.castings.filter(({ sorts }) => sorts === draft.sorts.join());
      const savings = fitting.map((casting) => {
        const columns = draft.clauses.map((clause) => this.holds(clause, casting, asked.cases));
        return savingOn(
          asked,
          asked.cases.map((_, i) => columns.some((column) => column[i])),
        );
      });
      return Math.max(0, Math.max(...savings) - goalBits(draft.clauses[0].head));
    });
    const askers = this.asked.flatMap(({ question }, i) => (gains[i] > 0 ? question.inquiry.action : []));
    const steps = this.evidence.filter(({ action }) => askers.includes(action.predicate));
    const hindsight = hindsightBits({ ...draft, name: SELF, origin: 'history' }, steps, signature, language);
    return sumBy(gains, (gain) => gain) - LENIENCE * signsBits(draft.clauses) - hindsight;
  }

  private holds(clause: Clause, { facts, holds }: Casting, cases: readonly Case[]): boolean[] {
    const [{ language }] = this.survey.inquiries;
    const column =
      holds.get(clause) ??
      cases.map(({ experience }, i) => recalledBy(clause, experience.trail, language).has(facts[i]));
    holds.set(clause, column);
    return column;
  }
}

/** As a further condition of the present laws, or as the only one of a law that replaces them. */
function savingOn({ question, cases, doubt }: Asked, holds: readonly boolean[]): number {
  const hits = cases.filter(({ happened }, i) => happened && holds[i]).length;
  if (hits < LEAST_RATE * holds.filter(Boolean).length && question.inquiry.noisy) return 0;
  const left = answerBits(cases, ({ verdict }, i) => 2 * verdict + Number(holds[i]));
  const rates = CHANCE_BITS * question.laws.filter(({ chance }) => chance).length;
  const present = question.stake - question.doubt + doubt + rates;
  return Math.max(
    doubt - left + (left < doubt / 2 ? rates : 0),
    present - LAW_BITS - conditionBits(question, cases, holds),
  );
}

/** A property of things that are each put to the test once would only say that it worked because it worked. */
function recurs(cases: readonly Case[], facts: readonly number[]): boolean {
  const tests = cases.flatMap(({ experience, verdict, happened }, i) =>
    verdict > 0 || happened ? { trail: experience.trail, fact: facts[i] } : [],
  );
  const repeatsIn = (own: typeof tests): number => own.length - new Set(own.map(({ fact }) => fact)).size;
  return sumBy(grouped(tests, ({ trail }) => trail).values(), repeatsIn) >= LEAST_REPEATS;
}
