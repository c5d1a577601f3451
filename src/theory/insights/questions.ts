// An action's evidence as questions of yes or no, on which a source can try its ideas without relearning any law.
import { goalsBits, sequenceBits } from '../../logic/bits.js';
import { callsIn } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import type { Fit, Inquiry, Survey } from '../laws/inquiry.js';
import type { Sort } from '../laws/signature.js';
import type { Concept } from '../theory.js';
import { LEAST_SIGHTINGS, Sightings, type Case, type Effect } from './effects.js';
import { draftBits } from './vocabulary.js';

/** Whether an effect happened, in each case where it could have been seen. */
export interface Question {
  readonly inquiry: Inquiry & Fit;
  readonly effect: Effect;
  /** Of the subjects. */
  readonly sorts: readonly Sort[];
  /** Whether the last subject is an entity that the action does not name. */
  readonly ofBystanders: boolean;
  readonly cases: readonly Case[];
  /** The present laws of the effect's predicate, and the concepts from history and from recursion that they call. */
  readonly laws: readonly Law[];
  readonly recalled: readonly Concept[];
  readonly chains: readonly Concept[];
  /** What those laws leave unsaid. */
  readonly doubt: number;
  /** The most that a concept could save: the doubt, and what the present laws spend on their answer. */
  readonly stake: number;
}

const asked = new WeakMap<Survey, Question[]>();

/** Those with the most at stake first. */
export function questionsOf(survey: Survey): readonly Question[] {
  if (!asked.has(survey)) {
    const questions = survey.inquiries.flatMap((inquiry) => questionsAbout(inquiry, survey));
    asked.set(
      survey,
      questions.sort((a, b) => b.stake - a.stake),
    );
  }
  return asked.get(survey)!;
}

/** The bits that say what happened, to someone who knows each case's class. */
export function answerBits(cases: readonly Case[], classOf: (each: Case, index: number) => unknown): number {
  const counts = new Map<unknown, [number, number]>();
  cases.forEach((each, index) => {
    const key = classOf(each, index);
    if (!counts.has(key)) counts.set(key, [0, 0]);
    counts.get(key)![Number(each.happened)]++;
  });
  return sumBy([...counts.values()], ([no, yes]) => sequenceBits(yes, no));
}

function questionsAbout(inquiry: Inquiry & Fit, { concepts }: Survey): Question[] {
  const sightings = new Sightings(inquiry);
  const named = inquiry.signature.actions.get(inquiry.action)!;
  return sightings.effects().flatMap((effect) => {
    const laws = inquiry.laws.filter((law) => law[effect.side].some((fact) => indicatorOf(fact) === effect.predicate));
    // What misperception leaves in the record are changes that no law would stand for.
    if (inquiry.noisy && !laws.some(({ right, wrong }) => right >= LEAST_SIGHTINGS && 2 * right >= wrong)) return [];
    const cases = sightings.casesOf(effect);
    const calls = laws.flatMap(({ body }) => body.flatMap(callsIn));
    const called = concepts.filter(({ clauses }) => calls.includes(indicatorOf(clauses[0].head)));
    const [recalled, chains] = ['history', 'recursion'].map((kind) => called.filter(({ origin }) => origin === kind));
    // Hindsight answers well, but at a price for each object, which a visible cause would save.
    const classified = recalled.length > 0 ? new Set(cases.map(({ subjects }) => subjects.join())).size : 0;
    const words = [...recalled, ...chains].reduce((sum, concept) => sum + draftBits(concept), classified);
    const doubt = inquiry.errorBits > 0 ? answerBits(cases, ({ verdict }) => verdict) : 0;
    const stake = laws.reduce((sum, law) => sum + goalsBits([law.action, ...law.body]), doubt + words);
    const sorts = named.concat(effect.bystander ?? []);
    return [
      {
        inquiry,
        effect,
        sorts,
        ofBystanders: sorts.length > named.length,
        cases,
        laws,
        recalled,
        chains,
        doubt,
        stake,
      },
    ];
  });
}
