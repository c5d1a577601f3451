// How well some laws predict the steps of an inquiry, in bits.
import { spread } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Law } from '../../planning/model.js';
import { PROCESS } from '../../planning/model.js';
import { outcomesOf } from '../../planning/outcomes.js';
import { VALUE_BITS } from '../priors.js';
import { Showing } from './changes.js';
import type { Experience } from './experience.js';
import type { Inquiry } from './inquiry.js';
import type { Atom } from '../../planning/state.js';
import { simulatorOf } from './simulation.js';

const MOST_STEPS = 500;
/** The work of setting a step beside its outcomes, and of running one law on it. */
export const [STEP_WORK, LAW_WORK] = [100, 20];

/** Less the logarithm of the chance that they give to what was seen. A change that they rule out costs what it takes to state. */
export function predictionBits(laws: readonly Law[], inquiry: Inquiry): number {
  const { evidence, signature, language } = inquiry;
  const [simulator, fair] = [simulatorOf(laws, language), evidence.filter(({ isPicked }) => !isPicked)];
  const some = spread(fair, MOST_STEPS);
  inquiry.effort?.spend(some.length * (STEP_WORK + laws.length * LAW_WORK));
  const bits = sumBy(some, (step) => {
    const showing = new Showing(step, signature);
    const outcomes = outcomesOf(
      step.before,
      simulator.allFirings(step.before, takenIn(step, inquiry), step.after),
      1,
      step.after,
    );
    return Math.min(
      ...outcomes.map(({ probability, state }) => VALUE_BITS * showing.changes(state).length - Math.log2(probability)),
    );
  });
  return (bits * fair.length) / Math.max(1, some.length);
}

/** The steps from which processes are learned have a stand-in for it. */
export function takenIn({ trail, time, action }: Experience, inquiry: Inquiry): Atom {
  return inquiry.action === PROCESS ? trail.actions[time] : action;
}
