// A hidden property of an object or a pair: the union of those signs in its history that best settles the laws' doubts.
import { goalBits } from '../../../logic/bits.js';
import { canonicalClause } from '../../../logic/canonical.js';
import { atomHash } from '../../../planning/state.js';
import type { Trail } from '../../laws/experience.js';
import type { Proposal, Survey } from '../../laws/inquiry.js';
import type { Concept } from '../../theory.js';
import { answerBits, distinct, questionsOf, type Case, type Question } from '../questions.js';
import { christened, draftBits, SELF, type Draft } from '../vocabulary.js';
import { hindsightBits, recalledBy } from './recall.js';
import { castsOf, changeSign, partiesTo, signsOf, type Party, type Sign } from './signs.js';

/** Below this, doubt is only the cost of learning that a law always holds. */
const LEAST_DOUBT = 12;
/** The length of the shortest sign, and of a call to it. */
const LEAST_TOTAL_DOUBT = 40;
/** The screen sees neither the laws that the concept makes needless nor those that it makes possible, so it is lenient. */
const LENIENCE = 0.7;
/** Signs are read from the latest episodes, up to so many steps. */
const MOST_STEPS = 1500;

export function* hiddenProperties(survey: Survey): Iterable<Proposal> {
  const doubtful = questionsOf(survey).filter(({ doubt }) => doubt > LEAST_DOUBT);
  if (doubtful.reduce((sum, { doubt }) => sum + doubt, 0) < LEAST_TOTAL_DOUBT) return;
  const screen = new Screen(distinct(doubtful), survey);
  const kinds = new Map<string, Map<string, Sign>>();
  for (const sign of doubtful.flatMap(signsFor)) {
    const kind = kinds.get(sign.sorts.join()) ?? new Map<string, Sign>();
    kinds.set(sign.sorts.join(), kind.set(canonicalClause(sign.clause).key, sign));
  }
  const unions = [...kinds.values()].map((signs) => bestUnion([...signs.values()], screen));
  for (const { signs } of unions.filter(({ profit }) => profit > 0).sort((a, b) => b.profit - a.profit)) {
    const concept = christened(draftOf(signs), 'history', survey);
    if (concept) yield { concepts: [concept] };
  }
}

function signsFor(question: Question): Sign[] {
  const signs = signsOf(question);
  return [
    ...signs,
    ...signs.filter(({ sorts }) => sorts.length === 1).map(({ sorts }) => changeSign(question, sorts[0])),
  ];
}

function bestUnion(all: readonly Sign[], screen: Screen): { signs: Sign[]; profit: number } {
  for (let best = { signs: [] as Sign[], profit: -Infinity }; ;) {
    const [next] = all
      .filter((sign) => !best.signs.includes(sign))
      .map((sign) => [...best.signs, sign])
      .map((signs) => ({ signs, profit: screen.profitOf(draftOf(signs)) }))
      .sort((a, b) => b.profit - a.profit);
    if (!next || next.profit <= best.profit) return best;
    best = next;
  }
}

function draftOf(signs: readonly Sign[]): Draft {
  const words = [...new Set(signs.map((sign) => sign.words.join('_')))].join('_or_');
  return { words: [words], sorts: signs[0].sorts, clauses: signs.map(({ clause }) => clause) };
}

/** Estimates what a concept would save, by how much better the questions are answered with it than by the laws alone. */
class Screen {
  private readonly trails = new Set<Trail>();
  private readonly asked: { cases: Case[]; casts: Party[][]; doubt: number }[];

  constructor(
    questions: readonly Question[],
    private readonly survey: Survey,
  ) {
    let steps = 0;
    for (const { trail } of questions[0].inquiry.evidence.toReversed()) {
      if (steps < MOST_STEPS && !this.trails.has(trail)) steps += trail.actions.length;
      if (steps < MOST_STEPS || this.trails.size === 0) this.trails.add(trail);
    }
    if (steps < MOST_STEPS)
      for (const { cases } of questions) for (const each of cases) this.trails.add(each.experience.trail);
    this.asked = questions.map((question) => {
      const cases = question.cases.filter(({ experience }) => this.trails.has(experience.trail));
      const parties = partiesTo(question);
      const casts = castsOf(parties).map((cast) => cast.map((place) => parties[place]));
      return { cases, casts, doubt: answerBits(cases, ({ verdict }) => verdict) };
    });
  }

  profitOf(draft: Draft): number {
    const [{ signature, language }] = this.survey.inquiries;
    const predicate = `${SELF}/${draft.sorts.length}`;
    const holds = (cast: readonly Party[], each: Case): boolean => {
      const hash = atomHash({ predicate, row: cast.map(({ of }) => of(each)) });
      return draft.clauses.some((clause) => recalledBy(clause, each.experience.trail, language).has(hash));
    };
    const gains = this.asked.map(({ cases, casts, doubt }) => {
      const fitting = casts.filter((cast) => cast.map(({ sort }) => sort).join() === draft.sorts.join());
      const left = fitting.map((cast) => answerBits(cases, (each) => `${each.verdict} ${holds(cast, each)}`));
      return Math.max(0, doubt - Math.min(...left) - goalBits(draft.clauses[0].head));
    });
    const concept: Concept = { ...draft, name: SELF, origin: 'history' };
    const evidence = this.survey.inquiries
      .flatMap((each) => each.evidence)
      .filter(({ trail }) => this.trails.has(trail));
    const price = draftBits(draft) + hindsightBits(concept, evidence, signature, language);
    return gains.reduce((sum, gain) => sum + gain, 0) - LENIENCE * price;
  }
}
