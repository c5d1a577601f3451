import { compileSentences, UNGUARDED, type CompiledBackground, type Reading } from '../../logic/background.js';
import { InputError } from '../../logic/input-error.js';
import { clauseOf, directiveOf, type Sentence } from '../../logic/syntax/reader.js';
import { indicatorOf } from '../../logic/term.js';
import { excerpt } from '../formats/examples.js';
import type { Examples, WrittenExamples } from '../formats/source.js';
import { allExamples, samplesOf, type PreparedTask } from './prepare.js';

export interface WrittenTest extends WrittenExamples {
  /** Scenes for the examples. A predicate that they define replaces the task's, as when Prolog loads a second file. */
  readonly scenes: readonly Sentence[];
  readonly file?: string;
}

export interface PreparedTest extends Examples {
  readonly background: CompiledBackground;
}

export async function prepareTest(test: WrittenTest, task: PreparedTask, guard = UNGUARDED): Promise<PreparedTest> {
  const replaced = new Set(test.scenes.map(predicateOf).filter((predicate) => predicate !== undefined));
  const isKept = (sentence: Sentence): boolean => !replaced.has(predicateOf(sentence) ?? '');
  const sentences: Reading = () => task.background.sentences().filter(isKept).concat(test.scenes);
  const examples = await allExamples(test, sentences, guard);
  const samples = samplesOf(examples);
  if (samples.length === 0) throw new InputError('there is no example to test on', { file: test.file });
  const stray = samples.find((sample) => !task.targets.includes(indicatorOf(sample)));
  if (stray !== undefined) {
    throw new InputError(`the test example ${excerpt(stray)} is not of ${task.targets.join(' or ')}`, {
      file: test.file,
    });
  }
  const { background } =
    replaced.size === 0 ? task : await compileSentences(guard(sentences), sentences, { calls: [], guard });
  return { ...examples, background };
}

function predicateOf(sentence: Sentence): string | undefined {
  return directiveOf(sentence.term) === undefined ? indicatorOf(clauseOf(sentence).head) : undefined;
}
