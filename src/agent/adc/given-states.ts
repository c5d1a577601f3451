import { loadBackground } from '../../logic/background.js';
import { BackgroundFault, ForeignNeeded } from '../../logic/fault.js';
import { InputError } from '../../logic/input-error.js';
import type { Program } from '../../logic/program.js';
import { Query } from '../../logic/query.js';
import { printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  indicatorOf,
  literal,
  nameOf,
  variable,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { withNewNames, type PriorKnowledge } from '../prior-knowledge.js';
import type { Observation } from '../world.js';

const STATE = new Query([literal('state', [variable('State')])], ['State']);

/** Prolog text that defines `state/1` over the world's predicates and its background knowledge. */
export interface StateDefinitions {
  readonly text: string;
  readonly file: string;
}

/** Predefined states, in place of learned ones. The first answer of `state/1` is the state. */
export class GivenStates {
  /** Those that a head names, and those met so far, since a head may hold a variable. */
  private readonly known: Set<string>;
  /** The predicates that its clauses define. */
  readonly names: readonly string[];

  private constructor(
    private readonly prior: PriorKnowledge,
    private readonly program: Program,
    heads: readonly Literal[],
    private readonly file: string,
    /** As it stands in the theory. */
    readonly text: string,
  ) {
    const named = heads.filter((head) => indicatorOf(head) === 'state/1' && variablesOf([head]).size === 0);
    this.known = new Set(named.map((head) => printTerm(argsOf(head)[0])));
    this.names = heads.map(nameOf);
  }

  static async load({ text, file }: StateDefinitions, prior: PriorKnowledge): Promise<GivenStates> {
    const renamed = new Map([...prior.vocabulary.renamed].filter(([key]) => key !== 'state/1'));
    const own = withNewNames(text, file, renamed);
    const { program, clauses } = await loadBackground(`${own}\n${prior.text}`, {
      file,
      open: prior.vocabulary.indicators,
    });
    if (!program.predicates.has('state/1')) throw new InputError('no clause defines state/1', { file });
    return new GivenStates(
      prior,
      program,
      clauses.map(({ head }) => head),
      file,
      own,
    );
  }

  get size(): number {
    return this.known.size;
  }

  of({ facts }: Observation): Term | undefined {
    try {
      const state = this.program
        .given(facts.map((fact) => this.prior.vocabulary.factTerm(fact)))
        .solve(STATE)
        .at(0)?.[0];
      if (state !== undefined) this.known.add(printTerm(state));
      return state;
    } catch (error) {
      throw error instanceof BackgroundFault || error instanceof ForeignNeeded
        ? new InputError(error.message, { file: this.file })
        : error;
    }
  }
}
