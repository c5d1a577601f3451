// A question as a task for the rule learner, and its program back in the world's own words.
import { increment } from '../../../logic/collections.js';
import { negatedIn, negationOf } from '../../../logic/goals.js';
import { Program } from '../../../logic/program.js';
import {
  argsOf,
  indicatorOf,
  literal,
  nameOf,
  parseIndicator,
  type Clause,
  type Literal,
} from '../../../logic/term.js';
import type { Argument, Mode, Task } from '../../../rules/task.js';
import type { Survey } from '../../laws/inquiry.js';
import { isAttribute, isEntity, isQuantity, type Sort } from '../../laws/signature.js';
import type { Case } from '../effects.js';
import type { Question } from '../questions.js';
import { givenPredicates } from '../vocabulary.js';

/** The search slows with each case, and with fewer it finds programs that fit by chance. */
const MOST_CASES = 96;
/** Every fact and example of the task has the number of its case first. */
const CASE = '$case';
const TARGET = 'happens';

type Predicates = readonly [string, readonly Sort[]][];

/** Predicates go by their numbers, since with a further argument a name might be Prolog's own. */
export function taskFor(question: Question, predicates: Predicates): Task {
  const { language } = question.inquiry;
  const cases = sampleOf(question.cases);
  const fact = (name: string, index: number, row: readonly number[]): Literal =>
    literal(name, [`${CASE} ${index}`, ...row.map((symbol) => language.symbols.term(symbol))]);
  const facts = cases.flatMap(({ experience }, index) =>
    predicates.flatMap(([predicate], number) =>
      language
        .facts(experience.before, predicate)
        .rows.map((row) => ({ head: fact(`p${number}`, index, row), body: [] })),
    ),
  );
  const examples = cases.map(({ subjects }, index) => fact(TARGET, index, subjects));
  return {
    background: new Program(facts, { open: predicates.map(([, sorts], number) => `p${number}/${sorts.length + 1}`) }),
    positives: examples.filter((_, index) => cases[index].happened),
    negatives: examples.filter((_, index) => !cases[index].happened),
    bias: {
      head: [{ name: TARGET, args: [CASE, ...question.sorts].map((type) => ({ type, role: 'in' })) }],
      body: predicates.flatMap(([, sorts], number) => modesOf(`p${number}`, sorts)),
      singleVariableTypes: [CASE],
      recursion: true,
      invention: true,
      negation: true,
      singletons: true,
      thresholds: false,
    },
  };
}

/** The clauses about one state. The program's own predicates get a `$`, which keeps them apart from the world's. */
export function restored(clauses: readonly Clause[], predicates: Predicates): Clause[] {
  const names = new Map(predicates.map(([predicate], number) => [`p${number}`, parseIndicator(predicate).name]));
  const restore = (goal: Literal): Literal => {
    const denied = negatedIn(goal);
    if (denied) return negationOf(denied.map(restore));
    const isComparison = !/^[a-z]/.test(nameOf(goal));
    return isComparison ? goal : literal(names.get(nameOf(goal)) ?? `$${nameOf(goal)}`, argsOf(goal).slice(1));
  };
  return clauses.map(({ head, body }) => ({ head: restore(head), body: body.map(restore) }));
}

/** Each predicate multiplies the search, so those that actions change are tried alone first, if they link anything. */
export function vocabulariesFor({ inquiry }: Question, { inquiries }: Survey): Predicates[] {
  const all = givenPredicates(inquiry).filter(([, sorts]) => !sorts.some(isQuantity));
  const effects = inquiries.flatMap(({ laws }) => laws.flatMap(({ adds, deletes }) => [...adds, ...deletes]));
  const changing = all.filter(([predicate]) => effects.some((fact) => indicatorOf(fact) === predicate));
  const links = changing.some(([, sorts]) => sorts.some((sort, i) => isEntity(sort) && sorts.indexOf(sort) < i));
  return links && changing.length < all.length ? [changing, all] : [all];
}

/** The latest cases, taken in turn from each pair of answer and verdict, so that those which the laws confuse are in. */
function sampleOf(cases: readonly Case[]): Case[] {
  const taken = new Map<string, number>();
  const ranked = cases.toReversed().map((each) => {
    return { each, rank: increment(taken, `${each.happened} ${each.verdict}`) };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CASES)
    .map(({ each }) => each);
}

/** With all its attributes left open, and with each in turn as a constant. */
function modesOf(name: string, sorts: readonly Sort[]): Mode[] {
  const args: Argument[] = [{ type: CASE, role: 'in' }, ...sorts.map((type) => ({ type, role: 'out' as const }))];
  const valued = sorts.flatMap((type, i) => (isAttribute(type) ? [args.with(i + 1, { type, role: 'constant' })] : []));
  return [args, ...valued].map((each) => ({ name, args: each }));
}
