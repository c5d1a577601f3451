import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { settingsWith, type Settings } from '../agent/adc/settings.js';
import type { Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { FORMAT, learnedIn, type Learned, type Plan, type RunFolder } from './run-folder.js';

export const MOST_SEED = 2 ** 31 - 1;

export interface PlanOptions {
  /** Default 1. */
  readonly seed?: number;
  readonly method?: 'adc';
  /** Changes to the method's defaults. */
  readonly settings?: Partial<Settings>;
  /** Prolog text that defines `state/1`, in place of learned states. */
  readonly states?: string;
  /** Names that text in messages. */
  readonly statesFile?: string;
  /** An earlier run or its folder, whose concepts and skills this one starts from. */
  readonly from?: string | Learned;
}

export function checkCount(
  name: string,
  value: number | undefined,
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least && value <= most)) {
    throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
}

export function newPlan(description: Description, options: PlanOptions): Plan {
  const { seed = 1, method = 'adc', states, statesFile = 'states', from } = options;
  checkCount('the seed', seed, 0, MOST_SEED);
  if (method !== 'adc') throw new InputError(`there is no method "${String(method)}". The method is adc`);
  const earlier = from === undefined ? undefined : learnedIn(from).knowledge;
  return {
    format: FORMAT,
    method,
    seed,
    settings: settingsWith(options.settings),
    description,
    states: states === undefined ? undefined : { text: states, file: basename(statesFile) },
    heritage: earlier && { concepts: earlier.concepts, skills: earlier.skills },
  };
}

/** The plan of the run in the folder. Options may repeat it, but not change it. */
export function resumedPlan(folder: RunFolder, description: Description, options: PlanOptions): Plan {
  const stored = folder.readPlan();
  const plan = { ...stored, settings: settingsWith(stored.settings) };
  const refuse = (what: string): never => {
    throw new InputError(`cannot be resumed with ${what}. Start a new run, which may begin from this one`, {
      file: folder.path,
    });
  };
  if (!isDeepStrictEqual(JSON.parse(JSON.stringify(description)), plan.description)) {
    refuse(`a world that describes itself otherwise than "${plan.description.name}" did`);
  }
  const asked: Record<string, unknown> = { seed: options.seed, method: options.method, ...options.settings };
  const used: Record<string, unknown> = { seed: plan.seed, method: plan.method, ...plan.settings };
  for (const [name, value] of Object.entries(asked)) {
    if (value !== undefined && value !== used[name])
      refuse(`${name} ${JSON.stringify(value)}, since it began with ${JSON.stringify(used[name])}`);
  }
  if (options.states !== undefined && options.states !== plan.states?.text) refuse('other states than it began with');
  if (options.from !== undefined && !plan.heritage) refuse('an earlier run to start from, since it began with none');
  return plan;
}
