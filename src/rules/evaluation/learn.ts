import { InputError } from '../../logic/input-error.js';
import type { Operators } from '../../logic/syntax/operators.js';
import type { ReadOptions } from '../../logic/syntax/reader.js';
import { integerTerm, list, literal, type Literal, type Term } from '../../logic/term.js';
import { readAlephTask } from '../formats/aleph.js';
import { exampleOf, groundFactOf, plainExamples } from '../formats/examples.js';
import { readPopperBias } from '../formats/popper-bias.js';
import { sentencesOf, type Examples, type WrittenTask } from '../formats/source.js';
import type { Bias, Score } from '../task.js';
import { foldsOf, runFold, type FoldResult } from './cross-validation.js';
import { prepareTest } from './held-out.js';
import { prepareTask } from './prepare.js';
import { checkProgram } from './score.js';
import { solve, type Solution, type SolveOptions } from './solve.js';

/** A value in a fact. A string is an atom, whatever it holds, and an array is a list. */
export type Value = string | number | bigint | boolean | readonly Value[];

/** Prolog text, or rows such as `['parent', 'ann', 'bob']`. */
export type Facts = string | readonly (readonly [name: string, ...args: Value[]])[];

export interface LearnTask {
  /** As text, it may also hold Aleph's modes and settings, and examples written `pos(...)` and `neg(...)`. */
  readonly background?: Facts;
  readonly positives?: Facts;
  readonly negatives?: Facts;
  /** The text of a Popper bias, or the same as data. What is left out is inferred. */
  readonly bias?: string | Bias;
}

export interface LearnSettings extends Omit<SolveOptions, 'deadline' | 'threads'> {
  /** Stop the search with the best program so far. It counts from the call. */
  readonly timeoutSeconds?: number;
}

export interface Learned extends Solution {
  /** What the task says and is not honoured. */
  readonly warnings: readonly string[];
  /** Scores the program on other examples. A predicate in their `background` replaces the task's. */
  test(examples: Omit<LearnTask, 'bias'>): Promise<Score>;
}

/** Learns a Prolog program that covers the positives and none of the negatives. A string is a whole task in one text. */
export async function learn(input: LearnTask | string, settings: LearnSettings = {}): Promise<Learned> {
  const options = withDeadline(settings);
  const task = await prepareTask(() => writtenTask(input));
  const solution = await solve(task, task, options);
  return {
    ...solution,
    warnings: task.warnings,
    async test(examples) {
      const { background: scenes, ...rest } = writtenTask(examples, task.operators);
      const test = await prepareTest({ ...rest, scenes }, task);
      return (await checkProgram(solution.program, test.background, test)).score;
    },
  };
}

/** The score on each fold, of a program that was learned from the other folds. */
export async function crossValidate(
  input: LearnTask | string,
  settings: LearnSettings & { folds?: number; seed?: number } = {},
): Promise<FoldResult[]> {
  const { folds = 10, seed = 1 } = settings;
  if (!Number.isInteger(folds) || folds < 2) throw new InputError('folds must be a whole number of at least 2');
  const options = withDeadline(settings);
  const task = await prepareTask(() => writtenTask(input));
  const results: FoldResult[] = [];
  for (const fold of foldsOf(task, folds, seed))
    results.push(await runFold(task, fold, options, folds - results.length));
  return results;
}

function withDeadline({ timeoutSeconds, ...options }: LearnSettings): SolveOptions {
  if (timeoutSeconds === undefined) return options;
  if (!(timeoutSeconds > 0)) throw new InputError('timeoutSeconds must be above 0');
  return { ...options, deadline: performance.now() + timeoutSeconds * 1000 };
}

function writtenTask(input: LearnTask | string, operators?: Operators): WrittenTask {
  const {
    background = [],
    positives = [],
    negatives = [],
    bias,
  }: LearnTask = typeof input === 'string' ? { background: input } : input;
  const given = (options: ReadOptions): Examples => ({
    positives: factsOf(positives, { ...options, file: 'positives' }),
    negatives: factsOf(negatives, { ...options, file: 'negatives' }),
  });
  const task: WrittenTask =
    typeof background === 'string'
      ? readAlephTask({ text: background, file: 'background' }, given, operators)
      : {
          background: factsOf(background, { file: 'background' }, groundFactOf).map((term) => ({ term })),
          ...given({ operators }),
          warnings: [],
        };
  const read = typeof bias === 'string' ? readPopperBias({ text: bias, file: 'bias' }) : { bias, warnings: [] };
  return { ...task, bias: read.bias ?? task.bias, warnings: [...task.warnings, ...read.warnings] };
}

function factsOf(facts: Facts, options: ReadOptions, checked = exampleOf): Literal[] {
  if (typeof facts === 'string') return plainExamples(sentencesOf({ text: facts, file: options.file }, options));
  return facts.map((row, index) => {
    const place = { file: options.file, line: index + 1 };
    const termOf = (value: Value): Term => {
      if (Array.isArray(value)) return list(value.map(termOf));
      if (typeof value === 'boolean') return String(value);
      if (typeof value === 'bigint') return integerTerm(value);
      if (typeof value === 'string' || typeof value === 'number') return value;
      throw new InputError('a value must be a string, a number, a boolean or an array of these', place);
    };
    if (!Array.isArray(row) || typeof row[0] !== 'string') {
      throw new InputError("a fact is an array that starts with a name, such as ['parent', 'ann', 'bob']", place);
    }
    return checked(literal(row[0], row.slice(1).map(termOf)), place);
  });
}
