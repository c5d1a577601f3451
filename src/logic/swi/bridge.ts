import type { Foreign, ForeignReply } from '../foreign.js';
import { InputError, placeOf } from '../input-error.js';
import { declared, indicatorTerm, isConditional, isDeclaration } from '../syntax/directives.js';
import { printTerm } from '../syntax/printer.js';
import { isProtected } from '../syntax/protected.js';
import { directiveOf, type Sentence } from '../syntax/reader.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isLiteral,
  list,
  literal,
  nameOf,
  type Literal,
  type Text,
} from '../term.js';
import type { Sandbox } from './sandbox.js';

/** Directives about the text of a file, which the reader has already obeyed. */
const OF_THE_TEXT = /^:- (?:module\(|encoding\(|set_prolog_flag\(double_quotes)/;

export interface LoadOptions {
  readonly open: readonly string[];
  /** Consults every sentence as it comes, which directives and expansions may depend on. */
  readonly inOrder: boolean;
}

/** Background knowledge, loaded in SWI-Prolog. */
export class Bridge implements Foreign {
  private constructor(
    private readonly sandbox: Sandbox,
    /** Shared by all views of one sandbox: the view whose facts are asserted now. */
    private readonly current: { view?: Bridge },
    private readonly facts: readonly Literal[],
    readonly problems: readonly InputError[],
  ) {}

  static load(sandbox: Sandbox, sentences: readonly Sentence[], options: LoadOptions): Bridge {
    const tables = options.inOrder ? new Set<string>() : factTables(sentences);
    const isTabular = ({ term }: Sentence): boolean => isLiteral(term) && tables.has(indicatorOf(term));
    const facts = sentences.filter(isTabular).map(({ term }) => `${printTerm(term)} .\n`);
    const rest = sentences.filter((sentence) => !isTabular(sentence));
    sandbox.files.writeFile('/facts.pl', facts.join(''));
    sandbox.files.writeFile('/rules.pl', rest.map(lineOf).join(''));

    const dynamic = list([...options.open, ...tables].map(indicatorTerm));
    const replies = [literal('add_facts', [dynamic, '/facts.pl']), literal('load', ['/rules.pl'])].map((request) => {
      const { answers, fault } = sandbox.ask(request);
      if (fault) throw new InputError(`SWI-Prolog could not load this: ${fault.message}`, { file: sentences[0]?.file });
      return answers;
    });
    const problems = replies[1].map(([line, message]) => {
      const cause = `SWI-Prolog could not run this: ${(message as Text).value.split('\n')[0]}`;
      return new InputError(cause, placeOf(rest[Number(line) - 1] ?? {}));
    });
    return new Bridge(sandbox, {}, [], problems);
  }

  answers(goal: Literal): ForeignReply {
    if (this.current.view !== this) {
      const { fault } = this.sandbox.ask(literal('replace_given', [list(this.facts)]));
      if (fault) return { answers: [], fault };
      this.current.view = this;
    }
    return this.sandbox.ask(literal('answer', [goal]));
  }

  given(facts: readonly Literal[]): Bridge {
    return new Bridge(this.sandbox, this.current, [...this.facts, ...facts], this.problems);
  }

  /** As `answers`, under the far wider limit of a directive. */
  all(goal: Literal): ForeignReply {
    return this.sandbox.ask(literal('all', [goal]));
  }

  /** Whether the background, the system or a library defines the predicate. */
  knows(indicator: string): boolean {
    return this.sandbox.ask(literal('exists', [indicatorTerm(indicator)])).answers.length > 0;
  }

  /** The clauses and `dynamic` declarations that loading left behind. */
  held(): Sentence[] {
    const { answers, fault } = this.sandbox.ask('held');
    if (fault) throw new InputError(`the background cannot be read back from SWI-Prolog: ${fault.message}`);
    return answers.map(([kind, value]) => ({
      term: kind === 'open' ? literal(':-', [literal('dynamic', [value])]) : value,
    }));
  }
}

/** The predicates that have facts alone, and are not tabled. */
function factTables(sentences: readonly Sentence[]): Set<string> {
  const tables = new Set<string>();
  const others = new Set<string>();
  for (const { term } of sentences) {
    const head = argumentsIf(term, ':-', 2)?.[0] ?? term;
    if (!isLiteral(head)) continue;
    (head === term && !isProtected(nameOf(head), argsOf(head).length) ? tables : others).add(indicatorOf(head));
    for (const tabled of declared(directiveOf(term) ?? 'true', 'table')) others.add(tabled);
  }
  return new Set([...tables].filter((indicator) => !others.has(indicator)));
}

/** A line for each sentence, so that a line in a message leads back to it. A directive runs under a limit. */
function lineOf({ term }: Sentence, index: number): string {
  const directive = directiveOf(term);
  if (directive === undefined || isDeclaration(directive) || isConditional(directive)) {
    const text = printTerm(term);
    return OF_THE_TEXT.test(text) ? '\n' : `${text} .\n`;
  }
  const deferred = argumentsIf(directive, 'initialization', 1)?.[0];
  const limited = `wundt:directive(${index + 1}, (${printTerm(deferred ?? directive)}))`;
  return `:- ${deferred === undefined ? limited : `initialization(${limited})`}.\n`;
}
