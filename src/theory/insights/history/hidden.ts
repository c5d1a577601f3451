// A hidden property of an object or a pair: the union of those signs in its history that best settles the laws' doubts.
import { canonicalClause } from '../../../logic/canonical.js';
import { grouped } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import type { Proposal, Survey } from '../../laws/inquiry.js';
import type { Concept } from '../../theory.js';
import { questionsOf, type Question } from '../questions.js';
import { distinct, isContradictory, isPatchwork } from '../triage.js';
import { newConcept, type Draft } from '../vocabulary.js';
import { Screen } from './screen.js';
import { changeSign, signsOf, type Sign } from './signs.js';

/** Laws that leave less unexplained have no need of a hidden cause. */
const LEAST_ERROR_BITS = 50;
/** The best signs on their own, from which a union is made. */
const MOST_SIGNS = 6;
/** A property of one entity, and of a pair. */
const MOST_PROPOSALS = 2;

interface Union {
  readonly signs: readonly Sign[];
  readonly profit: number;
}

export function* hiddenProperties(survey: Survey): Iterable<Proposal> {
  if (sumBy(survey.inquiries, ({ errorBits }) => errorBits) < LEAST_ERROR_BITS) return;
  const open = questionsOf(survey).filter(isPatchwork).filter(isSteady);
  const replaces = [...new Set(open.flatMap(({ recalled }) => recalled))];
  // A property that was found early may have been a narrow sign of a wider one.
  if (replaces.length > 0) for (const concept of propertiesFor(open, survey)) yield { concepts: [concept], replaces };
  const unanswered = open.filter(({ recalled }) => recalled.length === 0);
  for (const concept of propertiesFor(unanswered, survey)) yield { concepts: [concept] };
}

/** No property of objects explains why one state of one episode had both answers, unless it was misperceived. */
function isSteady({ cases, inquiry }: Question): boolean {
  const byTrail = grouped(cases, ({ experience }) => experience.trail);
  return inquiry.noisy === true || ![...byTrail.values()].some(isContradictory);
}

function* propertiesFor(questions: readonly Question[], survey: Survey): Iterable<Concept> {
  const screen = new Screen(distinct(questions), survey);
  const bySorts = new Map<string, Map<string, Sign>>();
  for (const sign of questions.flatMap(signsFor)) {
    const alike = bySorts.get(sign.sorts.join()) ?? new Map<string, Sign>();
    bySorts.set(sign.sorts.join(), alike.set(canonicalClause(sign.clause).key, sign));
  }
  const unions = [...bySorts.values()].map((signs) => bestUnion([...signs.values()], screen));
  for (const { signs } of unions
    .filter(({ profit }) => profit > 0)
    .sort((a, b) => b.profit - a.profit)
    .slice(0, MOST_PROPOSALS)) {
    const concept = newConcept(draftOf(signs), 'history', survey);
    if (concept) yield concept;
  }
}

function signsFor(question: Question): Sign[] {
  const signs = signsOf(question);
  return [
    ...signs,
    ...signs.filter(({ sorts }) => sorts.length === 1).map(({ sorts }) => changeSign(question, sorts[0])),
  ];
}

/** Adds one sign at a time, while the profit rises. */
function bestUnion(all: readonly Sign[], screen: Screen): Union {
  const extended = (signs: readonly Sign[], others: readonly Sign[]): Union[] =>
    others
      .filter((sign) => !signs.includes(sign))
      .map((sign) => ({ signs: [...signs, sign], profit: screen.profitOf(draftOf([...signs, sign])) }))
      .sort((a, b) => b.profit - a.profit);
  const singles = extended([], all).slice(0, MOST_SIGNS);
  for (let [best] = singles; ;) {
    const [next] = extended(
      best.signs,
      singles.flatMap(({ signs }) => signs),
    );
    if (!next || next.profit <= best.profit) return best;
    best = next;
  }
}

function draftOf(signs: readonly Sign[]): Draft {
  const words = [...new Set(signs.map((sign) => sign.words.join('_')))].join('_or_');
  return { words: [words], sorts: signs[0].sorts, clauses: signs.map(({ clause }) => clause) };
}
