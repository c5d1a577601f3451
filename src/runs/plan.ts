import type { Settings as AdcSettings } from '../agent/adc/settings.js';
import type { Settings as InsightSettings } from '../agent/insight/settings.js';
import type { Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { checkedDescription } from '../worlds/protocol.js';
import { cluesIn, methodFor, methodNamed } from './methods/index.js';
import { FORMAT, type Learned, type MethodName, type Plan } from './methods/method.js';

export const MOST_SEED = 2 ** 31 - 1;

/** Those of both methods. */
export type Settings = InsightSettings & AdcSettings;

export interface PlanOptions {
  /** Default 1. */
  readonly seed?: number;
  /** Default `insight`, unless another option, or the earlier run, belongs to `adc`. */
  readonly method?: MethodName;
  /** Changes to the method's defaults. */
  readonly settings?: Partial<Settings>;
  /** For `adc`: Prolog text that defines `state/1`, in place of learned states. */
  readonly states?: string;
  /** Names that text in messages. */
  readonly statesFile?: string;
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

export function newPlan(description: Description, options: PlanOptions, earlier?: Learned): Plan {
  const { seed = 1, settings, states, statesFile = 'states' } = options;
  checkCount('the seed', seed, 0, MOST_SEED);
  const name = methodFor(options.method, [
    ...cluesIn({ ...settings, states }),
    ...(earlier ? [{ what: 'the run to start from', method: earlier.plan.method }] : []),
  ]);
  const method = methodNamed(name);
  return {
    format: FORMAT,
    method: name,
    seed,
    settings: method.settingsWith(settings),
    description,
    states: states === undefined ? undefined : { text: states, file: statesFile },
    heritage: earlier && method.heritageOf(earlier.knowledge),
  };
}

/** A plan as run.json has it. A setting that this release has dropped is left out, and a new one has its default. */
export function storedPlan(stored: Plan): Plan {
  const method = methodNamed(stored.method);
  checkCount('the format', stored.format ?? NaN, 1, FORMAT);
  checkCount('the seed', stored.seed ?? NaN, 0, MOST_SEED);
  const settings = Object.entries(stored.settings).filter(([name]) => method.options.includes(name));
  return {
    ...stored,
    settings: method.settingsWith(Object.fromEntries(settings)),
    description: checkedDescription(stored.description),
  };
}
