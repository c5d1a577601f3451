// Which questions are worth a search, and what an answer to one is worth.
import { distinctBy } from '../../logic/collections.js';
import { callsIn } from '../../logic/goals.js';
import type { Law } from '../../planning/model.js';
import { areFarFetched } from '../laws/credence.js';
import type { Proposal } from '../laws/inquiry.js';
import type { Concept } from '../theory.js';
import type { Case } from './effects.js';
import { answerBits, type Question } from './questions.js';

/** Below this, doubt is only the cost of learning that a law always holds. */
const LEAST_DOUBT = 12;
const LEAST_REPEATS = 3;
/** Enough that one exception is worth a further goal. */
const FAILURE_BITS = 12;

/** Whether the laws take several tries at the answer, leave it to chance, or have it from hindsight. */
export function isPatchwork({ laws, doubt, recalled }: Question): boolean {
  return (
    laws.length > 1 ||
    areFarFetched(laws) ||
    laws.flatMap(unrolledIn).length > 0 ||
    doubt > LEAST_DOUBT ||
    recalled.length > 0
  );
}

/** The predicates that it calls again and again, as a recursion does that is written out. */
export function unrolledIn({ body }: Law): string[] {
  const calls = body.flatMap(callsIn).filter((call) => /^\p{L}.*\/[1-9]/u.test(call));
  return calls.filter((call) => calls.filter((other) => other === call).length >= LEAST_REPEATS);
}

/** What one condition leaves unsaid. Where perception is sound, a law that fails costs more than its rate. */
export function conditionBits({ inquiry }: Question, cases: readonly Case[], holds: readonly boolean[]): number {
  const failures = inquiry.noisy ? 0 : cases.filter(({ happened }, i) => holds[i] && !happened).length;
  return answerBits(cases, (_, i) => holds[i]) + FAILURE_BITS * Math.log2(1 + failures);
}

/** The first of each set of questions that differ only in their effect, as when two facts always change together. */
export function distinct(questions: readonly Question[]): Question[] {
  return distinctBy(questions, ({ inquiry, ofBystanders, cases }) =>
    [inquiry.action, ofBystanders, ...cases.filter(({ happened }) => happened).map(momentOf)].join(),
  );
}

/** Whether one state has had both answers, so that the cause is not in the state. */
export function isContradictory(cases: readonly Case[]): boolean {
  const successes = new Set(cases.filter(({ happened }) => happened).map(momentOf));
  return cases.some((each) => !each.happened && successes.has(momentOf(each)));
}

function momentOf({ experience, subjects }: Case): string {
  return `${experience.before.hash} ${subjects.join()}`;
}

/** New concepts are tried in place of those that answer the question now, and then beside them. */
export function answering(concepts: readonly Concept[], { recalled, chains }: Question): Proposal[] {
  const replaces = [...recalled, ...chains];
  const proposal = { concepts, isForLaws: true };
  return replaces.length > 0 ? [{ ...proposal, replaces }, proposal] : [proposal];
}
