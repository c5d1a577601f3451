// The options that the library knows. A misspelled one would otherwise be ignored, and the result taken for what was asked.
import { cheapest, indices } from './logic/collections.js';
import { InputError } from './logic/input-error.js';
import type { GraphInput } from './graphs/formats/objects.js';
import type { MineGraphOptions } from './graphs/library.js';
import type { FitOptions } from './numeric/fit.js';
import type { crossValidate, LearnSettings, LearnTask } from './rules/evaluation/learn.js';
import type { Argument, Bias, Mode } from './rules/task.js';
import type { ActOptions } from './runs/act.js';
import type { PlanOptions } from './runs/ask/server.js';
import type { check } from './runs/check.js';
import type { WorldSource } from './runs/connection.js';
import type { DiscoverOptions } from './runs/discover.js';
import type { Design } from './runs/experiment/design.js';
import type { ExperimentOptions } from './runs/experiment/experiment.js';
import type { ExplainOptions } from './runs/explain/explain.js';
import type { exportPddl } from './runs/export.js';
import { BAG_OPTIONS } from './runs/logs/bags/options.js';
import type { LogOptions } from './runs/logs/discover-from-log.js';
import { methodNamed } from './runs/methods/index.js';
import { METHOD_NAMES } from './runs/methods/method.js';
import { TABLE_OPTIONS } from './worlds/logs/table-options.js';

/** The keys of an object, or of each in an array. A function gives them for the object at hand, and `true` takes any. */
export type Shape = true | { readonly [key: string]: Shape } | ((given: object) => Shape);

/** The compiler refuses a list that lacks a key of the type, or has another. */
type Keys<Type> = { readonly [Key in Type extends unknown ? keyof Type : never]: Shape };
type OptionsOf<Call extends (...args: never[]) => unknown> = NonNullable<Parameters<Call>[1]>;
type Source<Kind extends string> = Extract<WorldSource, Record<Kind, unknown>>;

const named =
  (shape: Shape): Shape =>
  (given) =>
    Object.fromEntries(Object.keys(given).map((name) => [name, shape]));

const EXEC: Keys<Source<'exec'>> = { exec: true, timeoutSeconds: true, onStderr: true };
const GYM: Keys<Source<'gym'>> = {
  gym: true,
  arguments: true,
  perceive: true,
  frames: true,
  python: true,
  timeoutSeconds: true,
  onStderr: true,
};
const PDDL: Keys<Source<'pddl'>> = { pddl: true, stepLimit: true, encoding: true };
/** A world in this process may have any members. */
export const WORLD: Shape = (given) =>
  'describe' in given ||
  (Object.entries({ pddl: PDDL, gym: GYM, exec: EXEC }).find(([kind]) => kind in given)?.[1] ?? true);

const SETTINGS: Shape = Object.fromEntries(
  METHOD_NAMES.flatMap((method) => Object.keys(methodNamed(method).settingsWith()).map((name) => [name, true])),
);
const RECALL = { signal: true, onWarning: true } as const;
const RUN = {
  ...RECALL,
  method: true,
  seed: true,
  settings: SETTINGS,
  out: true,
  from: true,
  timeoutSeconds: true,
  shouldStop: true,
  onProgress: true,
} as const;

export const DISCOVER: Keys<DiscoverOptions> = {
  ...RUN,
  bare: true,
  states: true,
  statesFile: true,
  resume: true,
  episodes: true,
  steps: true,
  proceed: true,
  decorate: true,
};
export const LOG: Keys<LogOptions> = {
  ...RUN,
  ...TABLE_OPTIONS,
  ...BAG_OPTIONS,
  encoding: true,
  sheet: true,
  guards: true,
};
export const ACT: Keys<ActOptions> = {
  ...RECALL,
  bare: true,
  timeoutSeconds: true,
  shouldStop: true,
  episodes: true,
  seed: true,
  onProgress: true,
  onStep: true,
};
export const PLAN: Keys<PlanOptions> = { ...RECALL, state: true, stateFile: true, step: true, goal: true };
export const SERVE = RECALL;
export const EXPLAIN: Keys<ExplainOptions> = { ...RECALL, state: true, stateFile: true, step: true, action: true };
export const EXPORT: Keys<OptionsOf<typeof exportPddl>> = { ...RECALL, unfold: true, probabilistic: true };
export const CHECK: Keys<OptionsOf<typeof check>> = { signal: true, bare: true };

const VARIANT: Keys<NonNullable<Design['variants']>[string]> = {
  method: true,
  settings: SETTINGS,
  states: true,
  episodes: true,
  steps: true,
  play: true,
};
const NAMED_WORLD: Keys<Exclude<Exclude<Design['worlds'], readonly string[]>[string], string>> = {
  builtIn: true,
  ...EXEC,
  ...GYM,
  ...PDDL,
  ...VARIANT,
  variants: true,
};
export const DESIGN: Keys<Design> = { ...VARIANT, worlds: named(NAMED_WORLD), variants: named(VARIANT), seeds: true };
const SHARD: Keys<NonNullable<ExperimentOptions['shard']>> = { index: true, count: true };
export const EXPERIMENT: Keys<ExperimentOptions> = {
  ...RECALL,
  out: true,
  seeds: true,
  workers: true,
  shard: SHARD,
  timeoutSeconds: true,
  recheck: true,
  onProgress: true,
};

const STRUCTURE: Keys<NonNullable<Argument['structure']>> = { term: true, parts: named(() => ARGUMENT) };
const ARGUMENT: Keys<Argument> = { type: true, role: true, fixed: true, structure: STRUCTURE };
const MODE: Keys<Mode> = { name: true, args: ARGUMENT, negated: true, targets: true };
const BIAS: Keys<Bias> = {
  head: MODE,
  body: MODE,
  maxVariables: true,
  maxBody: true,
  maxClauses: true,
  recursion: true,
  invention: true,
  negation: true,
  thresholds: true,
  singletons: true,
  freeHeadVariables: true,
  singleVariableTypes: true,
  clauseNoise: true,
  minPositives: true,
};
export const EXAMPLES: Keys<Omit<LearnTask, 'bias'>> = { background: true, positives: true, negatives: true };
export const TASK: Keys<LearnTask> = { ...EXAMPLES, bias: BIAS };
export const LEARN: Keys<LearnSettings> = {
  noisy: true,
  optimal: true,
  timeoutSeconds: true,
  onProgress: true,
  shouldStop: true,
};
export const FOLDS: Keys<OptionsOf<typeof crossValidate>> = { ...LEARN, folds: true, seed: true };

const SIGNED: Keys<Extract<GraphInput, { positive: unknown }>> = { positive: true, negative: true };
/** A graph itself is data, and may carry more than is read. */
export const GRAPHS: Shape = (given) => ('positive' in given ? SIGNED : true);
export const MINE: Keys<MineGraphOptions> = {
  measure: true,
  beam: true,
  limit: true,
  nsubs: true,
  minsize: true,
  maxsize: true,
  maxEdges: true,
  minInstances: true,
  threshold: true,
  overlap: true,
  prune: true,
  valuebased: true,
  seedLabels: true,
  distinct: true,
  quick: true,
  budget: true,
  iterations: true,
  compress: true,
  predefined: GRAPHS,
  undirected: true,
  vertexLabel: true,
  edgeLabel: true,
  onProgress: true,
};
export const FIT: Keys<FitOptions> = {
  target: true,
  model: true,
  time: true,
  order: true,
  header: true,
  ignore: true,
  inputs: true,
  run: true,
  validate: true,
  timeoutSeconds: true,
  file: true,
  onProgress: true,
};

/** The function, refusing any key that the shape of its argument lacks. */
export function strict<Args extends unknown[], Result>(
  name: string,
  call: (...args: Args) => Result,
  ...shapes: Shape[]
): (...args: Args) => Result {
  return (...args) => {
    shapes.forEach((shape, i) => refuseUnknown(args[i], shape, name, ''));
    return call(...args);
  };
}

/** The same, by a promise that is rejected. */
export function strictAsync<Args extends unknown[], Result>(
  name: string,
  call: (...args: Args) => Promise<Result>,
  ...shapes: Shape[]
): (...args: Args) => Promise<Result> {
  return async (...args) => strict(name, call, ...shapes)(...args);
}

function refuseUnknown(given: unknown, shape: Shape, name: string, path: string): void {
  if (shape === true || typeof given !== 'object' || given === null) return;
  if (Array.isArray(given))
    return given.forEach((item, i) => refuseUnknown(item, shape, name, path.replace(/\.$/, `[${i}].`)));
  if (typeof shape === 'function') return refuseUnknown(given, shape(given), name, path);
  for (const [key, value] of Object.entries(given)) {
    if (Object.hasOwn(shape, key)) refuseUnknown(value, shape[key], name, `${path}${key}.`);
    else if (value !== undefined)
      throw new InputError(
        `${name} has no option ${JSON.stringify(path + key)}. The nearest is ${JSON.stringify(path + nearest(key, shape))}`,
      );
  }
}

/** The key may also be right, and one level too high. */
function nearest(key: string, shape: Readonly<Record<string, Shape>>): string {
  const holder = Object.entries(shape).find(([, inner]) => typeof inner === 'object' && Object.hasOwn(inner, key));
  const costOf = (known: string): number => editsBetween(key.toLowerCase(), known.toLowerCase());
  return holder ? `${holder[0]}.${key}` : cheapest(Object.keys(shape), costOf);
}

/** Levenshtein's distance, with a letter that was left out counting little: people shorten names, as in `timeout`. */
function editsBetween(given: string, known: string): number {
  const omission = 0.25;
  let row = indices(known.length + 1).map((count) => count * omission);
  for (let i = 0; i < given.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < known.length; j++)
      next.push(Math.min(next[j] + omission, row[j + 1] + 1, row[j] + Number(given[i] !== known[j])));
    row = next;
  }
  return row[known.length];
}
