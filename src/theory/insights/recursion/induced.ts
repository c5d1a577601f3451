// Recursion in conditions: asks the rule learner when an effect happens, and proposes the recursions that it invents.
import { Budget } from '../../../logic/budget.js';
import { callsIn, negatedIn, negationOf } from '../../../logic/goals.js';
import { Program } from '../../../logic/program.js';
import { argsOf, indicatorOf, literal, nameOf, type Clause, type Literal } from '../../../logic/term.js';
import { learnRules } from '../../../rules/learn-rules.js';
import type { Argument, Hypothesis, Mode, Task } from '../../../rules/task.js';
import type { Source } from '../../laws/inquiry.js';
import { isAttribute, isQuantity, type Sort } from '../../laws/signature.js';
import { Backoff } from '../backoff.js';
import { distinct, isContradictory, questionsOf, type Case, type Question } from '../questions.js';
import { givenPredicates } from '../vocabulary.js';
import { recursionsIn } from './adoption.js';
import { stepsOf } from './links.js';

/** About the length of the shortest recursive definition with a law that calls it. */
const LEAST_STAKE = 80;
/** With fewer cases of either answer, many programs fit by chance. */
const LEAST_CASES = 8;
const MOST_CASES = 96;
/** Work for a question that no program answers, and for one that a long program does: 0.1 s and 1 s. */
const [FIRST_FIT_WORK, MOST_WORK] = [4_000_000, 40_000_000];
/** No program with an invented recursion has fewer literals. */
const SMALLEST_RECURSION = 7;
/** Once a recursion fits, a shorter one is sought for this multiple of the work so far. */
const AFTER_RECURSION = 1.3;
/** Every fact and example of the task has the number of its step first. */
const STEP = '$step';
const TARGET = 'happens';

type Predicates = readonly (readonly [string, readonly Sort[]])[];

export function inducedRecursions(): Source {
  const backoff = new Backoff();
  return function* (survey) {
    const open = questionsOf(survey).filter(({ ofBystanders, stake }) => !ofBystanders && stake > LEAST_STAKE);
    for (const question of distinct(open)) {
      const yes = question.cases.filter(({ happened }) => happened).length;
      if (Math.min(yes, question.cases.length - yes) < LEAST_CASES || isContradictory(question.cases)) continue;
      if (stepsOf(question.inquiry).length === 0 || !backoff.allows(question)) continue;
      const predicates = givenPredicates(question.inquiry).filter(([, sorts]) => !sorts.some(isQuantity));
      const clauses = programFor(taskFor(question, predicates)).map(({ head, body }) => ({
        head: restored(head, predicates),
        body: body.map((goal) => restored(goal, predicates)),
      }));
      yield* recursionsIn(clauses, new Map(predicates), survey);
    }
  };
}

/** Empty unless it fits. */
function programFor(task: Task): readonly Clause[] {
  let limit = FIRST_FIT_WORK;
  const budget: Budget = new Budget(MOST_WORK, () => budget.spent > limit);
  const limitWith = ({ score, size, clauses }: Hypothesis): number => {
    if (score.falseNegatives + score.falsePositives > 0) return limit;
    const recurses = clauses.some(({ head, body }) => body.flatMap(callsIn).includes(indicatorOf(head)));
    return size < SMALLEST_RECURSION
      ? 0
      : recurses
        ? Math.max(FIRST_FIT_WORK, AFTER_RECURSION * budget.spent)
        : MOST_WORK;
  };
  const { clauses, fits } = learnRules(task, { budget, onProgress: ({ best }) => (limit = limitWith(best)) });
  return fits ? clauses : [];
}

/** The latest cases, taken in turn from each pair of answer and verdict, so that those which the laws confuse are in. */
function sampleOf(cases: readonly Case[]): Case[] {
  const taken = new Map<string, number>();
  const ranked = cases.toReversed().map((each) => {
    const kind = `${each.happened} ${each.verdict}`;
    taken.set(kind, (taken.get(kind) ?? 0) + 1);
    return { each, rank: taken.get(kind)! };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CASES)
    .map(({ each }) => each);
}

/** Predicates go by their numbers, since with a further argument a name might be Prolog's own. */
function taskFor({ inquiry: { language }, cases, sorts }: Question, predicates: Predicates): Task {
  const chosen = sampleOf(cases);
  const fact = (name: string, step: number, row: readonly number[]): Literal =>
    literal(name, [`step ${step}`, ...row.map((symbol) => language.symbols.term(symbol))]);
  const facts = chosen.flatMap(({ experience }, step) =>
    predicates.flatMap(([predicate], index) =>
      language
        .facts(experience.before, predicate)
        .rows.map((row) => ({ head: fact(`p${index}`, step, row), body: [] })),
    ),
  );
  const examples = chosen.map(({ subjects }, step) => fact(TARGET, step, subjects));
  const open = predicates.map(([, own], index) => `p${index}/${own.length + 1}`);
  return {
    background: new Program(facts, { open }),
    positives: examples.filter((_, step) => chosen[step].happened),
    negatives: examples.filter((_, step) => !chosen[step].happened),
    bias: {
      head: [{ name: TARGET, args: [STEP, ...sorts].map((type) => ({ type, role: 'in' })) }],
      body: predicates.flatMap(([, own], index) => modesOf(`p${index}`, own)),
      singleVariableTypes: [STEP],
      recursion: true,
      invention: true,
      negation: true,
      singletons: true,
      thresholds: false,
    },
  };
}

/** With all its attributes left open, and with each in turn as a constant. */
function modesOf(name: string, sorts: readonly Sort[]): Mode[] {
  const args: Argument[] = [{ type: STEP, role: 'in' }, ...sorts.map((type) => ({ type, role: 'out' as const }))];
  const valued = sorts.flatMap((type, i) => (isAttribute(type) ? [args.with(i + 1, { type, role: 'constant' })] : []));
  return [args, ...valued].map((each) => ({ name, args: each }));
}

/** The goal in the world's own words, and about one state. */
function restored(goal: Literal, predicates: Predicates): Literal {
  const denied = negatedIn(goal);
  if (denied) return negationOf(denied.map((each) => restored(each, predicates)));
  if (!/^[a-z]/.test(nameOf(goal))) return goal;
  const given = predicates.find((_, index) => nameOf(goal) === `p${index}`)?.[0];
  return literal(given?.slice(0, given.lastIndexOf('/')) ?? `$${nameOf(goal)}`, argsOf(goal).slice(1));
}
