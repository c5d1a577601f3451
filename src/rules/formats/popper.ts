import { Operators } from '../../logic/syntax/operators.js';
import { readLabelled } from './examples.js';
import { readPopperBias } from './popper-bias.js';
import { backgroundOf, type Source, type WrittenTask } from './source.js';

export interface PopperSources {
  readonly background?: Source;
  readonly examples: Source;
  /** Without one, the learner infers a bias. */
  readonly bias?: Source;
}

/** Reads the three files of a Popper task. */
export function readPopperTask(sources: PopperSources): WrittenTask {
  const { bias, warnings = [] } = sources.bias ? readPopperBias(sources.bias) : {};
  const operators = new Operators();
  const background = sources.background ? backgroundOf(sources.background, { operators }) : [];
  const examples = readLabelled(sources.examples, { operators });
  return { background, ...examples, operators, bias, warnings };
}
