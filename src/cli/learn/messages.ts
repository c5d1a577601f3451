// What `wundt learn` says on standard error.
import type { BackgroundFault } from '../../logic/fault.js';
import type { FoldResult } from '../../rules/evaluation/cross-validation.js';
import { accuracyOf } from '../../rules/evaluation/score.js';
import { excerpt } from '../../rules/formats/examples.js';
import type { Diagnosis, Progress, Score, StopReason } from '../../rules/task.js';

/** Enough to see the pattern in a list of examples or warnings. */
const MOST_EXAMPLES = 6;
const MOST_WARNINGS = 50;

export const STOPS: Record<StopReason | 'interrupted', string> = {
  optimal: 'No better program exists within the bias.',
  converged: 'More search had stopped paying.',
  exhausted: 'The search is exhausted.',
  budget: 'The search ran out of work.',
  cancelled: 'Stopped at the timeout.',
  interrupted: 'Interrupted.',
};

function firstOf(lines: readonly string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : [...lines];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function percent(share: number): string {
  // Rounded down, so that 100% means no error.
  return `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

export function describeScore(score: Score): string {
  const positives = counted(score.truePositives + score.falseNegatives, 'positive');
  const negatives = counted(score.trueNegatives + score.falsePositives, 'negative');
  const covered = `covers ${score.truePositives} of ${positives} and ${score.falsePositives} of ${negatives}`;
  return `${covered}, accuracy ${percent(accuracyOf(score))}`;
}

export function clock(): string {
  return `${(performance.now() / 1000).toFixed(1)} s:`;
}

export function describeProgress(progress?: Progress): string {
  if (!progress) return `${clock()} no rule yet`;
  return `${clock()} ${counted(progress.best.size, 'literal')}, ${describeScore(progress.best.score)}`;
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

function describeFold({ score, size, timedOut }: FoldResult, index: number): string {
  return `Fold ${index + 1}: ${counted(size, 'literal')}, ${describeScore(score)}${timedOut ? ' (timed out)' : ''}.`;
}

export function describeFolds(folds: readonly FoldResult[]): string[] {
  const accuracies = folds.map(({ score }) => accuracyOf(score));
  const mean = accuracies.reduce((sum, accuracy) => sum + accuracy) / folds.length;
  const variance = accuracies.reduce((sum, accuracy) => sum + (accuracy - mean) ** 2, 0) / (folds.length - 1);
  const summary = `mean accuracy ${percent(mean)} over ${folds.length} folds, standard deviation ${percent(Math.sqrt(variance))}`;
  return [...folds.map(describeFold), `Cross-validation: ${summary}.`];
}
