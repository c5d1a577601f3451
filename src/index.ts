import { mineGraph } from './graphs/library.js';
import * as known from './known-options.js';
import { strict, strictAsync } from './known-options.js';
import * as rules from './rules/evaluation/learn.js';
import { act as play } from './runs/act.js';
import { plan as planWith, serve as serveRun } from './runs/ask/server.js';
import { check as checkWorld } from './runs/check.js';
import { discover as discoverIn } from './runs/discover.js';
import { experiment as runExperiment } from './runs/experiment/experiment.js';
import { explain as explainRun } from './runs/explain/explain.js';
import { exportPddl as exportRun } from './runs/export.js';
import { discoverFromLog as discoverInLog } from './runs/logs/discover-from-log.js';
import { fit as fitTable } from './views/models/fitted.js';

// Each function is given the shapes of its arguments, in order. Its type keeps its documentation.
export const discover: typeof discoverIn = strictAsync('discover', discoverIn, known.WORLD, known.DISCOVER);
export const discoverFromLog: typeof discoverInLog = strictAsync('discoverFromLog', discoverInLog, true, known.LOG);
export const act: typeof play = strictAsync('act', play, true, known.WORLD, known.ACT);
export const explain: typeof explainRun = strictAsync('explain', explainRun, true, known.EXPLAIN);
export const plan: typeof planWith = strictAsync('plan', planWith, true, known.PLAN);
export const serve: typeof serveRun = strictAsync('serve', serveRun, true, known.SERVE);
export const exportPddl: typeof exportRun = strictAsync('exportPddl', exportRun, true, known.EXPORT);
export const check: typeof checkWorld = strictAsync('check', checkWorld, known.WORLD, known.CHECK);
export const experiment: typeof runExperiment = strictAsync(
  'experiment',
  runExperiment,
  known.DESIGN,
  known.EXPERIMENT,
);
export const learn: typeof rules.learn = strictAsync('learn', learnWithStrictTest, known.TASK, known.LEARN);
export const crossValidate: typeof rules.crossValidate = strictAsync(
  'crossValidate',
  rules.crossValidate,
  known.TASK,
  known.FOLDS,
);
export const mine: typeof mineGraph = strict('mine', mineGraph, known.GRAPHS, known.MINE);
export const fit: typeof fitTable = strict('fit', fitTable, true, known.FIT);

async function learnWithStrictTest(...args: Parameters<typeof rules.learn>): Promise<rules.Learned> {
  const learned = await rules.learn(...args);
  return { ...learned, test: strictAsync('test', (examples) => learned.test(examples), known.EXAMPLES) };
}

export { InputError } from './logic/input-error.js';
export { WorldError, type Action, type Description, type Fact, type Observation, type World } from './agent/world.js';
export type { ActOptions, Performance } from './runs/act.js';
export type { PlayedStep } from './views/played-step.js';
export type { PlanOptions, Server } from './runs/ask/server.js';
export type { Outcome } from './runs/ask/forecast.js';
export type { Planned } from './views/explanation/plan.js';
export type { Exported } from './views/pddl/domain.js';
export type { WorldSource } from './runs/connection.js';
export type { DiscoverOptions } from './runs/discover.js';
export type { LogOptions } from './runs/logs/discover-from-log.js';
export type { Progress, Run } from './runs/discovery.js';
export type { ExplainOptions, Explanation } from './runs/explain/explain.js';
export type { Design } from './runs/experiment/design.js';
export type { Experiment, ExperimentOptions } from './runs/experiment/experiment.js';
export type { Settings } from './runs/plan.js';
export type { Summary } from './views/summary.js';
export type { Diagnosis } from './worlds/diagnosis.js';
export type { MineGraphOptions as MineOptions } from './graphs/library.js';
export type { GraphInput } from './graphs/formats/objects.js';
export type { FoundPattern, Hierarchy } from './graphs/hierarchy.js';
export { drawPattern } from './views/patterns/svg.js';
export type { Facts, Learned, LearnSettings, LearnTask } from './rules/evaluation/learn.js';
export type { Bias } from './rules/task.js';
export type { Fitted } from './views/models/fitted.js';
export type { FitOptions } from './numeric/fit.js';
export type { TableInput } from './numeric/read-table.js';
