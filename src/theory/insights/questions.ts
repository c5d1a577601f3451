// An action's evidence as questions of yes or no, on which a source can try its ideas without relearning any law.
import { goalsBits, sequenceBits } from '../../logic/bits.js';
import { callsIn } from '../../logic/goals.js';
import { indicatorOf } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { Simulator } from '../../planning/simulator.js';
import type { Atom, Row } from '../../planning/state.js';
import { Showing } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Fit, Inquiry, Survey } from '../laws/inquiry.js';
import { isEntity, type Sort } from '../laws/signature.js';
import type { Concept } from '../theory.js';
import { draftBits, entitiesIn } from './vocabulary.js';

/** An effect that was seen less often is no ground for a new word. */
const LEAST_SIGHTINGS = 3;
/** In an effect's pattern, a column that may hold anything. */
export const ANYTHING = -1;

export interface Effect {
  readonly predicate: string;
  readonly side: 'adds' | 'deletes';
  /** For each column, the subject that it holds, or `ANYTHING`. */
  readonly pattern: readonly number[];
}

export interface Case {
  readonly experience: Experience;
  /** The action's arguments and, where the question is about bystanders, one of those. */
  readonly subjects: Row;
  readonly happened: boolean;
  /** Equal for cases in which the same present laws predict the effect. */
  readonly verdict: number;
}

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
  return [...counts.values()].reduce((sum, [no, yes]) => sum + sequenceBits(yes, no), 0);
}

function questionsAbout(inquiry: Inquiry & Fit, { concepts }: Survey): Question[] {
  const { laws, language, signature, evidence } = inquiry;
  const simulator = new Simulator({ laws, payoffs: [], definitions: language.definitions }, language);
  const steps = evidence.map((experience) => {
    const changes = new Showing(experience, signature).changes();
    return {
      experience,
      adds: changes.flatMap(({ added, atom }) => (added ? [atom] : [])),
      deletes: changes.flatMap(({ added, atom }) => (added ? [] : [atom])),
      firings: simulator.firings(experience.before, experience.action),
    };
  });
  const named = signature.actions.get(inquiry.action)!;

  // What misperception leaves in the record are changes that no law would stand for.
  const isReal = ({ side, predicate }: Effect): boolean =>
    !inquiry.noisy ||
    laws.some(
      (law) =>
        law[side].some((fact) => indicatorOf(fact) === predicate) &&
        law.right >= LEAST_SIGHTINGS &&
        2 * law.right >= law.wrong,
    );
  return effectsIn(steps, inquiry)
    .filter(isReal)
    .map((effect): Question => {
      const { predicate, side, pattern } = effect;
      const bystander = signature.perceived.get(predicate)![pattern.indexOf(named.length)] as Sort | undefined;
      const cases = steps.flatMap(({ experience, firings, ...changes }) => {
        const { row: args } = experience.action;
        const others = bystander ? entitiesIn(experience.before, signature, bystander) : [];
        const tuples = bystander
          ? others.filter((other) => !args.includes(other)).map((other) => [...args, other])
          : [args];
        return tuples.flatMap((subjects) => {
          const fits = (atom: Atom): boolean => atom.predicate === predicate && matches(pattern, subjects, atom.row);
          const present = experience.before.facts(predicate).rows.some((row) => matches(pattern, subjects, row));
          if (side === 'deletes' ? !present : present && !pattern.includes(ANYTHING)) return [];
          const predicting = firings.filter((firing) => firing[side === 'adds' ? 'added' : 'deleted'].some(fits));
          const verdict = predicting.reduce((sum, { law }) => sum + 2 ** (laws as readonly Law[]).indexOf(law), 0);
          return [{ experience, subjects, happened: changes[side].some(fits), verdict }];
        });
      });
      const own = laws.filter((law) => law[side].some((fact) => indicatorOf(fact) === predicate));
      const calls = own.flatMap(({ body }) => body.flatMap(callsIn));
      const called = concepts.filter(({ clauses }) => calls.includes(indicatorOf(clauses[0].head)));
      const [recalled, chains] = ['history', 'recursion'].map((kind) => called.filter(({ origin }) => origin === kind));
      // Hindsight answers well, but at a price for each object, which a visible cause would save.
      const classified = recalled.length > 0 ? new Set(cases.map(({ subjects }) => subjects.join())).size : 0;
      const words = [...recalled, ...chains].reduce((sum, concept) => sum + draftBits(concept), classified);
      const doubt = inquiry.errorBits > 0 ? answerBits(cases, ({ verdict }) => verdict) : 0;
      const stake = own.reduce((sum, law) => sum + goalsBits([law.action, ...law.body]), doubt + words);
      const sorts = bystander ? [...named, bystander] : named;
      return {
        inquiry,
        effect,
        sorts,
        ofBystanders: bystander !== undefined,
        cases,
        laws: own,
        recalled,
        chains,
        doubt,
        stake,
      };
    });
}

type Changes = { readonly experience: Experience } & Record<Effect['side'], readonly Atom[]>;

/** Each change is seen as one of the action's arguments and, in turn, as one of each other entity in it. */
function effectsIn(steps: readonly Changes[], { signature, action }: Inquiry): Effect[] {
  const named = signature.actions.get(action)!;
  const sightings = new Map<string, { effect: Effect; steps: Set<Changes> }>();
  for (const step of steps) {
    for (const side of ['adds', 'deletes'] as const) {
      for (const { predicate, row } of step[side]) {
        const sorts = signature.perceived.get(predicate)!;
        const plain = row.map((symbol) => step.experience.action.row.indexOf(symbol));
        const open = sorts.flatMap((sort, column) => (isEntity(sort) && plain[column] === ANYTHING ? [column] : []));
        for (const pattern of [plain, ...open.map((column) => plain.with(column, named.length))]) {
          const key = `${side} ${predicate} ${pattern.join()}`;
          if (!sightings.has(key)) sightings.set(key, { effect: { predicate, side, pattern }, steps: new Set() });
          sightings.get(key)!.steps.add(step);
        }
      }
    }
  }
  return [...sightings.values()].filter((seen) => seen.steps.size >= LEAST_SIGHTINGS).map(({ effect }) => effect);
}

function matches(pattern: readonly number[], subjects: Row, row: Row): boolean {
  return pattern.every((subject, column) => subject === ANYTHING || row[column] === subjects[subject]);
}
