import { takeCheapest } from './collections.js';
import { Program } from './program.js';
import { Query } from './query.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variablesOf, type Literal } from './term.js';

const EMPTY = new Program([]);

/**
 * Theta-subsumption: whether some substitution makes every literal of `general` one of `specific`.
 * Literals are compared as terms, so built-ins and negations match only their like.
 */
export function subsumes(general: readonly Literal[], specific: readonly Literal[]): boolean {
  const shapes = new Set(specific.map(indicatorOf));
  if (!general.every((goal) => shapes.has(indicatorOf(goal)))) return false;
  const frozen = specific.map((goal) => substitute(stored(goal), (name) => literal('$VAR', [name])));
  return EMPTY.given(frozen).holds(new Query(connectedOrder(general).map(stored)));
}

/** The goals, each next one sharing as many variables as can be with those before it, so that a join fails early. */
export function connectedOrder(goals: readonly Literal[]): Literal[] {
  const left = goals.map((goal) => ({ goal, variables: [...variablesOf([goal])] }));
  const bound = new Set<string>();
  const merit = ({ variables }: (typeof left)[number]): number => {
    const free = variables.filter((name) => !bound.has(name)).length;
    return free === 0 ? Infinity : free < variables.length ? 1 / free : 0;
  };
  return goals.map(() => {
    const next = takeCheapest(left, (each) => -merit(each));
    for (const name of next.variables) bound.add(name);
    return next.goal;
  });
}

/** Renamed, so that the engine takes no literal for a built-in. */
const stored = (goal: Literal): Literal => literal(`stored ${nameOf(goal)}`, argsOf(goal));
