// Makes concepts of the recursive predicates in a learned program: with sorts, with names, and in a readable order.
import { termKey, variableName } from '../../../logic/canonical.js';
import { callsIn } from '../../../logic/goals.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variable, variablesOf } from '../../../logic/term.js';
import type { Clause, Literal, Term } from '../../../logic/term.js';
import type { Proposal, Survey } from '../../laws/inquiry.js';
import type { Sort, Sorts } from '../../laws/signature.js';
import type { Concept } from '../../theory.js';
import { calling, christened, SELF, wordsFor, type Draft } from '../vocabulary.js';

/** Each recursive predicate, with those before it that it may call. */
export function* recursionsIn(program: readonly Clause[], given: Sorts, survey: Survey): Iterable<Proposal> {
  const [sorts, concepts] = [new Map(given), [] as Concept[]];
  const pending = new Set(program.map(({ head }) => indicatorOf(head)));
  let clauses = program;
  const definitionOf = (predicate: string): Clause[] => clauses.filter(({ head }) => indicatorOf(head) === predicate);
  const callees = (predicate: string): string[] => definitionOf(predicate).flatMap(({ body }) => body.flatMap(callsIn));
  for (;;) {
    const next = [...pending].find((each) => callees(each).every((callee) => callee === each || !pending.has(callee)));
    if (next === undefined) return;
    pending.delete(next);
    const [own, isRecursive] = [definitionOf(next), callees(next).includes(next)];
    const draft = draftOf(calling(own, nameOf(own[0].head), SELF), sorts);
    const concept = draft && christened({ ...draft, clauses: draft.clauses.map(lettered) }, 'recursion', survey);
    if (!concept) return;
    concepts.push(concept);
    sorts.set(indicatorOf(concept.clauses[0].head), concept.sorts);
    clauses = calling(clauses, nameOf(own[0].head), concept.name);
    if (isRecursive) yield { concepts: [...concepts] };
  }
}

function draftOf(clauses: readonly Clause[], known: Sorts): Draft | undefined {
  const sorts = sortsOf(clauses, known);
  if (!sorts) return undefined;
  const [onward] = clauses.filter(({ body }) => body.some(isCall));
  const ends = clauses.filter(({ body }) => !body.some(isCall)).flatMap(({ body }) => body);
  const endWords = [...new Set(ends.flatMap(wordsFor))];
  if (!onward) return { words: [endWords.join(clauses.length > 1 ? '_or_' : '_')], sorts, clauses };
  const steps = onward.body.filter((goal) => !isCall(goal));
  const ways = [...new Set(steps.flatMap(wordsFor))];
  const moved = argsOf(onward.body.find(isCall)!).filter((arg, i) => !isSame(arg, argsOf(onward.head)[i]));
  if (moved.length < 2) {
    return { words: ['reaches', ...endWords.filter((word) => !ways.includes(word)), 'by', ...ways], sorts, clauses };
  }
  // Two things step together. Where only one can go on at the end, it is named first.
  const goingOn = variablesOf(ends.filter((goal) => nameOf(goal) === nameOf(steps[0])));
  const [first, second] = argsOf(clauses[0].head).map((arg) =>
    [...variablesOf([arg])].some((name) => goingOn.has(name)),
  );
  if (first === second) return { words: ['level', 'by', ...ways], sorts, clauses };
  return { words: ['higher', 'by', ...ways], sorts, clauses: first ? clauses : clauses.map(swapped) };
}

function lettered({ head, body }: Clause): Clause {
  const names = [...variablesOf([head, ...body])];
  const letter = (goal: Literal): Literal => substitute(goal, (name) => variable(variableName(names.indexOf(name))));
  return { head: letter(head), body: body.map(letter) };
}

function isCall(goal: Literal): boolean {
  return nameOf(goal) === SELF;
}

function swapped({ head, body }: Clause): Clause {
  const turned = (goal: Literal): Literal => (isCall(goal) ? literal(SELF, argsOf(goal).toReversed()) : goal);
  return { head: turned(head), body: body.map(turned) };
}

/** Nothing unless every clause binds its whole head, as a concept must that lists its answers. */
function sortsOf(clauses: readonly Clause[], known: Sorts): Sort[] | undefined {
  const sortOf = ({ head, body }: Clause, column: number, own: readonly Sort[]): Sort | undefined =>
    body.flatMap((goal) => {
      const sorts = isCall(goal) ? own : (known.get(indicatorOf(goal)) ?? []);
      return sorts.filter((_, i) => isSame(argsOf(goal)[i], argsOf(head)[column]));
    })[0];
  const columns = [...argsOf(clauses[0].head).keys()];
  const sorts = columns.map((column) => clauses.map((clause) => sortOf(clause, column, [])).find(Boolean));
  if (!sorts.every((sort) => sort !== undefined)) return undefined;
  return clauses.every((clause) => columns.every((column) => sortOf(clause, column, sorts))) ? sorts : undefined;
}

function isSame(a: Term, b: Term): boolean {
  return termKey(a) === termKey(b);
}
