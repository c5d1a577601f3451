// What a run that learned from a recorded log adds to its summary.
import { counted, percent } from './words.js';

export interface LogFindings {
  /** The steps that the agent learned from. The rest went as its theory said, or were past its allowance. */
  readonly studied: number;
  readonly heldOut: HeldOut;
  readonly experiments: readonly Experiment[];
}

/** Counts of steps that were scored before they were learned from. */
export interface HeldOut {
  readonly episodes: number;
  readonly steps: number;
  /** The likeliest next state by the laws was the true one. */
  readonly right: number;
  /** The true one had some chance by the laws. */
  readonly allowed: number;
  /** Those that changed a fact, since "nothing happens" is often easy to get right. */
  readonly changing: number;
  readonly changingRight: number;
  /** The reward and the ending were as predicted. */
  readonly rewardsRight: number;
}

/** Actions to take from the state after that step of that episode, both counted from 1. */
export interface Experiment {
  readonly episode: number;
  readonly step: number;
  readonly actions: readonly string[];
  readonly purpose: string;
}

export function logAccount({ heldOut, experiments }: LogFindings): string[] {
  return ['', ...accuracy(heldOut), '', ...openQuestions(experiments)];
}

function accuracy({ episodes, steps, right, allowed, changing, changingRight, rewardsRight }: HeldOut): string[] {
  if (steps === 0) return ['The log is too short to hold any of it out, so the theory is untested.'];
  return [
    `Accuracy on ${counted(steps, 'held-out step')} of ${counted(episodes, 'episode')}:`,
    `  next state: ${percent(right / steps)}`,
    ...(changing > 0
      ? [`  next state, of the ${counted(changing, 'step')} that changed it: ${percent(changingRight / changing)}`]
      : []),
    ...(allowed > right ? [`  next state among those that the laws allow: ${percent(allowed / steps)}`] : []),
    `  reward and ending: ${percent(rewardsRight / steps)}`,
  ];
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
