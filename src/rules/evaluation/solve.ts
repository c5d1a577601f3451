import { Budget } from '../../logic/budget.js';
import { NEEDS_NEGATIVES } from '../explanation.js';
import type { Examples } from '../formats/source.js';
import type { Threads } from '../lanes/crew.js';
import { learnRules } from '../learn-rules.js';
import { loosenings, mistakesInData } from '../mistakes.js';
import { isNoisy, type Diagnosis, type Progress, type Result, type Task } from '../task.js';
import type { PreparedTask } from './prepare.js';
import { printProgram } from './program-text.js';
import { checkProgram, errorsOf } from './score.js';

export interface SolveOptions {
  /** Minimise size plus errors, where labels may be wrong. */
  readonly noisy?: boolean;
  /** Go on until the program is proved smallest. */
  readonly optimal?: boolean;
  /** When to stop with the best program so far, on the clock of `performance.now()`. */
  readonly deadline?: number;
  /** Polled every few milliseconds. True stops the search, with the best program so far. */
  readonly shouldStop?: () => boolean;
  readonly onProgress?: (progress: Progress) => void;
  readonly threads?: Threads;
}

export interface Solution extends Result {
  /** Prolog text. The score is that of this text, read back and run. */
  readonly program: string;
}

/** For each change to the bias that is tried: about a fifth of a second. */
const ADVICE_WORK = 8_000_000;

/** A second or two. Most searches have their program by then, and end before another core would pay. */
const UNDIVIDED_WORK = 60_000_000;

const DISAGREEMENT: Diagnosis = {
  kind: 'limit',
  message:
    'SWI-Prolog gives this program a worse score than the search did: a call may be too slow for it, or depend on earlier calls',
  examples: [],
};

/** Learns a program from the examples, prints it, and checks what was printed. */
export async function solve(task: PreparedTask, examples: Examples, options: SolveOptions): Promise<Solution> {
  const { noisy, optimal, deadline, shouldStop, onProgress, threads } = options;
  const { background, bias } = task;
  const { positives, negatives } = examples;
  // After the deadline there would be no time to start the SWI-Prolog that checks the program.
  if (deadline !== undefined && background.program.foreign) await background.prepareSpare();
  const isOver = (): boolean => shouldStop?.() || (deadline !== undefined && performance.now() >= deadline);
  const given = { background: background.program, positives, negatives, bias };
  const found = await background.run(() =>
    learnRules(given, {
      noisy,
      optimal,
      arithmetic: true,
      keepsRare: true,
      dividesAfter: UNDIVIDED_WORK,
      threads,
      budget: new Budget(Infinity, isOver),
      onProgress,
    }),
  );
  const isSatisfying = !found.memorises && (isNoisy(noisy, bias) ? found.clauses.length > 0 : found.fits);
  // A fold is only scored, so nobody would read about its mistakes.
  const mistakes = isSatisfying || examples !== task ? [] : await background.run(() => mistakesIn(given, isOver));
  // A mistake that is known is better advice than to add negatives.
  const own = found.diagnosis.filter((each) => each !== NEEDS_NEGATIVES || mistakes.length === 0);
  const result = { ...found, diagnosis: [...own, ...mistakes] };
  const program = printProgram(result, task);
  const { score, faults } = await checkProgram(program, background, examples);
  const checked = { ...result, program, score, fits: errorsOf(score) === 0, faults: [...result.faults, ...faults] };
  if (errorsOf(score) <= errorsOf(result.score)) return checked;
  const isProved = result.stopped === 'optimal' || result.stopped === 'exhausted';
  return {
    ...checked,
    stopped: isProved ? 'incomplete' : result.stopped,
    diagnosis: [...result.diagnosis, DISAGREEMENT],
  };
}

/** What the data show, or else the first small change to a declared bias with which a program is soon found. */
function mistakesIn(task: Task, isOver: () => boolean): Diagnosis[] {
  const inData = mistakesInData(task);
  if (inData.length > 0 || !task.bias?.body) return inData;
  const helpful = loosenings(task.bias).find(({ bias }) => {
    if (isOver()) return false;
    const { fits, memorises } = learnRules({ ...task, bias }, { budget: new Budget(ADVICE_WORK, isOver) });
    return fits && !memorises;
  });
  return helpful ? [{ kind: 'mistake', message: `A program fits if ${helpful.advice}`, examples: [] }] : [];
}

/** The deadline for the first of several runs that must all end by `deadline`. */
export function shareOfTime(deadline: number | undefined, runs: number): number | undefined {
  return deadline === undefined ? undefined : performance.now() + (deadline - performance.now()) / runs;
}
