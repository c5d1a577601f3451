// What is said about a learned program: its score, why the search stopped, and what went wrong.
import type { BackgroundFault } from '../logic/fault.js';
import type { FoldResult } from '../rules/evaluation/cross-validation.js';
import { accuracyOf } from '../rules/evaluation/score.js';
import { excerpt } from '../rules/formats/examples.js';
import type { Diagnosis, Hypothesis, Score, StopReason } from '../rules/task.js';
import { counted, firstOf, whole } from './words.js';

/** Enough to see the pattern in a list of examples or warnings. */
const MOST_EXAMPLES = 6;
const MOST_WARNINGS = 50;

export const STOPS: Record<StopReason | 'interrupted', string> = {
  optimal: 'No better program exists within the bias.',
  converged: 'More search had stopped paying.',
  exhausted: 'The search is exhausted.',
  incomplete: 'The search has nothing left to try, which proves nothing.',
  budget: 'The search ran out of work.',
  cancelled: 'Stopped at the timeout.',
  interrupted: 'Interrupted.',
};

/** Rounded down, so that 100% means no error. */
function flooredPercent(share: number): string {
  return `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

export function describeScore(score: Score): string {
  const positives = counted(score.truePositives + score.falseNegatives, 'positive');
  const negatives = counted(score.trueNegatives + score.falsePositives, 'negative');
  const covered = `covers ${whole(score.truePositives)} of ${positives} and ${whole(score.falsePositives)} of ${negatives}`;
  return `${covered}, accuracy ${flooredPercent(accuracyOf(score))}`;
}

export function describeProgram({ size, score }: Pick<Hypothesis, 'size' | 'score'>): string {
  return `${counted(size, 'literal')}, ${describeScore(score)}`;
}

export function describeWarnings(warnings: readonly string[]): string[] {
  return firstOf(warnings, MOST_WARNINGS).map((warning) => `warning: ${warning}`);
}

export function describeFaults(faults: readonly BackgroundFault[]): string[] {
  return describeWarnings(
    faults.map(({ goal, fault }) => `the call ${excerpt(goal)} has no answer, true or false: ${fault.message}`),
  );
}

export function describeDiagnosis({ message, examples }: Diagnosis): string {
  return [message, ...firstOf(examples.map(excerpt), MOST_EXAMPLES)].join('\n    ');
}

function describeFold(fold: FoldResult, index: number): string {
  return `Fold ${index + 1}: ${describeProgram(fold)}${fold.timedOut ? ' (timed out)' : ''}.`;
}

export function describeFolds(folds: readonly FoldResult[]): string[] {
  const accuracies = folds.map(({ score }) => accuracyOf(score));
  const mean = accuracies.reduce((sum, accuracy) => sum + accuracy) / folds.length;
  const variance = accuracies.reduce((sum, accuracy) => sum + (accuracy - mean) ** 2, 0) / (folds.length - 1);
  const summary = `mean accuracy ${flooredPercent(mean)} over ${folds.length} folds, standard deviation ${flooredPercent(Math.sqrt(variance))}`;
  return [...folds.map(describeFold), `Cross-validation: ${summary}.`];
}
