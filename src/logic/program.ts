import type { Foreign } from './foreign.js';
import type { Clause } from './term.js';

export interface ProgramOptions {
  /** Predicates (`name/arity`) whose facts come later, or that are declared dynamic. Without facts they are false. */
  readonly open?: readonly string[];
  /** Predicates declared with `:- table`. */
  readonly tabled?: readonly string[];
  readonly foreign?: Foreign;
}

/** Background knowledge, compiled. */
export class Program {
  foreign: Foreign | undefined;

  constructor(
    readonly clauses: Iterable<Clause>,
    options: ProgramOptions = {},
  ) {
    this.foreign = options.foreign;
  }
}
