// What the planners are told of a world. All of it is plain data, in the terms of logic/.
import { type Clause, indicatorOf, type Literal } from '../logic/term.js';

/**
 * For every solution of its body, the action adds and deletes these facts. All laws of an action apply at once, and
 * with them all processes. The next state is the facts less those deleted, plus those added.
 */
export interface Law {
  /** Its arguments are distinct variables. A process has `ANY_ACTION`. */
  readonly action: Literal;
  /** In an order that Prolog can run once the action is ground. It binds every variable of the effects. */
  readonly body: readonly Literal[];
  readonly adds: readonly Literal[];
  readonly deletes: readonly Literal[];
  /** Absent if the law always takes effect. */
  readonly chance?: Chance;
  /** The numbers of new things that no formula gives. `adds` has a usual value for each. */
  readonly drawn?: readonly DrawnNumber[];
}

/** One argument of a predicate, by `name/arity`, and the least and the most that it has been. */
export interface DrawnNumber {
  readonly predicate: string;
  readonly column: number;
  readonly low: number;
  readonly high: number;
}

/** Drawn once for each step. Laws of one `choice` exclude each other, and share in proportion where they add up to over 1. The rest are independent. Processes have negative ones. */
export interface Chance {
  readonly probability: number;
  readonly choice: number;
  /** Drawn instead for each solution of the body, as when candles go out one by one. Only solutions that take the same fact away are then rivals. */
  readonly each?: true;
  /** It takes effect for just one solution, each as likely as another, as when food comes on a free cell. It has no rivals. */
  readonly one?: true;
}

/** What a step brings. The first payoff that holds decides, and where none does the reward is 0. */
export interface Payoff {
  /** With an action, the body is about the state before it. Without, it is about the state that any action leads to. It may be `ANY_ACTION`. */
  readonly action?: Literal;
  readonly body: readonly Literal[];
  /** With an `amount` or `ways`, only the mean. */
  readonly reward: number;
  /** The variable of the body that holds the reward, and how far that may be off. */
  readonly amount?: { readonly variable: string; readonly tolerance: number };
  /** Whether the reward comes once for each solution of the body, on top of the payoff that decides. */
  readonly each?: true;
  /** With `ways`, whether it mostly does. */
  readonly ends: boolean;
  /** Where it is left to chance, each way that it may go, the likeliest first. */
  readonly ways?: readonly { readonly probability: number; readonly reward: number; readonly ends: boolean }[];
}

export interface Model {
  readonly laws: readonly Law[];
  readonly payoffs: readonly Payoff[];
  /** Invented predicates that the bodies call. They may be recursive, and negation is stratified. */
  readonly definitions: readonly Clause[];
  /** Laws that keep the agent's own counts in the state. They say nothing of the world. */
  readonly counting?: readonly Law[];
}

/** The action of a law that runs whatever is done. */
export const ANY_ACTION = '$any';
/** Its `name/arity`, under which processes are learned as the laws of an action are. */
export const PROCESS = `${ANY_ACTION}/0`;

export function isProcess({ action }: Pick<Law, 'action'>): boolean {
  return action === ANY_ACTION;
}

/** The predicates that it changes. */
export function effectsOf({ adds, deletes }: Law): string[] {
  return [...adds, ...deletes].map(indicatorOf);
}

export function drawnIn(laws: readonly Law[]): DrawnNumber[] {
  return laws.flatMap(({ drawn = [] }) => drawn);
}
