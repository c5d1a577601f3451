// What the insight agent has learned. It is plain data, so it is saved, sent to a page and printed as it stands.
import type { Clause, Literal } from '../logic/term.js';
import type { Law, Payoff } from '../planning/model.js';
import type { Naming } from '../planning/naming.js';
import type { Counter } from './insights/history/counter.js';
import type { Sort } from './laws/signature.js';
import type { Stated } from './quantities/noise.js';

export type Origin =
  | 'graph'
  | 'shared'
  | 'negation'
  | 'recursion'
  | 'history'
  | 'counter'
  | 'creation'
  | 'kind'
  | 'offsets'
  | 'measure'
  | 'arrangement'
  | 'threshold'
  | 'plans';

/** An invented predicate. */
export interface Concept {
  readonly name: string;
  readonly sorts: readonly Sort[];
  /** One of origin `history` is defined over `seen/2` and `did/2`, and states store its facts. */
  readonly clauses: readonly Clause[];
  /** A guard is not invented. It confines an action to where a log supports it. */
  readonly origin: Origin | 'guard';
  /** What the clauses of one of origin `counter` spell out. */
  readonly counter?: Counter;
  /** The same of one of origin `creation`. */
  readonly naming?: Naming;
}

/** Of the steps on record in which a body held, how many went as it says. */
export interface Support {
  readonly right: number;
  readonly wrong: number;
}

export interface Insight {
  /** `name/arity`. */
  readonly predicate: string;
  readonly origin: Origin;
  readonly step: number;
  /** The theory and what it leaves unexplained, without and with the predicate. */
  readonly bitsBefore: number;
  readonly bitsAfter: number;
}

/** A subplan that recurs, with parameters. */
export interface Skill {
  readonly head: Literal;
  /** Each action beside the facts that it is there to bring about. */
  readonly steps: readonly { readonly action: Literal; readonly goals: readonly Literal[] }[];
  readonly count: number;
  readonly score: number;
}

export interface Theory extends Stated {
  readonly laws: readonly (Law & Support)[];
  readonly payoffs: readonly (Payoff & Support)[];
  /** What reaching a stated goal is worth to the agent, once it has been reached. The world may pay nothing. */
  readonly goalReward?: number;
  /** What the world pays for that, unless the payoffs say it already. */
  readonly goalPayoff?: Payoff & Support;
  /** Predicates, as `name/arity`, that change at random whatever is done, and on which nothing depends. */
  readonly unpredictable?: readonly string[];
  /** The actions and processes, by `name/arity`, for whose laws the search ran into its limit. */
  readonly cutShort?: readonly string[];
  /** For each action whose rules have changed, by `name/arity`, the first step that follows these laws. */
  readonly changes?: Readonly<Record<string, number>>;
  /** Each after those that it calls. */
  readonly concepts: readonly Concept[];
  /** One for each concept that was invented in this run and is still in use, in order of discovery. */
  readonly insights: readonly Insight[];
  /** The length of the laws and concepts, and of what they leave unexplained. */
  readonly bits: { readonly theory: number; readonly errors: number };
}
