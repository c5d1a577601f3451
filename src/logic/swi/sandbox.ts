import { InputError } from '../input-error.js';
import type { Fault, ForeignReply } from '../foreign.js';
import { Operators } from '../syntax/operators.js';
import { printTerm } from '../syntax/printer.js';
import { forEachSentence } from '../syntax/reader.js';
import { argumentsIf, isList, type Term, type Text } from '../term.js';
import { DRIVER } from './driver.js';

/** The part of swipl-wasm's foreign interface that is used here, which its own types leave out. */
interface LowLevel {
  readonly PL_Q_CATCH_EXCEPTION: number;
  readonly bindings: {
    PL_open_query(module: number, flags: number, predicate: number, args: number): number;
    PL_next_solution(query: number): number;
    PL_close_query(query: number): void;
  };
  call(goal: string): unknown;
  predicate(indicator: string): number;
  with_frame<T>(action: () => T): T;
  new_term_ref(count: number): number;
  put_chars(term: number, text: string): void;
  get_chars(term: number): string;
}

interface Files {
  writeFile(name: string, text: string): void;
  lookupPath(name: string): { node: { stream_ops: { write(): void } } };
}

class Stopped extends Error {}

const RUNAWAY: Fault = { kind: 'limit', message: 'it did not end, and SWI-Prolog had to be stopped' };

/** One SWI-Prolog in WebAssembly, cut off from the user's files, programs and terminal. */
export class Sandbox {
  /** Set once it was stopped in the middle of a call, or crashed. It can then take no other. */
  isSpent = false;
  private readonly serve: number;
  private readonly operators = new Operators();

  private constructor(
    private readonly prolog: LowLevel,
    readonly files: Files,
  ) {
    files.writeFile('/driver.pl', DRIVER);
    // Writing to this file unwinds the whole of SWI-Prolog, which nothing in Prolog can catch.
    files.writeFile('/stop', '');
    files.lookupPath('/stop').node.stream_ops = {
      write() {
        throw new Stopped();
      },
    };
    if (!prolog.call("consult('/driver.pl'), wundt:seal")) throw new Error('SWI-Prolog did not start');
    this.serve = prolog.predicate('wundt:serve/2');
  }

  static async start(): Promise<Sandbox> {
    const { default: start } = await import('swipl-wasm');
    const silent = { print: () => {}, printErr: () => {}, stdin: () => null };
    const { prolog, FS } = await start({ arguments: ['-q'], ...silent });
    return new Sandbox(prolog as unknown as LowLevel, FS as unknown as Files);
  }

  /** Runs a goal of the driver. */
  ask(request: Term): ForeignReply {
    try {
      return this.read(this.exchange(printTerm(request)));
    } catch (error) {
      if (!(error instanceof Stopped || (error as Error).name === 'RuntimeError')) throw error;
      this.isSpent = true;
      return { answers: [], fault: RUNAWAY };
    }
  }

  private read(reply: string | undefined): ForeignReply {
    const answers: (readonly Term[])[] = [];
    let fault: Fault | undefined = reply === undefined ? { kind: 'error', message: 'it aborted' } : undefined;
    let inferences = 0;
    try {
      forEachSentence(reply ?? '', { operators: this.operators }, ({ term }) => {
        const [kind, message] = argumentsIf(term, 'fault', 2) ?? [];
        if (isList(term)) answers.push(term.items);
        else if (typeof term === 'number') inferences = term;
        else fault = { kind: kind as Fault['kind'], message: (message as Text).value.split('\n')[0] };
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault = { kind: 'error', message: 'an answer is nested too deeply, or holds a rational, a dict or a stream' };
    }
    return { answers, fault, inferences };
  }

  /** The package's own `query` is several times slower, and logs exceptions to standard output. */
  private exchange(request: string): string | undefined {
    const { prolog } = this;
    return prolog.with_frame(() => {
      const args = prolog.new_term_ref(2);
      prolog.put_chars(args, request);
      const query = prolog.bindings.PL_open_query(0, prolog.PL_Q_CATCH_EXCEPTION, this.serve, args);
      const reply = prolog.bindings.PL_next_solution(query) ? prolog.get_chars(args + 1) : undefined;
      prolog.bindings.PL_close_query(query);
      return reply;
    });
  }
}
