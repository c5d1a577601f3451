import type { Action, Description, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { counted } from '../../views/words.js';
import { readExperience } from '../experience.js';
import type { RunFolder } from '../run-folder.js';

/** An episode up to one of its steps. Action `t` led from observation `t` to the next. */
export interface Recorded {
  readonly observations: readonly Observation[];
  readonly actions: readonly Action[];
}

/** It ends with that step of the run, counted from 1, and what the world replied. */
export async function recordedUpTo(step: number, folder: RunFolder, description: Description): Promise<Recorded> {
  let [observations, actions, steps]: [Observation[], Action[], number] = [[], [], 0];
  await readExperience(folder.experienceFile, description, async ({ request, observation }) => {
    if (request.op === 'reset') [observations, actions] = [[], []];
    else if (observations.length === 0) throw new SyntaxError('a step stands outside any episode');
    else [steps, actions[actions.length]] = [steps + 1, request.action];
    observations.push({ ...observation, goal: observation.goal ?? observations.at(-1)?.goal });
    return steps < step;
  });
  if (steps < step) throw new InputError(`has ${counted(steps, 'step')}, so no step ${step}`, { file: folder.path });
  return { observations, actions };
}
