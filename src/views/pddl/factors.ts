// A planner grounds an effect for every combination of its variables, also of those that have nothing to do with each
// other. So each independent part of a long condition becomes a derived predicate, and a change ranges only over its own.
import { grouped } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { literal, variable, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { linkedGroups } from '../../planning/firings.js';
import { isParameter, parameter, ruleOf, type Draw, type Rule } from './effects.js';
import type { Spelling } from './spelling.js';

const MOST_JOINT_VARIABLES = 2;

interface Factor {
  readonly goals: readonly Literal[];
  readonly variables: ReadonlySet<string>;
}

/** Draws that do the same, and the clauses that they call. */
export function factored(draw: Draw, spelling: Spelling): { draws: Draw[]; clauses: Rule[] } {
  const [effect] = draw;
  const { owner, goals, changes } = effect;
  const factors = factorsOf(goals).filter((factor) => boundIn(factor.goals).length > 0);
  if (effect.probability < 1 || factors.length < 2 || boundIn(goals).length <= MOST_JOINT_VARIABLES)
    return { draws: [draw], clauses: [] };

  const definitions = factors.map((factor) => definitionOf({ owner, goals: factor.goals }, spelling));
  const closed = [
    ...goals.filter((goal) => !factors.some((factor) => factor.goals.includes(goal))),
    ...definitions.map(({ head }) => head),
  ];
  const rangeOf = (some: readonly Literal[]): Factor[] =>
    factors.filter(({ variables }) => ownOf(some).some((name) => variables.has(name)));
  // There is always a group that ranges over nothing. It gives the action a precondition without variables.
  const groups = new Map([
    ['', []],
    ...grouped(changes, (change) =>
      rangeOf([change])
        .map((each) => factors.indexOf(each))
        .join(),
    ),
  ]);
  return {
    draws: [...groups.values()].map((own) => [
      { ...effect, goals: [...closed, ...rangeOf(own).flatMap((factor) => factor.goals)], changes: own },
    ]),
    clauses: definitions.map(ruleOf),
  };
}

/** A new derived predicate that holds where these goals of an action do, over the parameters that they use. */
export function definitionOf({ owner, goals }: Rule, spelling: Spelling): Clause {
  const used = [...spelling.actions.get(owner)!.entries()].filter(([i]) => variablesOf(goals).has(parameter(i)));
  const name = spelling.newPredicate(
    `${spelling.action(owner)}_if`,
    used.map(([, sort]) => sort),
  );
  const parameters = used.map(([i]) => variable(parameter(i)));
  return { head: literal(name, parameters), body: goals };
}

/** The variables that the goals bind, beyond the parameters. */
export function boundIn(goals: readonly Literal[]): string[] {
  return ownOf(goals.filter((goal) => !negatedIn(goal)));
}

function ownOf(goals: readonly Literal[]): string[] {
  return [...variablesOf(goals)].filter((name) => !isParameter(name));
}

/** The goals in groups that share no variable but parameters. */
function factorsOf(goals: readonly Literal[]): Factor[] {
  const parameters = new Set([...variablesOf(goals)].filter(isParameter));
  return linkedGroups(goals, parameters).map((own) => ({ goals: own, variables: new Set(ownOf(own)) }));
}
