// Estimates what a concept from history would save: how much better the questions are answered with it than without.
import { goalBits } from '../../../logic/bits.js';
import type { Clause } from '../../../logic/term.js';
import { atomHash } from '../../../planning/state.js';
import type { Experience, Trail } from '../../laws/experience.js';
import type { Survey } from '../../laws/inquiry.js';
import { answerBits, type Case, type Question } from '../questions.js';
import { draftBits, SELF, type Draft } from '../vocabulary.js';
import { hindsightBits, recalledBy } from './recall.js';
import { castsOf, partiesTo } from './signs.js';

/** It sees neither the laws that the concept makes needless nor those that it makes possible, so it is lenient. */
const LENIENCE = 0.7;
/** Signs are read from whole episodes, up to so many steps in all. */
const MOST_STEPS = 1500;

/** One way to apply a concept to a question. */
interface Casting {
  readonly sorts: string;
  /** For each case, the hash of the concept's fact, and for each clause whether it gives that fact. */
  readonly facts: readonly number[];
  readonly holds: Map<Clause, boolean[]>;
}

export class Screen {
  private readonly evidence: readonly Experience[];
  private readonly asked: readonly { cases: Case[]; castings: Casting[]; doubt: number }[];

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
      return { cases, castings, doubt: answerBits(cases, ({ verdict }) => verdict) };
    });
  }

  profitOf(draft: Draft): number {
    const [{ signature, language }] = this.survey.inquiries;
    const gains = this.asked.map(({ cases, castings, doubt }) => {
      const left = castings
        .filter(({ sorts }) => sorts === draft.sorts.join())
        .map((casting) => draft.clauses.map((clause) => this.holds(clause, casting, cases)))
        .map((columns) =>
          answerBits(cases, ({ verdict }, i) => 2 * verdict + Number(columns.some((column) => column[i]))),
        );
      return Math.max(0, doubt - Math.min(...left) - goalBits(draft.clauses[0].head));
    });
    const hindsight = hindsightBits({ ...draft, name: SELF, origin: 'history' }, this.evidence, signature, language);
    return gains.reduce((sum, gain) => sum + gain, 0) - LENIENCE * (draftBits(draft) + hindsight);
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
