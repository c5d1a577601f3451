import { Operators } from '../../logic/syntax/operators.js';
import { labelledExamples } from './examples.js';
import { readPopperBias } from './popper-bias.js';
import { sentencesOf, type Source, type WrittenTask } from './source.js';

export interface PopperSources {
  readonly background?: Source;
  readonly examples: Source;
  /** Without one, the learner infers a bias. */
  readonly bias?: Source;
}

/** Reads the three files of a Popper task. */
export async function readPopperTask(sources: PopperSources): Promise<WrittenTask> {
  const { bias, warnings = [] } = sources.bias ? readPopperBias(sources.bias) : {};
  const operators = new Operators();
  const background = sources.background ? sentencesOf(sources.background, { operators }) : [];
  const examples = await labelledExamples(sentencesOf(sources.examples, { operators }), background);
  return { background, ...examples, bias, warnings };
}
