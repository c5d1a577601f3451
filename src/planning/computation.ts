// A goal that is no join of relations, answered by the query engine. The states of a search share most of their facts,
// and a learner goes over the same states again and again, so answers are kept.
import type { Database } from '../logic/database.js';
import { BackgroundFault, ForeignNeeded } from '../logic/fault.js';
import { checkpoint } from '../logic/halting.js';
import { halvesOf, hashOf } from '../logic/hash.js';
import { Query } from '../logic/query.js';
import type { Symbols } from '../logic/symbols.js';
import { substitute, type Literal } from '../logic/term.js';
import type { Row } from './facts.js';
import type { State } from './state.js';

/** The calls and answers that are kept. */
const MOST_REMEMBERED = 20_000;

export interface Call {
  readonly goal: Literal;
  /** Its variables: those that have a value when it runs, and the others. */
  readonly given: readonly string[];
  readonly open: readonly string[];
  /** The stored predicates on which its answers may depend. */
  readonly reads: readonly string[];
}

export class Computation {
  private readonly known = new Map<number, readonly Row[]>();
  private size = 0;

  constructor(
    private readonly call: Call,
    private readonly symbols: Symbols,
    private readonly engine: (state: State) => Database,
    /** SWI-Prolog cannot be started in the middle of a search. With this, a call that needs it fails until it has been. */
    private readonly onPrologNeeded?: (need: ForeignNeeded) => void,
  ) {}

  /** Values of the open variables, for these values of the given ones. */
  answers(state: State, values: Row): readonly Row[] {
    const { goal, given, open, reads } = this.call;
    const parts = [...values];
    for (const predicate of reads) parts.push(...halvesOf(state.facts(predicate).hash));
    const key = hashOf(parts);
    let answers = this.known.get(key);
    if (answers) return answers;

    checkpoint(Infinity);
    const { symbols } = this;
    const call = substitute(goal, (name) =>
      given.includes(name) ? symbols.term(values[given.indexOf(name)]) : undefined,
    );
    try {
      answers = this.engine(state)
        .solve(new Query([call], open))
        .map((terms) => terms.map((term) => symbols.intern(term)));
    } catch (error) {
      if (error instanceof ForeignNeeded && this.onPrologNeeded) return (this.onPrologNeeded(error), []);
      // It is the learner that chose these arguments, so a fault is none of the world's. The law does not apply.
      if (!(error instanceof BackgroundFault)) throw error;
      answers = [];
    }
    if (this.size > MOST_REMEMBERED) this.forget();
    this.size += 1 + answers.length;
    this.known.set(key, answers);
    return answers;
  }

  private forget(): void {
    this.known.clear();
    this.size = 0;
  }
}
