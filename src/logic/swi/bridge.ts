import { memo } from '../collections.js';
import { ForeignNeeded } from '../fault.js';
import type { Fault, Foreign, ForeignReply } from '../foreign.js';
import { InputError, placeOf } from '../input-error.js';
import { BEGIN_FILE, declared, END_FILE, indicatorTerm, isConditional, isDeclaration } from '../syntax/directives.js';
import { Operators } from '../syntax/operators.js';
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
const OF_THE_TEXT = /^:- (?:encoding\(|set_prolog_flag\((?:double|back)_quotes, \w+\)$)/;

const MAIN_FILE = '/rules.pl';
const STANDARD = new Operators();

export interface LoadOptions {
  readonly open: readonly string[];
  /** Consults every sentence as it comes, which directives and expansions may depend on. */
  readonly inOrder: boolean;
}

/** What all views of one sandbox share. */
interface Shared {
  sandbox: Sandbox;
  /** Loads the background into a new sandbox. */
  readonly load: (sandbox: Sandbox) => unknown;
  /** The view whose facts are asserted now. */
  view?: Bridge;
  /** By predicate, the fault of a call that cost a sandbox. Such a predicate is not called again. */
  readonly fatal: Map<string, Fault>;
}

/** Background knowledge, loaded in SWI-Prolog. */
export class Bridge implements Foreign {
  private constructor(
    private readonly shared: Shared,
    private readonly facts: readonly Literal[],
    readonly problems: readonly InputError[],
  ) {}

  static load(sandbox: Sandbox, sentences: readonly Sentence[], options: LoadOptions): Bridge {
    const tables = options.inOrder ? new Set<string>() : factTables(sentences);
    const isTabular = ({ term }: Sentence): boolean => isLiteral(term) && tables.has(indicatorOf(term));
    const facts = sentences.filter(isTabular).map(({ term }) => `${printTerm(term)} .\n`);
    const rest = sentences.filter((sentence) => !isTabular(sentence));
    const load = loader(facts.join(''), filesOf(rest), [...options.open, ...tables], sentences[0]?.file);
    const problems = load(sandbox).map(([line, message]) => {
      return new InputError((message as Text).value.split('\n')[0], placeOf(rest[Number(line) - 1] ?? {}));
    });
    return new Bridge({ sandbox, load, fatal: new Map() }, [], problems);
  }

  private get sandbox(): Sandbox {
    return this.shared.sandbox;
  }

  get isSpent(): boolean {
    return this.sandbox.isSpent;
  }

  /** Goes on in a new sandbox, with the background as it was just after loading. */
  moveTo(sandbox: Sandbox): void {
    this.shared.load(sandbox);
    Object.assign(this.shared, { sandbox, view: undefined });
  }

  /** Throws `ForeignNeeded` if an earlier call has spent the sandbox. */
  answers(goal: Literal): ForeignReply {
    const { shared, sandbox } = this;
    const indicator = indicatorOf(goal);
    if (shared.fatal.has(indicator)) return { answers: [], fault: shared.fatal.get(indicator) };
    if (sandbox.isSpent) throw new ForeignNeeded(indicator);
    if (shared.view !== this) {
      const { fault } = sandbox.ask(literal('replace_given', [list(this.facts)]));
      if (fault) return { answers: [], fault };
      shared.view = this;
    }
    const reply = sandbox.ask(literal('answer', [goal]));
    if (sandbox.isSpent) shared.fatal.set(indicator, reply.fault!);
    return reply;
  }

  given(facts: readonly Literal[]): Bridge {
    return new Bridge(this.shared, [...this.facts, ...facts], this.problems);
  }

  /** Loads a further file, as it is written. */
  consult(text: string): void {
    this.sandbox.files.writeFile('/further.pl', text);
    this.sandbox.ask(literal('load', ['/further.pl']));
  }

  /** As `answers`, up to the first. */
  first(goal: Literal): ForeignReply {
    return this.sandbox.ask(literal('first', [goal]));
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

/** Loads the texts, and gives the line and message of each problem. It holds on to no sentence. */
function loader(
  facts: string,
  files: ReadonlyMap<string, string>,
  dynamic: readonly string[],
  file?: string,
): (sandbox: Sandbox) => ForeignReply['answers'] {
  return (sandbox) => {
    sandbox.files.writeFile('/facts.pl', facts);
    for (const [name, text] of files) sandbox.files.writeFile(name, text);
    const requests = [
      literal('add_facts', [list(dynamic.map(indicatorTerm)), '/facts.pl']),
      literal('load', [MAIN_FILE]),
    ];
    return requests.map((request) => {
      const { answers, fault } = sandbox.ask(request);
      if (fault) throw new InputError(`SWI-Prolog could not load this: ${fault.message}`, { file });
      return answers;
    })[1];
  };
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

/** The texts to load, by their names in the sandbox. In each, a sentence stands on the line of its place in the list. */
function filesOf(sentences: readonly Sentence[]): Map<string, string> {
  const main: string[] = [];
  const files = new Map([[MAIN_FILE, main]]);
  const open = [main];
  for (const [index, sentence] of sentences.entries()) {
    const directive = directiveOf(sentence.term) ?? 'true';
    const [number, goal] = argumentsIf(directive, BEGIN_FILE, 2) ?? [];
    const lines = open.at(-1)!;
    if (goal !== undefined) {
      const name = `/file${number as number}.pl`;
      lines[index] = `:- ${printTerm(literal(nameOf(goal as Literal), argsOf(goal as Literal).with(0, name)))} .`;
      open.push(memo(files, name, () => []));
    } else if (directive === END_FILE) open.pop();
    // The main file stands for several, so it is no module.
    else if (lines !== main || !argumentsIf(directive, 'module', 2)) lines[index] = lineOf(sentence, index);
  }
  return new Map([...files].map(([name, lines]) => [name, `${lines.join('\n')}\n`]));
}

/** A directive runs under a limit. */
function lineOf({ term }: Sentence, index: number): string {
  const directive = directiveOf(term);
  if (directive === undefined || isDeclaration(directive) || isConditional(directive)) {
    const text = printTerm(term);
    // The text is printed with the standard operators, so they have to stay as they are.
    const operator = argumentsIf(directive ?? 'true', 'op', 3)?.[2];
    return OF_THE_TEXT.test(text) || (typeof operator === 'string' && STANDARD.has(operator)) ? '' : `${text} .`;
  }
  const deferred = argumentsIf(directive, 'initialization', 1)?.[0];
  const limited = `wundt:directive(${index + 1}, (${printTerm(deferred ?? directive)}))`;
  return `:- ${deferred === undefined ? limited : `initialization(${limited})`}.`;
}
