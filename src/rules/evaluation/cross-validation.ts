import { InputError } from '../../logic/input-error.js';
import { Random } from '../../logic/random.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Literal } from '../../logic/term.js';
import type { Examples } from '../formats/source.js';
import type { Score } from '../task.js';
import type { PreparedTask } from './prepare.js';
import { checkProgram } from './score.js';
import { shareOfTime, solve, type SolveOptions } from './solve.js';

export interface Fold {
  readonly train: Examples;
  readonly test: Examples;
}

export interface FoldResult {
  /** On the examples that were held out. */
  readonly score: Score;
  readonly size: number;
  /** Whether the deadline ended the search. */
  readonly timedOut: boolean;
}

/** Deals each class evenly over the folds. Copies of an example stay together, or a test would repeat its training. */
export function foldsOf(examples: Examples, count: number, seed: number): Fold[] {
  const random = new Random(seed);
  const foldOf = new Map<string, number>();
  const [positives, negatives] = [examples.positives, examples.negatives].map((goals) => {
    const keys = goals.map(printTerm);
    for (const key of random.shuffled(keys)) if (!foldOf.has(key)) foldOf.set(key, foldOf.size % count);
    return keys.map((key) => foldOf.get(key)!);
  });
  if (foldOf.size < count) throw new InputError(`${count} folds need at least ${count} different examples`);
  return Array.from({ length: count }, (_, fold) => {
    const part = (isHeldOut: boolean): Examples => {
      const pick = (goals: readonly Literal[], folds: number[]): Literal[] =>
        goals.filter((_, index) => (folds[index] === fold) === isHeldOut);
      return { positives: pick(examples.positives, positives), negatives: pick(examples.negatives, negatives) };
    };
    return { train: part(false), test: part(true) };
  });
}

/** Learns from the fold's training examples and scores on the rest, in one of `runsLeft` shares of the time. */
export async function runFold(
  task: PreparedTask,
  { train, test }: Fold,
  options: SolveOptions,
  runsLeft: number,
): Promise<FoldResult> {
  const deadline = shareOfTime(options.deadline, runsLeft);
  const { program, size, stopped } = await solve(task, train, { ...options, deadline });
  const { score } = await checkProgram(program, task.background, test);
  return { score, size, timedOut: stopped === 'cancelled' };
}
