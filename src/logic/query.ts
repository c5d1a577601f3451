import { Compiler, type Rule } from './engine/compile.js';
import { variable, type Literal, type Term } from './term.js';

/** A conjunction, compiled once for any database. Its goals run in the order given, as in Prolog. */
export class Query {
  /** The head holds the answer variables. */
  readonly rule: Rule;
  /** The predicates that it calls. */
  readonly calls: readonly string[];
  /** Each database has symbols of its own, so constants get slots, which are filled at each run. */
  readonly constants: { readonly slot: number; readonly term: Term }[] = [];

  constructor(
    readonly goals: readonly Literal[],
    answerVariables: readonly string[] = [],
  ) {
    const compiler: Compiler = new Compiler((term) => {
      this.constants.push({ slot: compiler.slots, term });
      return ~compiler.slots++;
    });
    this.rule = compiler.rule(answerVariables.map(variable), goals);
    this.calls = [...compiler.calls.keys()];
  }
}
