// Makes concepts of the predicates in a learned program: able to list their answers, with sorts, and with names.
import { variableName } from '../../../logic/canonical.js';
import { callsIn, negatedIn } from '../../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  literal,
  nameOf,
  substitute,
  variable,
  variablesOf,
} from '../../../logic/term.js';
import type { Clause, Literal } from '../../../logic/term.js';
import type { Inquiry, Proposal, Survey } from '../../laws/inquiry.js';
import { isEntity, type Sort, type Sorts } from '../../laws/signature.js';
import type { Concept } from '../../theory.js';
import type { Question } from '../questions.js';
import { answering } from '../triage.js';
import { calling, newConcept, givenPredicates, isSelf, listingGoal, SELF, withCalls } from '../vocabulary.js';
import { wordingOf } from './wording.js';

/** Each recursive predicate, with those before it that it may call. */
export function* conceptsFrom(program: readonly Clause[], question: Question, survey: Survey): Iterable<Proposal> {
  const [known, concepts] = [new Map(givenPredicates(question.inquiry)), [] as Concept[]];
  let pending = program;
  for (let name = nextIn(pending); name !== undefined; name = nextIn(pending)) {
    const isOwn = ({ head }: Clause): boolean => nameOf(head) === SELF;
    pending = calling(pending, name, SELF);
    const { words, backwards } = wordingOf(pending.filter(isOwn));
    if (backwards)
      pending = withCalls(pending, (goal) => (isSelf(goal) ? literal(SELF, argsOf(goal).toReversed()) : goal));
    const own = pending.filter(isOwn).map(lettered);
    const isRecursive = own.some(({ body }) => body.some(isSelf));
    const sorts = sortsOf(own, known);
    const clauses = sorts ? own.map((clause) => listable(clause, sorts, question.inquiry)) : [undefined];
    if (!sorts || !clauses.every((clause) => clause !== undefined)) return;
    const concept = newConcept({ words, sorts, clauses }, 'recursion', survey);
    if (!concept) return;
    concepts.push(concept);
    known.set(indicatorOf(concept.clauses[0].head), sorts);
    pending = calling(
      pending.filter((clause) => !isOwn(clause)),
      SELF,
      concept.name,
    );
    if (isRecursive) yield* answering([...concepts], question);
  }
}

/** The name of a predicate that calls no other of these clauses. */
function nextIn(clauses: readonly Clause[]): string | undefined {
  const heads = clauses.map(({ head }) => head);
  const callsOther = (own: Literal): boolean =>
    clauses
      .filter(({ head }) => nameOf(head) === nameOf(own))
      .flatMap(({ body }) => body.flatMap(callsIn))
      .some((call) => call !== indicatorOf(own) && heads.some((head) => indicatorOf(head) === call));
  return heads.filter((head) => !callsOther(head)).map(nameOf)[0];
}

function lettered({ head, body }: Clause): Clause {
  const names = [...variablesOf([head, ...body])];
  const letter = (goal: Literal): Literal => substitute(goal, (name) => variable(variableName(names.indexOf(name))));
  return { head: letter(head), body: body.map(letter) };
}

function sortsOf(clauses: readonly Clause[], known: Sorts): Sort[] | undefined {
  const sortIn = ({ head, body }: Clause, column: number): Sort[] => {
    const [name] = variablesOf([argsOf(head)[column]]);
    return body
      .flatMap((goal) => negatedIn(goal) ?? [goal])
      .flatMap(
        (goal) => known.get(indicatorOf(goal))?.filter((_, i) => variablesOf([argsOf(goal)[i]]).has(name)) ?? [],
      );
  };
  const sorts = argsOf(clauses[0].head).map((_, column) => clauses.flatMap((clause) => sortIn(clause, column)).at(0));
  return sorts.every((sort) => sort !== undefined) ? sorts : undefined;
}

/** The clause with its tests last, after goals that bind the whole head, if there are such goals. */
function listable({ head, body }: Clause, sorts: readonly Sort[], inquiry: Inquiry): Clause | undefined {
  const isTest = (goal: Literal): boolean => nameOf(goal).startsWith('\\');
  const joins = body.filter((goal) => !isTest(goal));
  for (const [column, arg] of argsOf(head).entries()) {
    if (!isVariable(arg) || variablesOf(joins).has(arg.name)) continue;
    const anyone = isEntity(sorts[column]) ? listingGoal(inquiry, sorts[column], arg) : undefined;
    if (anyone === undefined) return undefined;
    joins.push(anyone);
  }
  return { head, body: [...joins, ...body.filter(isTest)] };
}
