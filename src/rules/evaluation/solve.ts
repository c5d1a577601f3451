import { Budget } from '../../logic/budget.js';
import type { Examples } from '../formats/source.js';
import { learnRules } from '../learn-rules.js';
import type { Diagnosis, Progress, Result } from '../task.js';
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
}

export interface Solution extends Result {
  /** Prolog text. The score is that of this text, read back and run. */
  readonly program: string;
}

const DISAGREEMENT: Diagnosis = {
  kind: 'limit',
  message:
    'SWI-Prolog gives this program a worse score than the search did: a call may be too slow for it, or depend on earlier calls',
  examples: [],
};

/** Learns a program from the examples, prints it, and checks what was printed. */
export async function solve(task: PreparedTask, examples: Examples, options: SolveOptions): Promise<Solution> {
  const { noisy, optimal, deadline, shouldStop, onProgress } = options;
  const { background, bias } = task;
  const { positives, negatives } = examples;
  // After the deadline there would be no time to start the SWI-Prolog that checks the program.
  if (deadline !== undefined && background.program.foreign) await background.prepareSpare();
  const result = await background.run(() => {
    const budget = new Budget(
      Infinity,
      () => shouldStop?.() || (deadline !== undefined && performance.now() >= deadline),
    );
    return learnRules(
      { background: background.program, positives, negatives, bias },
      { noisy, optimal, budget, onProgress },
    );
  });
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

/** The deadline for the first of several runs that must all end by `deadline`. */
export function shareOfTime(deadline: number | undefined, runs: number): number | undefined {
  return deadline === undefined ? undefined : performance.now() + (deadline - performance.now()) / runs;
}
