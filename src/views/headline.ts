import { accuracySentence } from './audit.js';
import type { Summary } from './summary.js';
import { counted, listed, whole } from './words.js';

const ENDINGS = {
  converged: 'Converged after',
  stalled: 'Stalled after',
  budget: 'Reached its budget after',
  interrupted: 'Stopped early after',
};

/** How a run ended, and how much it found. */
export function headline(summary: Summary): string[] {
  const { episodes, steps, trials, laws, conceptKinds } = summary;
  const tested = trials.episodes > 0 ? ` ${counted(trials.episodes, 'episode')} only tested the policy.` : '';
  const [concepts, states, skills] = [
    counted(summary.concepts, 'concept'),
    counted(summary.states, 'state'),
    counted(summary.skills, 'skill'),
  ];
  const found =
    laws === undefined
      ? [`${concepts} (${conceptKinds.general} general, ${conceptKinds.hierarchical} hierarchical)`, states, skills]
      : [counted(laws, 'law'), concepts, ...(summary.states > 0 ? [states] : []), skills];
  const accuracy = summary.accuracy ? [accuracySentence(summary.accuracy)] : [];
  if (summary.log) {
    const studied = summary.log.studied < steps ? `, and studied ${whole(summary.log.studied)} of them` : '';
    return [
      `Read ${counted(episodes, 'episode')} with ${counted(steps, 'step')}${studied}.`,
      `Found ${listed(found)}.`,
      ...accuracy,
    ];
  }
  return [
    `${ENDINGS[summary.stopped]} ${counted(episodes, 'episode')} (${summary.solved} solved) and ${counted(steps, 'step')}.${tested}`,
    `Found ${listed(found)}.`,
    ...accuracy,
  ];
}
