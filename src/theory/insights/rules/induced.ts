// Where the laws stay a patchwork, asks the rule learner when the effect happens. It may invent a recursion.
import { Budget } from '../../../logic/budget.js';
import { callsIn } from '../../../logic/goals.js';
import { indicatorOf, type Clause } from '../../../logic/term.js';
import { learnRules } from '../../../rules/learn-rules.js';
import type { Hypothesis, Task } from '../../../rules/task.js';
import type { Source } from '../../laws/inquiry.js';
import { Backoff } from '../backoff.js';
import { questionsOf, type Question } from '../questions.js';
import { distinct, isContradictory, isPatchwork } from '../triage.js';
import { stepsOf } from '../recursion/links.js';
import { conceptsFrom } from './adoption.js';
import { restored, taskFor, vocabulariesFor } from './task.js';

/** About the length of the shortest recursive definition with a law that calls it. */
const LEAST_STAKE = 80;
/** With fewer cases of either answer, many programs fit by chance. */
const LEAST_CASES = 8;
/** Beyond this many facts in a state, the search ends before it finds anything. */
const MOST_FACTS = 120;
/** Work for a question that no program answers, and for one that a long program does: 0.1 s and 1 s. */
const [FIRST_FIT_WORK, MOST_WORK] = [4_000_000, 40_000_000];
/** All searches together get the work of one, and this much more for each step of the evidence. */
const WORK_PER_STEP = 300_000;
/** What a unit of that work is in the theorist's own. */
const EFFORT_SHARE = 0.15;
/** No program with an invented recursion has fewer literals. */
const SMALLEST_RECURSION = 7;
/** Once a recursion fits, a shorter one is sought for this multiple of the work so far. */
const AFTER_RECURSION = 1.3;

export function inducedConcepts(): Source {
  const backoff = new Backoff();
  let spent = 0;
  return function* (survey) {
    const allowance = survey.inquiries.reduce((sum, { evidence }) => sum + WORK_PER_STEP * evidence.length, MOST_WORK);
    for (const question of distinct(questionsOf(survey).filter(isWorthAsking))) {
      if (spent + MOST_WORK > allowance || !backoff.allows(question)) continue;
      for (const predicates of vocabulariesFor(question, survey)) {
        const { clauses, work } = programFor(taskFor(question, predicates));
        spent += work;
        question.inquiry.effort?.spend(EFFORT_SHARE * work);
        yield* conceptsFrom(restored(clauses, predicates), question, survey);
        if (clauses.length > 0) break;
      }
    }
  };
}

function isWorthAsking(question: Question): boolean {
  const { cases, stake, inquiry, ofBystanders } = question;
  // With one bystander to a step, it repeats the question about the action alone.
  if (ofBystanders && new Set(cases.map(({ experience }) => experience)).size === cases.length) return false;
  const yes = cases.filter(({ happened }) => happened).length;
  if (!isPatchwork(question) || stake <= LEAST_STAKE || Math.min(yes, cases.length - yes) < LEAST_CASES) return false;
  return stepsOf(inquiry).length > 0 && cases[0].experience.before.size <= MOST_FACTS && !isContradictory(cases);
}

/** No clauses unless they fit. */
function programFor(task: Task): { clauses: readonly Clause[]; work: number } {
  let limit = FIRST_FIT_WORK;
  const budget: Budget = new Budget(MOST_WORK, () => budget.spent > limit);
  const limitWith = ({ score, size, clauses }: Hypothesis): number => {
    if (score.falseNegatives + score.falsePositives > 0) return limit;
    if (size < SMALLEST_RECURSION) return 0;
    const recurses = clauses.some(({ head, body }) => body.flatMap(callsIn).includes(indicatorOf(head)));
    return recurses ? Math.max(FIRST_FIT_WORK, AFTER_RECURSION * budget.spent) : MOST_WORK;
  };
  const { clauses, fits } = learnRules(task, { budget, onProgress: ({ best }) => (limit = limitWith(best)) });
  return { clauses: fits ? clauses : [], work: budget.spent };
}
