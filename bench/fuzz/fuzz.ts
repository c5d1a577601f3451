import { createContext, Script } from 'node:vm';
import { InputError } from '../../src/logic/input-error.js';
import { Random } from '../../src/logic/random.js';
import { mutator } from './mutate.js';

export interface Reader {
  readonly name: string;
  /** Small valid inputs that between them use all of the format. */
  readonly samples: readonly string[];
  /** May give a promise, but only the work before that is watched for hangs. */
  read(text: string, file: string): unknown;
  /** The causes that concern a file as a whole, and so name no line. */
  readonly wholeFile?: RegExp;
  /** Tells the other errors that are a proper refusal, where those are no `InputError`. */
  readonly isRefusal?: (error: unknown) => boolean;
}

export interface Findings {
  read: number;
  refused: number;
  /** The shortest input for each fault. */
  readonly faults: Map<string, string>;
}

const FILE = 'input';
/** A watchdog costs as much as many small inputs, so one watches all that start within this time. */
const BATCH_MILLISECONDS = 200;
const RUN_BATCH = new Script('batch()');

/** Feeds the reader mutated samples. Anything but a result or an error with its place is a fault. */
export async function fuzz(reader: Reader, { inputs = 100_000, seed = 1, hangSeconds = 20 } = {}): Promise<Findings> {
  for (const sample of reader.samples) await reader.read(sample, FILE);
  const nextInput = mutator(reader.samples, new Random(seed));
  const findings: Findings = { read: 0, refused: 0, faults: new Map() };
  let text = '';
  let left = inputs;

  const accept = (): number => findings.read++;
  const judge = (error: unknown): void => {
    const fault = faultIn(error, text, reader);
    if (fault === undefined) findings.refused++;
    else if (text.length < (findings.faults.get(fault)?.length ?? Infinity)) findings.faults.set(fault, text);
  };
  const batch = (): Promise<unknown> | undefined => {
    for (const end = performance.now() + BATCH_MILLISECONDS; left > 0 && performance.now() < end;) {
      left--;
      text = nextInput();
      try {
        const result = reader.read(text, FILE);
        if (result instanceof Promise) return result.then(accept, judge);
        accept();
      } catch (error) {
        judge(error);
      }
    }
    return undefined;
  };

  try {
    const context = createContext({ batch });
    while (left > 0) await RUN_BATCH.runInContext(context, { timeout: BATCH_MILLISECONDS + hangSeconds * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    findings.faults.set('it hangs', text);
  }
  return findings;
}

function faultIn(error: unknown, text: string, { wholeFile, isRefusal }: Reader): string | undefined {
  if (isRefusal?.(error)) return undefined;
  if (!(error instanceof InputError)) {
    return `it crashes: ${error instanceof Error ? error.stack?.split('\n', 2).join(' ') : String(error)}`;
  }
  const { file, line } = error.place;
  const cause = error.reason.split(' ', 4).join(' ');
  if (file === undefined) return `it names no file: ${cause}`;
  if (line === undefined) return wholeFile?.test(error.reason) ? undefined : `it names no line: ${cause}`;
  const isThere = file !== FILE || (line >= 1 && line <= text.split(/\r\n?|\n/).length);
  return isThere ? undefined : `it names a line that is not there: ${cause}`;
}
