import { availableParallelism } from 'node:os';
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
import { Runner } from './runner.js';

const PAPER = fileURLToPath(new URL('../../../examples/paper.jsonc', import.meta.url));
const TIMEOUT_SECONDS = { usual: 3600, most: 2_000_000 };

export interface ExperimentOptions {
  /** The folder for the records and results. Runs that it holds are not done again. Without it, nothing is written. */
  readonly out?: string;
  /** Seeds 1 to this, in place of the file's. */
  readonly seeds?: number;
  /** Runs at a time. Default: one for each core. */
  readonly workers?: number;
  /** Does only this share of the runs. The index counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** A run that takes longer fails. Default 3600. */
  readonly timeoutSeconds?: number;
  /** Ends the experiment early. Finished runs stay on record. */
  readonly signal?: AbortSignal;
  /** Called at the start, and with each run as it ends. The counts are of this shard. */
  readonly onProgress?: (progress: { done: number; total: number; run?: Labels & Outcome }) => void;
}

export interface Experiment {
  /** Those that have ended, in the file's order. */
  readonly runs: readonly RunResult[];
  readonly groups: readonly Group[];
  /** Runs that other shards, or a later call, have yet to do. */
  readonly missing: number;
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
  const own = distinctBy(tasks, ({ id }) => id).filter((_, position) => position % count === index - 1);
  const outcomes = new Map(own.map(({ id }) => [id, folder?.read(id)]));
  const pending = own.filter(({ id }) => (outcomes.get(id)?.stopped ?? 'failed') === 'failed');
  // Results of an earlier version of the file must not pass for these.
  if (pending.length > 0) folder?.removeResults();

  let done = own.length - pending.length;
  onProgress?.({ done, total: own.length });
  await runAll(pending, home, options, ({ id, world, variant, seed, stamps }, outcome) => {
    refuseChanged(stamps);
    folder?.write(id, outcome);
    outcomes.set(id, outcome);
    onProgress?.({ done: ++done, total: own.length, run: { world, variant, seed, ...outcome } });
  });

  const runs = tasks.flatMap(({ world, variant, seed, id }) => {
    const outcome = outcomes.get(id) ?? folder?.read(id);
    return outcome ? [{ world, variant, seed, id, ...outcome }] : [];
  });
  const [groups, missing] = [groupsOf(runs), tasks.length - runs.length];
  if (missing > 0) return { runs, groups, missing, files: {} };
  const files = { ...usualFiles(runs, groups), ...(design === 'paper' && paperFiles(groups)) };
  folder?.writeResults(files);
  return { runs, groups, missing, files };
}

function checkOptions({ out, workers, shard, timeoutSeconds }: ExperimentOptions): void {
  checkCount('workers', workers, 1);
  checkCount('the number of shards', shard?.count, 1);
  checkCount('the shard', shard?.index, 1, shard?.count);
  if (shard && out === undefined) throw new InputError('shards need a folder to share, as out');
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= TIMEOUT_SECONDS.most))
    throw new InputError(`timeoutSeconds must be above 0 and at most ${TIMEOUT_SECONDS.most}, not ${timeoutSeconds}`);
}

async function runAll(
  tasks: readonly Task[],
  home: string,
  { workers = availableParallelism(), timeoutSeconds = TIMEOUT_SECONDS.usual, signal }: ExperimentOptions,
  record: (task: Task, outcome: Outcome) => void,
): Promise<void> {
  const queue = tasks.values();
  const runners = tasks.slice(0, workers).map(() => new Runner(home, timeoutSeconds));
  let over = signal?.aborted;
  const stop = (): Promise<unknown> => {
    over = true;
    return Promise.all(runners.map((runner) => runner.stop()));
  };
  const work = async (runner: Runner): Promise<void> => {
    for (const task of queue) {
      const outcome = over ? undefined : await runner.run(task);
      if (over) return;
      record(task, outcome!);
    }
  };
  signal?.addEventListener('abort', stop);
  try {
    await Promise.all(runners.map(work));
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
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
