// A process runs whatever is done, but its body may ask what is done, and what the laws that ask no such thing make of a fact.
// That is how things collide with the agent, or follow it. States hold the answers as facts while such a body runs.
import { indices } from '../logic/collections.js';
import { callsIn, negatedIn, negationOf } from '../logic/goals.js';
import type { Symbols } from '../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isLiteral,
  isVariable,
  literal,
  nameOf,
  parseIndicator,
  substitute,
  variable,
  variablesOf,
} from '../logic/term.js';
import type { Literal, Term } from '../logic/term.js';
import { Facts } from './facts.js';
import { isProcess, type Law, type Payoff, PROCESS } from './model.js';
import { State, type Atom } from './state.js';

/** Before the name of an action, and of a predicate. */
export const [DONE, NEXT] = ['$did ', '$next '];

/** Gives the name of an action that has no arguments, as a value that tables can hold. */
export const NAME_DONE = `${DONE}$name/1`;

type Rule = Pick<Payoff, 'action' | 'body'>;

export function isContext(predicate: string): boolean {
  return predicate.startsWith(DONE) || predicate.startsWith(NEXT);
}

/** The action or the fact that the goal asks about. */
export function askedBy(goal: Literal): { prefix: string; what: Term } | undefined {
  if (indicatorOf(goal) === NAME_DONE) return { prefix: DONE, what: argsOf(goal)[0] };
  const prefix = [DONE, NEXT].find((each) => nameOf(goal).startsWith(each));
  return prefix === undefined ? undefined : { prefix, what: literal(nameOf(goal).slice(prefix.length), argsOf(goal)) };
}

/** The actions or the predicates that these bodies ask about. */
export function askedIn(rules: readonly Rule[], prefix: string): string[] {
  const calls = rules.flatMap(({ body }) => body.flatMap(callsIn));
  return [...new Set(calls.flatMap((call) => (call.startsWith(prefix) ? call.slice(prefix.length) : [])))];
}

/** The steps from which processes are learned have theirs already. */
export function hasContext(state: State, action: Atom): boolean {
  return action.predicate === PROCESS && [...state.relations.keys()].some(isContext);
}

/** `next` has the facts of these predicates after the action. */
export function withContext(
  state: State,
  action: Atom,
  next: State,
  predicates: readonly string[],
  symbols: Symbols,
): State {
  const relations = new Map(state.relations).set(DONE + action.predicate, new Facts([action.row]));
  if (action.row.length === 0) relations.set(NAME_DONE, new Facts([[symbols.intern(action.predicate.slice(0, -2))]]));
  for (const predicate of predicates) relations.set(NEXT + predicate, next.facts(predicate));
  return new State(relations);
}

/** A process that asks for one action, with any arguments, is a law of that action. */
export function withOwnAction<T extends Rule>(rule: T): T {
  const goal = rule.body.find((each) => askedBy(each)?.prefix === DONE && isLiteral(askedBy(each)!.what));
  const action = goal && (askedBy(goal)!.what as Literal);
  const isOpen = action && variablesOf([action]).size === argsOf(action).length && argsOf(action).every(isVariable);
  return isOpen ? { ...rule, action, body: rule.body.filter((each) => each !== goal) } : rule;
}

/** With each process as a rule of each of the actions, for those that know no processes. */
export function spelledOut<T extends Rule>(rules: readonly T[], actions: Iterable<string>): T[] {
  const calls = [...actions].map(parseIndicator).map(({ name, arity }) =>
    literal(
      name,
      indices(arity).map((i) => variable(`Any${i}`)),
    ),
  );
  return rules.flatMap((rule) => {
    const { action: own } = rule;
    if (!own || (!isProcess({ action: own }) && askedIn([rule], DONE).length === 0)) return [rule];
    return (isProcess({ action: own }) ? calls : [own]).flatMap((action) => {
      const named = withName(rule, action);
      const goals = named && given(action, named.body, variablesOf([action]));
      return goals ? [{ ...named, action, body: goals }] : [];
    });
  });
}

/** Whether it holds only of actions that its body picks out by name, and so is a law that they share. */
export function isShared({ body }: Rule): boolean {
  return body.some((goal) => indicatorOf(goal) === NAME_DONE);
}

/** With the action's name for the variable that stands for it. */
function withName<T extends Rule & Partial<Pick<Law, 'adds' | 'deletes'>>>(rule: T, action: Literal): T | undefined {
  const names = variablesOf(rule.body.filter((goal) => indicatorOf(goal) === NAME_DONE));
  if (names.size > 0 && argsOf(action).length > 0) return undefined;
  const named = (goals?: readonly Literal[]): Literal[] | undefined =>
    goals?.map((goal) => substitute(goal, (name) => (names.has(name) ? action : undefined)));
  const { adds, deletes } = rule;
  return { ...rule, body: named(rule.body)!, ...(adds && { adds: named(adds), deletes: named(deletes) }) };
}

/** The goals where this is what is done. Nothing, if they then fail. */
function given(
  action: Literal,
  [goal, ...rest]: readonly Literal[],
  bound: ReadonlySet<string>,
): Literal[] | undefined {
  if (goal === undefined) return [];
  const [denied, asked] = [negatedIn(goal), askedBy(goal)];
  const before = (first: readonly Literal[], later = rest): Literal[] | undefined => {
    const others = given(action, later, denied ? bound : variablesOf(first, new Set(bound)));
    return others && [...first, ...others];
  };
  if (denied) {
    const inner = given(action, denied, bound);
    return inner?.length === 0 ? undefined : before(inner ? [negationOf(inner)] : []);
  }
  if (asked?.prefix !== DONE) return before([goal]);
  if (isVariable(asked.what)) {
    const { name } = asked.what;
    return argsOf(action).length > 0
      ? undefined
      : before(
          [],
          rest.map((each) => substitute(each, (own) => (own === name ? action : undefined))),
        );
  }
  if (indicatorOf(asked.what as Literal) !== indicatorOf(action)) return undefined;
  const renaming = new Map<string, Term>();
  const tests = argsOf(asked.what as Literal).flatMap((arg, i) => {
    const isFree = isVariable(arg) && !bound.has(arg.name) && !renaming.has(arg.name);
    if (isFree) renaming.set(arg.name, argsOf(action)[i]);
    return isFree ? [] : [literal('==', [arg, argsOf(action)[i]])];
  });
  const renamed = (goals: readonly Literal[]): Literal[] =>
    goals.map((each) => substitute(each, (name) => renaming.get(name)));
  return before(renamed(tests), renamed(rest));
}
