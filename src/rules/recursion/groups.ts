import { fullMask } from '../../logic/mask.js';
import { determinedColumn } from '../space/examples.js';
import type { Problem, Target } from '../space/problem.js';

/** Targets that may recurse together, with a direction for every argument. */
export interface Group {
  readonly group: readonly Target[];
  /** It takes every argument as given, though the examples suggest that one is an output. */
  readonly isFallback: boolean;
}

/** Each target alone, and each pair. */
export function recursiveGroups({ targets, modes }: Problem): Group[] {
  const learnable = targets.filter(({ positives, predicate }) => positives.size > 0 && predicate.arity > 0);
  const groups = learnable.flatMap((target, i) => [[target], ...learnable.slice(0, i).map((other) => [other, target])]);
  // A table can be read in any direction, so only rules make it worth guessing an output.
  const computes = modes.some(({ predicate }) => predicate.kind === 'rules');
  const guess = ({ inputs, outputs, positives }: Target): number =>
    outputs || (computes && inputs === 0 ? determinedColumn(positives) : 0);

  return groups.flatMap((group) => {
    const declared = group.map((target) => withOutputs(target, target.outputs));
    const guessed = group.map((target) => withOutputs(target, guess(target)));
    if (guessed.every(({ outputs }, i) => outputs === declared[i].outputs))
      return [{ group: declared, isFallback: false }];
    return [
      { group: guessed, isFallback: false },
      { group: declared, isFallback: true },
    ];
  });
}

function withOutputs(target: Target, outputs: number): Target {
  return {
    ...target,
    inputs: fullMask(target.predicate.arity) & ~outputs,
    outputs,
    required: target.required | outputs,
  };
}
