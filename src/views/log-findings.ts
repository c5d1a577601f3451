// What a run that learned from a recorded log adds to its summary.
import type { Accuracy } from '../agent/audit.js';
import { aligned, counted, firstOf, percent } from './words.js';

const COLUMNS_SHOWN = 30;

export interface LogFindings {
  /** The steps that the agent learned from. The rest went as its theory said, or were past its allowance. */
  readonly studied: number;
  readonly heldOut: HeldOut;
  readonly experiments: readonly Experiment[];
}

/** Counts of steps that were scored before they were learned from. */
export interface HeldOut extends Accuracy {
  readonly episodes: number;
}

/** Actions to take from the state after that step of that episode, both counted from 1. */
export interface Experiment {
  readonly episode: number;
  readonly step: number;
  readonly actions: readonly string[];
  readonly purpose: string;
}

export function logAccount({ heldOut, experiments }: LogFindings, isFinished: boolean): string[] {
  const stopped = ['It was stopped before it had studied the whole log.'];
  return ['', ...accuracy(heldOut), '', ...(isFinished ? openQuestions(experiments) : stopped)];
}

function accuracy(heldOut: HeldOut): string[] {
  const { episodes, steps, right, allowed, changing, changingRight, rewardsRight } = heldOut;
  if (steps === 0) return ['The log is too short to hold any of it out, so the theory is untested.'];
  return [
    `Accuracy on ${counted(steps, 'held-out step')} of ${counted(episodes, 'episode')}:`,
    `  next state: ${percent(right / steps)}`,
    ...(changing > 0
      ? [`  next state, of the ${counted(changing, 'step')} that changed it: ${percent(changingRight / changing)}`]
      : []),
    ...(allowed > right ? [`  next state among those that the laws allow: ${percent(allowed / steps)}`] : []),
    `  reward and ending: ${percent(rewardsRight / steps)}`,
    '',
    ...columnTable(heldOut).map((line) => `  ${line}`),
  ];
}

/** The worst predicted come first. */
function columnTable({ columns, steps }: HeldOut): string[] {
  const rows = columns
    .toSorted((a, b) => a.right - b.right)
    .map(({ name, right, unchanged, noise }) => [
      name,
      percent(right / steps),
      percent(unchanged / steps),
      noise ? `within ${noise}` : '',
    ]);
  return firstOf(aligned([['column', 'theory', 'no change', ''], ...rows]), 1 + COLUMNS_SHOWN);
}

function openQuestions(experiments: readonly Experiment[]): string[] {
  if (experiments.length === 0) return ['It found no experiment that would tell more than the log does.'];
  return [
    'Experiments that would settle what is still open:',
    ...experiments.map(({ episode, step, actions, purpose }) => {
      const place = step === 0 ? 'the start' : `the state after step ${step}`;
      return `  From ${place} of episode ${episode}, do ${actions.join(', then ')}, ${purpose}.`;
    }),
  ];
}
