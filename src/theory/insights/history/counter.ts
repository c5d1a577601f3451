// A counter is a concept about when, or how often, something has happened in the episode: a timer, a delay or a tally.
// For people and Prolog it is a clause over seen/2 and did/2. The agent keeps its count in the state, by laws.
import { goalsBits, literalBits } from '../../../logic/bits.js';
import { indices } from '../../../logic/collections.js';
import { conjunctionOf, negatedIn, negationOf } from '../../../logic/goals.js';
import {
  type Clause,
  indicatorOf,
  type Literal,
  literal,
  substitute,
  type Term,
  variable,
  variablesOf,
} from '../../../logic/term.js';
import { COMPARISONS } from '../../../planning/arithmetic.js';
import { ANY_ACTION, type Law } from '../../../planning/model.js';

export interface Counter {
  /** The steps with the event so far, the latest of them in a row, or how long ago any one was. An `age` gives those in a row as its last argument, up to `most`. */
  readonly kind: 'times' | 'streak' | 'ago' | 'age';
  /** The concept's arguments. */
  readonly subjects: readonly Term[];
  /** The event: this action, or any, in a state in which the body holds. */
  readonly action?: Literal;
  readonly body: readonly Literal[];
  /** The counts at which the concept holds. `least` is 1 or more. */
  readonly least: number;
  readonly most?: number;
  /** After so many times the count starts again. */
  readonly period?: number;
  /** An action after which it does. If it is the event's own, with any arguments, the concept holds of the latest ones. */
  readonly reset?: Literal;
}

/** A count as states store it, and the concept as it follows from that. */
export interface Register {
  readonly predicate: string;
  readonly laws: readonly Law[];
  readonly definition: readonly Clause[];
}

/** The longest timer or delay, and the largest count. */
export const LONGEST_COUNT = 24;

const [TIME, LATER, STEPS, COUNT, AGE, ANY] = ['Time', 'Later', 'Steps', 'Count', 'Age', 'Action'].map(variable);

/** The clauses only spell these few choices out, so they are what it costs. */
export function counterBits({ subjects, action, body, least, most = least, period, reset }: Counter): number {
  const numbers = 1 + Number(most !== least) + Number(period !== undefined);
  return literalBits(subjects.length, numbers) + goalsBits([action ?? [], reset ?? [], ...body].flat());
}

export function isInRow({ kind }: Counter): boolean {
  return kind === 'streak' || kind === 'age';
}

export function counterClause(name: string, counter: Counter): Clause {
  const { kind, subjects, action, body, least, most, period, reset } = counter;
  const seen = (time: Term, goal: Literal): Literal => {
    const denied = negatedIn(goal);
    if (denied) return negationOf(denied.map((each) => seen(time, each)));
    return COMPARISONS.has(indicatorOf(goal)) ? goal : literal('seen', [time, goal]);
  };
  const eventAt = (time: Term): Literal[] => [
    literal('did', [time, action ?? ANY]),
    ...body.map((goal) => seen(time, goal)),
  ];
  const later = (operator: string, done: Term = variable('_later')): Literal[] => [
    literal('did', [LATER, done]),
    literal(operator, [LATER, TIME]),
  ];
  const broken = negationOf([...later('>'), negationOf(withOwnBlanks(eventAt(LATER).slice(action ? 0 : 1), subjects))]);
  const event = [
    ...eventAt(TIME),
    ...(isInRow(counter) ? [broken] : []),
    ...(reset ? [negationOf(later('>', reset))] : []),
  ];
  const blanks = [...variablesOf(event.filter((goal) => !negatedIn(goal)))].filter(
    (each) => !variablesOf([TIME, ...subjects]).has(each),
  );
  const found = blanks.reduceRight<Term>((goal, blank) => literal('^', [variable(blank), goal]), conjunctionOf(event));
  const steps =
    kind === 'ago'
      ? [...event, literal('findall', [LATER, conjunctionOf(later('>=')), STEPS])]
      : [literal('setof', [TIME, found, STEPS])];
  const counting = [...steps, literal('length', [STEPS, COUNT])];
  if (kind === 'age')
    return {
      head: literal(name, [...subjects, AGE]),
      body: [...counting, literal('is', [AGE, literal('min', [COUNT, most!])])],
    };
  const count = period ? literal('mod', [COUNT, period]) : COUNT;
  const bounds =
    least === most
      ? [literal('=:=', [count, least])]
      : [literal('>=', [count, least]), ...(most ? [literal('=<', [count, most])] : [])];
  return { head: literal(name, subjects), body: [...counting, ...bounds] };
}

/** Counts that the concept cannot tell apart are stored as one, so states stay few, and there is no fact for 0. */
export function registerOf(name: string, counter: Counter): Register {
  const { kind, subjects, action = ANY_ACTION, body, least, most, period, reset } = counter;
  const top = period ? period - 1 : most === undefined ? least : most + Number(kind !== 'ago');
  const stored = kind === 'age' ? name : `$count ${name}`;
  const holds = (count: Term): Literal => literal(stored, [...subjects, count]);
  const counts = indices(top).map((i) => i + 1);
  const next = (count: number): Literal[] => {
    if (count < top) return [holds(count + 1)];
    return period || (kind === 'ago' && most !== undefined) ? [] : [holds(top)];
  };
  const advancing = (cause: Literal, goals: readonly Literal[]): Law[] =>
    counts.map((count) => ({
      action: cause,
      body: [holds(count), ...goals],
      adds: next(count),
      deletes: [holds(count)],
    }));
  const isOnce = kind === 'times' && top === 1 && !period;
  const isFirst = kind === 'ago' || isOnce ? [] : [negationOf([holds(COUNT)])];
  const lapse = { action: ANY_ACTION, body: [holds(COUNT)], adds: [], deletes: [holds(COUNT)] };
  const predicate = indicatorOf(holds(COUNT));
  const start = { action, body: [...body, ...isFirst], adds: [holds(1)], deletes: [] };
  if (kind === 'age') {
    const older = literal('is', [AGE, literal('min', [literal('+', [COUNT, 1]), most!])]);
    return {
      predicate,
      laws: [start, { action, body: [...body, holds(COUNT), older], adds: [holds(AGE)], deletes: [] }, lapse],
      definition: [],
    };
  }
  return {
    predicate,
    laws: [
      start,
      ...(kind === 'ago' ? advancing(ANY_ACTION, []) : isOnce ? [] : advancing(action, body)),
      ...(kind === 'streak' ? [lapse] : []),
      ...(reset ? [{ ...lapse, action: reset }] : []),
    ],
    definition: counts
      .filter((count) => count >= least && count <= (most ?? top))
      .map((count) => ({ head: literal(name, subjects), body: [holds(count)] })),
  };
}

function withOwnBlanks(goals: readonly Literal[], subjects: readonly Term[]): Literal[] {
  const kept = variablesOf([LATER, ...subjects]);
  return goals.map((goal) => substitute(goal, (name) => (kept.has(name) ? undefined : variable(`${name}_later`))));
}
