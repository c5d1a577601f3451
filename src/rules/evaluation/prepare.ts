import {
  compileSentences,
  startProlog,
  UNGUARDED,
  type CompiledBackground,
  type Guard,
  type Reading,
} from '../../logic/background.js';
import { InputError } from '../../logic/input-error.js';
import { isProtected } from '../../logic/syntax/protected.js';
import type { Sentence } from '../../logic/syntax/reader.js';
import { argsOf, indicatorOf, literal, nameOf, parseIndicator, variable, type Literal } from '../../logic/term.js';
import { exampleOf, excerpt } from '../formats/examples.js';
import type { Examples, WrittenExamples, WrittenTask } from '../formats/source.js';
import { splitName } from '../mistakes.js';
import { indicatorOfMode, MOST_ARGUMENTS, type Bias } from '../task.js';

/** A task that has been checked, with its background compiled. */
export interface PreparedTask extends Examples, Pick<WrittenTask, 'operators'> {
  readonly background: CompiledBackground;
  readonly bias?: Bias;
  /** The predicates (`name/arity`) of the examples. */
  readonly targets: readonly string[];
  readonly warnings: readonly string[];
}

/** `read` is called again if the background's sentences are needed later, so that they need not stay in memory. */
export async function prepareTask(read: () => WrittenTask, guard = UNGUARDED): Promise<PreparedTask> {
  const written = guard(read);
  const examples = await allExamples(written, () => written.background, guard);
  if (examples.positives.length === 0) throw new InputError('the task has no positive example');
  const targets = targetsOf(examples, written.bias);
  const offered = written.bias?.body?.map(indicatorOfMode).filter((call) => !targets.includes(call));
  const { background, clauses } = await compileSentences(written.background, backgroundOf(read), {
    calls: offered && [...new Set(offered)],
    guard,
  });
  const bias = written.bias && {
    ...written.bias,
    head: written.bias.head?.filter((mode) => targets.includes(indicatorOfMode(mode))),
    body: written.bias.body?.filter((mode) => !background.missing.includes(indicatorOfMode(mode))),
  };
  const warnings = [
    ...written.warnings,
    ...background.warnings,
    ...splitName([...samplesOf(examples), ...clauses.map(({ head }) => head)]),
  ];
  if (clauses.length === 0 && !offered) warnings.push('the background is missing or holds no clause');
  if (background.missing.length > 0) {
    warnings.push(`the bias offers ${background.missing.join(', ')}, which the background does not define`);
  }
  const callable = offered ?? [...background.program.predicates.keys()];
  const tooWide = [...new Set(callable)].filter((indicator) => parseIndicator(indicator).arity > MOST_ARGUMENTS);
  if (tooWide.length > 0) {
    warnings.push(`a body cannot call ${tooWide.join(', ')}: a predicate may have ${MOST_ARGUMENTS} arguments at most`);
  }
  return { ...examples, background, bias, targets, warnings, operators: written.operators };
}

function backgroundOf(read: () => WrittenTask): Reading {
  return () => read().background;
}

/** The examples that are written out, and those that rules generate from the background. */
export async function allExamples(written: WrittenExamples, background: Reading, guard: Guard): Promise<Examples> {
  const { positives, negatives, exampleRules = [] } = written;
  if (exampleRules.length === 0) return { positives, negatives };
  const { file } = exampleRules[0];
  const labelled = (label: string, goals: readonly Literal[]): Sentence[] =>
    goals.map((goal) => ({ term: literal(label, [goal]) }));
  const sentences = background().concat(labelled('pos', positives), labelled('neg', negatives), exampleRules);
  const prolog = await startProlog(sentences, { open: ['pos/1', 'neg/1'], inOrder: true }, guard);
  const problem = prolog.problems.find(({ place }) => place.file === file);
  if (problem) throw problem;
  const generate = (label: string): Literal[] => {
    const { answers, fault } = guard(() => prolog.all(literal(label, [variable('Example')])));
    if (fault) throw new InputError(`the rules for ${label}/1 cannot be run: ${fault.message}`, { file });
    return answers.map(([example]) => exampleOf(example, { file }));
  };
  return { positives: generate('pos'), negatives: generate('neg') };
}

function targetsOf(examples: Examples, bias: Bias | undefined): string[] {
  const samples = samplesOf(examples);
  const heads = bias?.head?.map(indicatorOfMode);
  for (const sample of samples) {
    const target = indicatorOf(sample);
    if (isProtected(nameOf(sample), argsOf(sample).length)) {
      throw new InputError(`${target} is built into SWI-Prolog, which would refuse a program for it: rename it`);
    }
    if (heads && !heads.includes(target)) {
      throw new InputError(`the example ${excerpt(sample)} is of ${target}, but the bias is for ${heads.join(', ')}`);
    }
  }
  return samples.map(indicatorOf);
}

/** One example of each predicate. */
export function samplesOf({ positives, negatives }: Examples): Literal[] {
  const samples = new Map<string, Literal>();
  let last: Literal | undefined;
  for (const example of positives.concat(negatives)) {
    if (last !== undefined && isSamePredicate(example, last)) continue;
    last = example;
    if (!samples.has(indicatorOf(example))) samples.set(indicatorOf(example), example);
  }
  return [...samples.values()];
}

export function isSamePredicate(one: Literal, other: Literal): boolean {
  return nameOf(one) === nameOf(other) && argsOf(one).length === argsOf(other).length;
}
