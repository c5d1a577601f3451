import { isDeepStrictEqual } from 'node:util';
import type { Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { cluesIn } from './methods/index.js';
import type { Plan } from './methods/method.js';
import type { PlanOptions } from './plan.js';
import type { RunFolder } from './run-folder.js';

/** The plan of the run in the folder. Options may repeat it, but not change it. */
export function resumedPlan(
  folder: RunFolder,
  description: Description,
  options: PlanOptions & { readonly from?: unknown },
): Plan {
  const plan = folder.readPlan();
  const refuse = (what: string): never => {
    throw new InputError(`cannot be resumed with ${what}. Start a new run, with --from to keep what it learned`, {
      file: folder.path,
    });
  };
  const [now, then] = [description, plan.description].map((each) => ({ ...each, argumentNames: undefined }));
  if (!isDeepStrictEqual(now, then)) {
    refuse(`a world that describes itself otherwise than "${plan.description.name}" did`);
  }
  for (const { what, method } of cluesIn({ ...options.settings, states: options.states })) {
    if (method !== plan.method) refuse(`${what}, which belongs to ${method}, since its method is ${plan.method}`);
  }
  const asked: Record<string, unknown> = { seed: options.seed, method: options.method, ...options.settings };
  const used: Record<string, unknown> = { seed: plan.seed, method: plan.method, ...plan.settings };
  for (const [name, value] of Object.entries(asked)) {
    if (value === undefined || value === used[name]) continue;
    if (!Object.hasOwn(used, name)) refuse(`"${name}", which is no setting`);
    refuse(`${name} ${JSON.stringify(value)}, since it began with ${JSON.stringify(used[name])}`);
  }
  if (options.states !== undefined && options.states !== plan.states?.text) refuse('other states than it began with');
  if (options.from !== undefined && !plan.heritage) refuse('an earlier run to start from, since it began with none');
  return plan;
}
