import type { Action, Description, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { counted } from '../../views/words.js';
import { OUTSIDE_EPISODE } from '../../worlds/logs/line-log.js';
import { recordedExchanges } from '../experience.js';
import { RunFolder } from '../run-folder.js';

/** An episode up to one of its steps. Action `t` led from observation `t` to the next. */
export interface Recorded {
  readonly observations: readonly Observation[];
  readonly actions: readonly Action[];
}

/** It ends with that step of the run, counted from 1, and what the world replied. */
export function recordedUpTo(step: number, folder: RunFolder, description: Description): Recorded {
  let [observations, actions, steps]: [Observation[], Action[], number] = [[], [], 0];
  for (const { request, observation, place } of recordedExchanges(folder.experienceFile, description)) {
    if (request.op === 'reset') [observations, actions] = [[], []];
    else if (observations.length === 0) throw new InputError(OUTSIDE_EPISODE, place);
    else actions.push(request.action);
    observations.push({ ...observation, goal: observation.goal ?? observations.at(-1)?.goal });
    if (request.op === 'step' && ++steps === step) return { observations, actions };
  }
  throw new InputError(`has ${counted(steps, 'step')}, so no step ${step}`, { file: folder.path });
}

export function folderOf(run: string | { folder?: string }): RunFolder {
  const path = typeof run === 'string' ? run : run.folder;
  if (path === undefined) throw new InputError('only a run that was saved has steps to look up');
  return new RunFolder(path);
}
