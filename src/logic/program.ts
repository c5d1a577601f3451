import { Database } from './database.js';
import { Definitions, type Definition } from './engine/definitions.js';
import type { Foreign } from './foreign.js';
import type { Clause, Literal } from './term.js';

export interface ProgramOptions {
  /** Predicates (`name/arity`) whose facts come later, or that are declared dynamic. Without facts they are false. */
  readonly open?: readonly string[];
  /**
   * The predicates to table. The rest run as in Prolog, so one that loops there is reported here.
   * By default, each recursive predicate that has no cut, matches no structure in its head, and is stratified.
   */
  readonly tabled?: readonly string[];
  readonly foreign?: Foreign;
}

/** Background knowledge, compiled. It never changes, so any number of databases can share it. */
export class Program {
  foreign: Foreign | undefined;
  private readonly definitions: Definitions;

  /** The clauses are read once. Ground facts are kept only as rows of integers. For `base`, see `extended`. */
  constructor(clauses: Iterable<Clause>, options: ProgramOptions = {}, base?: Program) {
    this.foreign = options.foreign;
    this.definitions = new Definitions(clauses, options, base?.definitions);
  }

  /** Its own predicates, by `name/arity`. */
  get predicates(): ReadonlyMap<string, Definition> {
    return this.definitions.predicates;
  }

  get tabled(): string[] {
    return [...this.predicates].filter(([, { tabled }]) => tabled).map(([indicator]) => indicator);
  }

  /** Whether the predicate has clauses, is open, or is built in. */
  defines(indicator: string): boolean {
    return this.definitions.defines(indicator);
  }

  /** Every predicate that a call to this one may lead to. */
  reachedFrom(indicator: string): ReadonlySet<string> {
    return this.definitions.reachedFrom(indicator);
  }

  /**
   * Whether one of the predicates may call something that only a full Prolog runs. Where this says no, a rare call
   * may still need one, such as `append/3` on two open lists. Without `foreign`, it throws `ForeignNeeded`.
   */
  needsForeign(indicators: readonly string[] = [...this.predicates.keys()]): boolean {
    return indicators.some((indicator) =>
      [indicator, ...this.definitions.reachedFrom(indicator)].some((callee) => this.definitions.isForeign(callee)),
    );
  }

  /** The program and these ground facts. What the database learns or caches goes when it does. */
  given(facts: readonly Literal[]): Database {
    return new Database(this.definitions, facts, () => (facts.length > 0 ? this.foreign?.given(facts) : this.foreign));
  }

  /**
   * This program and more clauses, without compiling it again. `options` is about the new clauses. They run natively
   * even where they call a predicate that does not, so `foreign` need not know them.
   */
  extended(clauses: Iterable<Clause>, options: ProgramOptions = {}): Program {
    return new Program(clauses, { foreign: this.foreign, ...options }, this);
  }
}
