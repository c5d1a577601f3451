import { grouped } from './collections.js';
import { ForeignNeeded } from './fault.js';
import { InputError, placeOf } from './input-error.js';
import { Program } from './program.js';
import type { Bridge, LoadOptions } from './swi/bridge.js';
import type { Sandbox } from './swi/sandbox.js';
import { declared, isDeclaration, isLibraryImport, tablesByMode } from './syntax/directives.js';
import { isLocked, isProtected } from './syntax/protected.js';
import { clauseOf, directiveOf, readSentences, type Sentence } from './syntax/reader.js';
import { argsOf, indicatorOf, nameOf, type Clause, type Term } from './term.js';

/** Runs a long step that never yields, so that a caller with the means can cut it short by throwing. */
export type Guard = <T>(step: () => T) => T;

export const UNGUARDED: Guard = (step) => step();

export interface BackgroundOptions {
  /** Predicates (`name/arity`) whose facts come later, through `Program.given`. */
  readonly open?: readonly string[];
  /** The predicates that will be called. By default, all that the background defines. */
  readonly calls?: readonly string[];
  readonly guard?: Guard;
}

/** Heads of sentences that SWI-Prolog rewrites, or that rewrite the sentences after them. */
const REWRITTEN = new Set(['-->', '=>', '==>', ':', 'term_expansion', 'goal_expansion']);

/** Gives the sentences of a background each time that they are needed. Kept, they would take ten times the room of the program. */
export type Reading = () => readonly Sentence[];

/** Compiled background knowledge, and the means to start SWI-Prolog on it. */
export class CompiledBackground {
  /** What SWI-Prolog would also complain of, and skip. */
  warnings: readonly string[] = [];
  /** Those of the `calls` that nothing defines. */
  missing: readonly string[] = [];
  /** Whether loading does more than store clauses, so that only SWI-Prolog knows what it leaves behind. */
  isComputed = false;
  private bridge: Bridge | undefined;
  private spare: Bridge | undefined;

  constructor(
    readonly program: Program,
    readonly sentences: Reading,
    private readonly options: BackgroundOptions,
  ) {}

  get guard(): Guard {
    return this.options.guard ?? UNGUARDED;
  }

  /** A SWI-Prolog that has loaded the background, and has run nothing else. */
  async freshProlog(): Promise<Bridge> {
    await this.prepareSpare();
    const spare = this.spare!;
    this.spare = undefined;
    return spare;
  }

  /** Makes the next `freshProlog` quick. */
  async prepareSpare(): Promise<void> {
    const { guard, options, isComputed } = this;
    this.spare ??= await startProlog(guard(this.sentences), { open: options.open ?? [], inOrder: isComputed }, guard);
  }

  connect(bridge: Bridge | undefined): void {
    this.program.foreign = this.bridge = bridge;
  }

  /** Runs an action on the program. If that turns out to need SWI-Prolog, starts it and runs the action again. */
  readonly run = async <T>(action: () => T): Promise<T> => {
    const { open = [], guard = UNGUARDED } = this.options;
    for (let isRetry = false; ; isRetry = true) {
      try {
        return guard(action);
      } catch (error) {
        if (!(error instanceof ForeignNeeded)) throw error;
        const { bridge } = this;
        if (!bridge) this.connect(await startProlog(guard(this.sentences), { open, inOrder: false }, guard));
        else if (bridge.isSpent) await startSandbox().then((sandbox) => guard(() => bridge.moveTo(sandbox)));
        else if (isRetry) throw error;
      }
    }
  };
}

export type Background = CompiledBackground & Pick<Contents, 'clauses' | 'directives'>;

/** Reads and compiles background knowledge. SWI-Prolog is started only if the text needs it. */
export async function loadBackground(
  text: string,
  options: BackgroundOptions & { file?: string } = {},
): Promise<Background> {
  const read: Reading = () => readSentences(text, options.file);
  const { background, clauses, directives } = await compileSentences(read(), read, options);
  return Object.assign(background, { clauses, directives });
}

/** The background that it gives holds on to neither sentences nor clauses. */
export async function compileSentences(
  sentences: readonly Sentence[],
  again: Reading,
  options: BackgroundOptions,
): Promise<{ background: CompiledBackground; clauses: Clause[]; directives: Term[] }> {
  const { open = [], calls, guard = UNGUARDED } = options;
  const written = guard(() => sortOut(sentences));
  // Where loading computes the clauses, SWI-Prolog does it, and the engine gets the outcome.
  let bridge = written.isComputed ? await startProlog(sentences, { open, inOrder: true }, guard) : undefined;
  const { clauses, directives } = guard(() => (bridge ? sortOut(bridge.held()) : written));
  const declarations = {
    open: [...open, ...directives.flatMap((directive) => declared(directive, 'dynamic'))],
    tabled: directives.flatMap((directive) => declared(directive, 'table')),
  };
  const program = guard(() => new Program(clauses, declarations));

  const missing = await lackedByProlog(calls?.filter((call) => !program.defines(call)) ?? [], sentences);
  if (program.needsForeign(calls?.filter((call) => !missing.includes(call)))) {
    bridge ??= await startProlog(sentences, { open, inOrder: false }, guard);
  }
  const background = new CompiledBackground(program, again, options);
  background.connect(bridge);
  background.isComputed = written.isComputed;
  background.missing = missing;
  background.warnings = onceEach(bridge?.problems ?? written.refused);
  return { background, clauses, directives: written.directives };
}

/** A table whose name is taken has the same problem on every row. */
function onceEach(problems: readonly InputError[]): string[] {
  return [...grouped(problems, ({ reason }) => reason).values()].map(([first, ...rest]) =>
    rest.length > 0 ? `${first.message} (and ${rest.length} more like it)` : first.message,
  );
}

/** Those of the predicates that are neither built in nor in a library. */
async function lackedByProlog(indicators: readonly string[], sentences: readonly Sentence[]): Promise<string[]> {
  if (indicators.length === 0) return [];
  const imports = sentences.filter(({ term }) => isLibraryImport(directiveOf(term) ?? 'true'));
  const prolog = await startProlog(imports, { open: [], inOrder: true });
  return indicators.filter((indicator) => !prolog.knows(indicator));
}

export async function startProlog(
  sentences: readonly Sentence[],
  options: LoadOptions,
  guard = UNGUARDED,
): Promise<Bridge> {
  const [swi, sandbox] = await Promise.all([import('./swi/bridge.js'), startSandbox()]);
  return guard(() => swi.Bridge.load(sandbox, sentences, options));
}

async function startSandbox(): Promise<Sandbox> {
  return (await import('./swi/sandbox.js')).Sandbox.start();
}

interface Contents {
  clauses: Clause[];
  directives: Term[];
  refused: InputError[];
  isComputed: boolean;
}

function sortOut(sentences: readonly Sentence[]): Contents {
  const contents: Contents = { clauses: [], directives: [], refused: [], isComputed: false };
  for (const sentence of sentences) {
    const directive = directiveOf(sentence.term);
    contents.isComputed ||= sentence.isRewritten === true;
    if (directive !== undefined) {
      contents.directives.push(directive);
      contents.isComputed ||= !isDeclaration(directive) || tablesByMode(directive);
      continue;
    }
    const clause = clauseOf(sentence);
    const name = nameOf(clause.head);
    const arity = argsOf(clause.head).length;
    if (!isProtected(name, arity)) contents.clauses.push(clause);
    else if (REWRITTEN.has(name)) contents.isComputed = true;
    else if (!isLocked(name, arity)) contents.clauses.push(clause);
    else {
      const cause = `${indicatorOf(clause.head)} is built into SWI-Prolog, which ignores this clause`;
      contents.refused.push(new InputError(cause, placeOf(sentence)));
    }
  }
  return contents;
}
