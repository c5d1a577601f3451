// The last discovery of Bratko's talk. Each of the best subplans is told from the others by a learned description, and
// what those descriptions share becomes a predicate: a role that an object plays in a plan.
import { goalBits, goalsBits } from '../../logic/bits.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { readClauses } from '../../logic/syntax/reader.js';
import { argsOf, literal, nameOf, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Clause, Literal } from '../../logic/term.js';
import { commonPart, overlapOf } from '../folding/overlap.js';
import { clauseBits } from '../laws/length.js';
import type { Concept, Insight } from '../theory.js';
import { describe, PLAN, variablesOfSort, type Description } from './descriptions.js';
import type { Setting, Subplan } from './skills.js';

/** As in the talk. */
const MOST_DESCRIBED = 10;

export interface Role extends Pick<Insight, 'bitsBefore' | 'bitsAfter'> {
  /** It takes a plan as a list of `Action-Goals`. After its own clause come those of `appears`, and its uses. */
  readonly concept: Concept;
}

/** The one predicate about an object that shortens the best subplans' descriptions most, if any does. */
export function roleIn(subplans: readonly Subplan[], { nameFor }: Pick<Setting, 'nameFor'>): Role | undefined {
  const descriptions = describe(subplans.slice(0, MOST_DESCRIBED));
  const [best] = descriptions
    .flatMap(({ body }, i) => descriptions.slice(0, i).map((other) => commonPart(body, other.body)))
    .filter((part) => variablesOfSort('object', part).length > 0 && variablesOf(part).has(PLAN))
    .map((part) => folded(part, descriptions))
    .sort((a, b) => b.savedBits - a.savedBits);
  if (!best || best.savedBits <= 0) return undefined;

  const { part, parameters, uses, savedBits } = best;
  const [name, appears] = [nameFor(nameOfPart(part), parameters.length), nameFor('appears', 2)];
  const inProlog = (goals: readonly Literal[]): Literal[] => goals.map((goal) => spelled(goal, appears));
  const call = literal(name, parameters.map(variable));
  const rewritten = uses.map(({ rank, rest, names }): Clause => ({
    head: literal(nameFor(`subplan_${rank}`, 1), [variable(PLAN)]),
    body: [substitute(call, (own) => variable(names.get(own)!)), ...inProlog(rest)],
  }));
  const bitsBefore = sumBy(descriptions, ({ body }) =>
    clauseBits({ head: literal('pattern', [variable(PLAN)]), body }),
  );
  const sorts = parameters.map((parameter) => (parameter === PLAN ? 'plan' : 'object'));
  const clauses = [
    { head: call, body: inProlog(part) },
    ...readClauses(APPEARS.replaceAll('appears', appears)),
    ...rewritten,
  ];
  return { concept: { name, sorts, clauses, origin: 'plans' }, bitsBefore, bitsAfter: bitsBefore - savedBits };
}

const APPEARS = `appears(X, Goals) :- is_list(Goals), member(Goal, Goals), appears(X, Goal).
appears(X, \\+ Fact) :- appears(X, Fact).
appears(X, Fact) :- \\+ is_list(Fact), Fact \\= (\\+ _), Fact =.. [_ | Arguments], member(X, Arguments), atom(X).`;

interface Fold {
  readonly part: readonly Literal[];
  readonly parameters: readonly string[];
  readonly uses: readonly { rank: number; rest: readonly Literal[]; names: ReadonlyMap<string, string> }[];
  readonly savedBits: number;
}

/** Its parameters are its objects and the plan, so a description that needs more of its variables cannot use it. */
function folded(part: readonly Literal[], descriptions: readonly Description[]): Fold {
  const parameters = [...variablesOfSort('object', part), PLAN];
  const bound = variablesOf(part.filter((goal) => !negatedIn(goal)));
  const isClosed = [...variablesOf(part)].every((name) => bound.has(name));
  const uses = (isClosed ? descriptions : []).flatMap(({ rank, body }) => {
    const overlap = overlapOf(part, body, true);
    if (!overlap) return [];
    const rest = body.filter((_, i) => !overlap.places.includes(i));
    const escapes = [...overlap.names].some(
      ([own, theirs]) => !parameters.includes(own) && variablesOf(rest).has(theirs),
    );
    return escapes ? [] : [{ rank, rest, names: overlap.names }];
  });
  const head = literal('role', parameters.map(variable));
  const savedBits = uses.length * (goalsBits(part) - goalBits(head)) - clauseBits({ head, body: part });
  return { part, parameters, uses, savedBits };
}

/** Such as `in_goals_not_in_action`. */
function nameOfPart(part: readonly Literal[]): string {
  const words = part.map((goal) => (negatedIn(goal) ? `not_${nameOf(negatedIn(goal)![0])}` : nameOf(goal)));
  return [...new Set(words.filter((word) => word !== 'member'))].join('_');
}

/** A goal of a description, as Prolog runs it on a real plan. */
function spelled(goal: Literal, appears: string): Literal {
  const [denied, args] = [negatedIn(goal), argsOf(goal)];
  if (denied) return negationOf(denied.map((each) => spelled(each, appears)));
  if (nameOf(goal) === 'member') return literal('member', [literal('-', args.slice(0, 2)), args[2]]);
  return nameOf(goal) === 'length' ? goal : literal(appears, args);
}
