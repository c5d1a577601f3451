import type { Budget } from '../logic/budget.js';
import type { BackgroundFault } from '../logic/fault.js';
import type { Program } from '../logic/program.js';
import type { Clause, Literal, Term } from '../logic/term.js';

export interface Task {
  readonly background: Program;
  /** Ground atoms, of one target or several. */
  readonly positives: readonly Literal[];
  readonly negatives: readonly Literal[];
  readonly bias?: Bias;
}

/** What a program may look like. The learner infers each part that is left out, and says so. */
export interface Bias {
  /** The targets. By default, the predicates of the examples. */
  readonly head?: readonly Mode[];
  /** What a body may call. By default, every background predicate. A predicate may have several modes. */
  readonly body?: readonly Mode[];
  /** Distinct variables in a clause. */
  readonly maxVariables?: number;
  /** Literals in a body. */
  readonly maxBody?: number;
  readonly maxClauses?: number;
  /** Whether a body may call a target. */
  readonly recursion?: boolean;
  readonly invention?: boolean;
  readonly negation?: boolean;
  /** Whether a body may compare a number with a learned constant. */
  readonly thresholds?: boolean;
  /** Whether a variable may occur only once in a clause. */
  readonly singletons?: boolean;
  /** Whether a head variable may be missing from the body. By default it may, and counts as a literal. */
  readonly freeHeadVariables?: boolean;
  /** Types of which a clause has just one variable. */
  readonly singleVariableTypes?: readonly string[];
  /** How many negatives one clause may cover, as Aleph's `noise`. Above 0 it turns `noisy` on. */
  readonly clauseNoise?: number;
  /** How many positives a clause must cover, as Aleph's `minpos`. */
  readonly minPositives?: number;
}

/** Whether labels may be wrong, by the option or by the bias. */
export function isNoisy(noisy: boolean | undefined, bias: Bias | undefined): boolean {
  return noisy === true || (bias?.clauseNoise ?? 0) > 0;
}

export interface Mode {
  readonly name: string;
  readonly args: readonly Argument[];
  /** The literal is used under `\+`, as in `modeb(1, not(p(+t)))`. */
  readonly negated?: boolean;
  /** The targets (`name/arity`) whose clauses may use this body mode, as Aleph's `determination`. By default all. */
  readonly targets?: readonly string[];
}

export function indicatorOfMode({ name, args }: Mode): string {
  return `${name}/${args.length}`;
}

/** Of a target or a body predicate. Variables are bits of a mask, and a body needs some of its own. */
export const MOST_ARGUMENTS = 16;

export interface Argument {
  readonly type?: string;
  /**
   * `in`: a variable that is bound before the call. `out`: any variable. `constant`: a value from the data.
   * Left out, it is a variable, bound first if the background needs that.
   */
  readonly role?: 'in' | 'out' | 'constant';
  /** The argument is always this ground term, as `red` in `modeb(1, colour(+block, red))`. */
  readonly fixed?: Term;
  /** The argument is a structure, as `[-item|-list]`: a term whose variables' names are the keys of `parts`. */
  readonly structure?: { readonly term: Term; readonly parts: Readonly<Record<string, Argument>> };
}

export interface LearnOptions {
  /** Its `shouldStop` is polled every few milliseconds. By default there is no limit. */
  readonly budget?: Budget;
  /** Minimise size plus errors, where labels may be wrong. */
  readonly noisy?: boolean;
  /** With noise: rather than give up on a rare class, take a program with more errors that tells more. */
  readonly keepsRare?: boolean;
  /** Go on until no smaller program is left within the bias. */
  readonly optimal?: boolean;
  /** Where the body's modes are inferred: whether it may count, sum and take the least or greatest over a table, add and multiply. */
  readonly arithmetic?: boolean;
  /** Called with each program that beats the last. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  readonly best: Hypothesis;
  readonly clausesTested: number;
  /** The length up to which every connected part of a body is known. */
  readonly searchedLength: number;
}

/** A program, ready to print: bodies are in an order that Prolog can run. */
export interface Hypothesis {
  readonly clauses: readonly Clause[];
  /** Predicates (`name/arity`) that need `:- table` to end. */
  readonly tabled: readonly string[];
  /** Predicates (`name/arity`) that the learner made up. */
  readonly invented: readonly string[];
  /** Literals, heads included. */
  readonly size: number;
  readonly score: Score;
  /** Whether it does little more than list the examples, or is so long that it would fit any labels. */
  readonly memorises: boolean;
}

export interface Score {
  readonly truePositives: number;
  readonly falseNegatives: number;
  readonly trueNegatives: number;
  readonly falsePositives: number;
}

/**
 * `optimal`: nothing within the bias is smaller. `converged`: more search had stopped paying.
 * `exhausted`: the whole bias was searched and nothing fits. `incomplete`: the search has nothing left to try, but
 * the bias allows more, which the diagnosis names. `budget` and `cancelled`: the budget ended it.
 */
export type StopReason = 'optimal' | 'converged' | 'exhausted' | 'incomplete' | 'budget' | 'cancelled';

export interface Result extends Hypothesis {
  /** Whether it covers every positive and no negative. */
  readonly fits: boolean;
  /** With noise, for each clause of a target: the examples for which its body holds. Those clauses come first. */
  readonly support: readonly Support[];
  readonly stopped: StopReason;
  readonly clausesTested: number;
  /** One sentence for each part of the bias that was inferred. */
  readonly assumed: readonly string[];
  /** Why nothing fits, or why a program that fits deserves little trust. */
  readonly diagnosis: readonly Diagnosis[];
  /** Background calls that threw or did not end, the first of each kind for each predicate. */
  readonly faults: readonly BackgroundFault[];
}

export interface Support {
  readonly positives: number;
  readonly negatives: number;
}

export interface Diagnosis {
  readonly kind: 'contradiction' | 'indistinguishable' | 'limit' | 'mistake' | 'uncompressed';
  /** A sentence that does not quote the examples, so that the caller can print them after it. */
  readonly message: string;
  readonly examples: readonly Literal[];
}
