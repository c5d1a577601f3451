// Any number of like steps, as clauses.
import { negatedIn, negationOf } from '../../../logic/goals.js';
import { literal, nameOf, variable, variablesOf, type Literal, type Term } from '../../../logic/term.js';
import type { Sort } from '../../laws/signature.js';
import { SELF, wordsFor, type Draft } from '../vocabulary.js';
import { between, FROM, KEY, TO, type Link } from './links.js';

export interface Chain {
  readonly sort: Sort;
  /** A step takes any one of these, and must pass all the guards. */
  readonly ways: readonly Link[];
  readonly guards: readonly (readonly Literal[])[];
}

const [X, Y, Z] = ['X', 'Y', 'Z'].map(variable);

/** One step as a concept. `named` has the sorts of the action. */
export function stepDraft(chain: Chain, named: readonly Sort[]): Draft {
  const key = keyOf(chain);
  return {
    words: ['step', ...wayWords(chain)],
    sorts: [chain.sort, chain.sort, ...(key === undefined ? [] : [named[key]])],
    clauses: stepBodies(chain).map((goals) => ({ head: callOn(chain, SELF, X, Y), body: between(goals, X, Y) })),
  };
}

export interface ChainForm {
  /** Goals that list, as `To`, the entities that reach themselves. Without them, a chain has at least one step. */
  readonly starters?: readonly Literal[];
  /** The name of the step, if that is a concept. */
  readonly step?: string;
}

export function chainDraft(chain: Chain, named: readonly Sort[], { starters, step }: ChainForm): Draft {
  const self = (from: Term, to: Term): Literal => callOn(chain, SELF, from, to);
  const steps = stepsBy(chain, step);
  const first = starters
    ? [{ head: self(X, X), body: between(starters, X, X) }]
    : steps.map((goals) => ({ head: self(X, Y), body: between(goals, X, Y) }));
  const onward = steps.map((goals) => ({ head: self(X, Z), body: [self(X, Y), ...between(goals, Y, Z)] }));
  const isSymmetric = new Set(chain.ways.map(({ goals }) => nameOf(goals[0]))).size < chain.ways.length;
  return {
    words: [isSymmetric ? (starters ? 'connected' : 'linked') : starters ? 'reaches' : 'leads', ...wayWords(chain)],
    sorts: stepDraft(chain, named).sorts,
    clauses: [...first, ...onward],
  };
}

/** Where the chain ends, given the names of the chain and, if it has one, of its step. */
export function endDraft(chain: Chain, named: readonly Sort[], reach: string, step?: string): Draft {
  const body = [callOn(chain, reach, X, Y), ...stepsBy(chain, step).map((goals) => negationOf(between(goals, Y, Z)))];
  const clauses = [{ head: callOn(chain, SELF, X, Y), body }];
  return { words: ['stops', ...wayWords(chain)], sorts: stepDraft(chain, named).sorts, clauses };
}

export function keyOf({ ways }: Chain): number | undefined {
  return ways.find(({ key }) => key !== undefined)?.key;
}

export function stepBodies({ ways, guards }: Chain): Literal[][] {
  return ways.map(({ goals }) => [...goals, ...guards.flat()]);
}

function stepsBy(chain: Chain, step?: string): Literal[][] {
  return step ? [[callOn(chain, step, FROM, TO)]] : stepBodies(chain);
}

function callOn(chain: Chain, name: string, from: Term, to: Term): Literal {
  return literal(name, keyOf(chain) === undefined ? [from, to] : [from, to, KEY]);
}

/** `back_by_on`, `by_wire_while_closed`, `by_next_until_rock`. */
function wayWords({ ways, guards }: Chain): string[] {
  const [[first], names] = [
    ways[0].goals,
    new Set(ways.flatMap(({ goals }) => goals.flatMap((goal) => (negatedIn(goal) ? wordsFor(goal) : nameOf(goal))))),
  ];
  const isBackward = ways.length === 1 && [...variablesOf([first])].find((name) => !name.startsWith('_')) === TO.name;
  const tests = guards.map((guard) => (guard.length > 1 ? ['alike'] : wordsFor(guard[0])));
  return [
    ...(isBackward ? ['back', 'by'] : ['by']),
    ...names,
    ...tests.flatMap((words) => (words[0] === 'not' ? [] : ['while', ...words])),
    ...tests.flatMap(([word, ...rest]) => (word === 'not' ? ['until', ...rest] : [])),
  ];
}
