import { fileURLToPath } from 'node:url';
import { distinctBy } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { drawCurves, USUAL_CURVES } from '../../views/experiment/curves.js';
import { paperFiles } from '../../views/experiment/paper.js';
import { byWorld, groupsOf } from '../../views/experiment/results.js';
import type { Group, Labels, Outcome, RunResult } from '../../views/experiment/results.js';
import { resultsText, runsCsv, summaryCsv } from '../../views/experiment/tables.js';
import { checkCount } from '../plan.js';
import { readDesign, type Design, type Task } from './design.js';
import { refuseChanged } from './digest.js';
import { ExperimentFolder } from './folder.js';
import { recalled, type Recalled } from './recheck.js';
import { poolOf } from './runner.js';
import { isProgram } from './worlds.js';

const PAPER = fileURLToPath(new URL('../../../examples/paper.jsonc', import.meta.url));
const TIMEOUT_SECONDS = { usual: 3600, most: 2_000_000 };

export interface ExperimentOptions {
  /** The folder for the records and results. Runs that it holds are not done again, unless they are stale. Without it, nothing is written. */
  readonly out?: string;
  /** Seeds 1 to this, in place of the file's. */
  readonly seeds?: number;
  /** Runs at a time. Default: one for each core. */
  readonly workers?: number;
  /** Does only this share of the runs. The index counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** A run that takes longer fails. Default 3600. */
  readonly timeoutSeconds?: number;
  /** Whether a run on record counts only if its program still answers as it did. Default true. */
  readonly recheck?: boolean;
  /** Ends the experiment early. Finished runs stay on record. */
  readonly signal?: AbortSignal;
  /** Called at the start, and with each run as it ends. The counts are of this shard. */
  readonly onProgress?: (progress: { done: number; total: number; run?: Labels & Outcome }) => void;
  /** Hears of runs on record that are stale, or that count unchecked. */
  readonly onWarning?: (warning: string) => void;
}

export interface Experiment {
  /** Those that have ended, in the file's order. Other shards' runs of a program are among them only once rechecked. */
  readonly runs: readonly RunResult[];
  readonly groups: readonly Group[];
  /** The runs that the design makes. */
  readonly total: number;
  /** Runs that other shards, or a later call, have yet to do. */
  readonly missing: number;
  /** Runs that were on record, and were not done again. */
  readonly kept: number;
  /** The text of results.md, runs.csv, summary.csv and curves.svg, by name. Empty while any run is missing. */
  readonly files: Readonly<Record<string, string>>;
}

/** Runs an experiment: a file, what such a file holds, or `paper`. A run that fails is reported among the rest. */
export async function experiment(design: string | Design, options: ExperimentOptions = {}): Promise<Experiment> {
  const { out, shard: { index, count } = { index: 1, count: 1 }, onProgress } = options;
  checkOptions(options);
  const { tasks, folder: home } = readDesign(design === 'paper' ? PAPER : design, options.seeds);
  const folder = out === undefined ? undefined : new ExperimentFolder(out);

  // Two variants that come to the same thing share their runs.
  const distinct = distinctBy(tasks, ({ id }) => id);
  const isOwn = (_: Task, position: number): boolean => position % count === index - 1;
  const [own, others] = [distinct.filter(isOwn), distinct.filter((task, position) => !isOwn(task, position))];
  const pool = poolOf(home, options.timeoutSeconds ?? TIMEOUT_SECONDS.usual, options);
  const recall = (some: readonly Task[]): Promise<Recalled> => recalled(some, folder, pool, options);

  const { outcomes, stale, unanswered } = await recall(own);
  for (const { id } of stale) folder!.remove(id);
  for (const [id, { stopped }] of outcomes) if (stopped === 'failed') outcomes.delete(id);
  const pending = own.filter(({ id }) => !outcomes.has(id) && !unanswered.has(id));
  // Results of an earlier version of the file or the world must not pass for these.
  if (outcomes.size < own.length) folder?.removeResults();

  let done = outcomes.size;
  const report = ({ id, world, variant, seed }: Task, outcome: Outcome): void => {
    outcomes.set(id, outcome);
    onProgress?.({ done: ++done, total: own.length, run: { world, variant, seed, ...outcome } });
  };
  const fresh = new Set(own.map(({ id }) => id).filter((id) => !outcomes.has(id)));
  onProgress?.({ done, total: own.length });
  // Their records stay, since the world may only be out of order.
  for (const task of own) if (unanswered.has(task.id)) report(task, unanswered.get(task.id)!);
  await pool(pending, async (runner, task) => {
    const record = await runner.run(task);
    return () => {
      refuseChanged(task.stamps);
      folder?.write(task.id, record);
      report(task, record.outcome);
    };
  });

  // Only the shard that may be the last has to ask the worlds about the others' runs.
  const onRecord = others.filter(({ id }) => folder!.has(id));
  const mayBeLast = outcomes.size + onRecord.length === distinct.length;
  const unchecked = new Set(onRecord.flatMap(({ id, source }) => (!mayBeLast && isProgram(source) ? [id] : [])));
  const theirs = await recall(onRecord.filter(({ id }) => !unchecked.has(id)));
  for (const [id, outcome] of theirs.outcomes) outcomes.set(id, outcome);

  const runs = tasks.flatMap(({ world, variant, seed, id }) =>
    outcomes.has(id) ? [{ world, variant, seed, id, ...outcomes.get(id)! }] : [],
  );
  const [groups, total] = [groupsOf(runs), tasks.length];
  const missing = tasks.filter(({ id }) => !outcomes.has(id) && !unchecked.has(id)).length;
  const kept = runs.filter(({ id }) => !fresh.has(id)).length;
  if (missing > 0) return { runs, groups, total, missing, kept, files: {} };
  const files = { ...usualFiles(runs, groups), ...(design === 'paper' && paperFiles(groups)) };
  folder?.writeResults(files);
  return { runs, groups, total, missing, kept, files };
}

function checkOptions({ out, workers, shard, timeoutSeconds }: ExperimentOptions): void {
  checkCount('workers', workers, 1);
  checkCount('the number of shards', shard?.count, 1);
  checkCount('the shard', shard?.index, 1, shard?.count);
  if (shard && out === undefined) throw new InputError('shards need a folder to share, as out');
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= TIMEOUT_SECONDS.most))
    throw new InputError(`timeoutSeconds must be above 0 and at most ${TIMEOUT_SECONDS.most}, not ${timeoutSeconds}`);
}

function usualFiles(runs: readonly RunResult[], groups: readonly Group[]): Record<string, string> {
  const rows = byWorld(groups).map((variants) => ({ title: variants[0].world, groups: variants }));
  return {
    'results.md': resultsText(groups),
    'runs.csv': runsCsv(runs),
    'summary.csv': summaryCsv(groups),
    'curves.svg': drawCurves(rows, USUAL_CURVES),
  };
}
