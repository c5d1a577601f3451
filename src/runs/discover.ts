import { basename } from 'node:path';
import { WorldError, type Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { reportPage } from '../views/report.js';
import { Connection, type WorldSource } from './connection.js';
import { Discovery, type DiscoveryOptions, type Progress, type Run } from './discovery.js';
import { Journal } from './journal.js';
import type { Learned, Plan } from './methods/method.js';
import { checkCount, newPlan, type PlanOptions } from './plan.js';
import { resumedPlan } from './resumed-plan.js';
import { learnedIn, RunFolder } from './run-folder.js';

export interface DiscoverOptions extends PlanOptions, DiscoveryOptions {
  /** The run folder, or `true` for a new one under `runs/`. Without it, nothing is written. */
  readonly out?: string | true;
  /** Continues the run in `out`, or starts it if there is none. */
  readonly resume?: boolean;
  /** An earlier run or its folder, from whose knowledge this one starts. */
  readonly from?: string | Learned;
  /** With either, the run is exactly that long in total. Otherwise it goes on until it converges. */
  readonly episodes?: number;
  readonly steps?: number;
  /** Ends the run early, with what it has learned so far. */
  readonly signal?: AbortSignal;
  /** Awaited before each request to the world, so it can pause the run. */
  readonly proceed?: () => void | Promise<void>;
  readonly onProgress?: (progress: Progress) => void;
}

/** Puts an agent into a world. If the world fails, the run so far is saved and a `WorldError` is thrown. */
export async function discover(source: WorldSource, options: DiscoverOptions = {}): Promise<Run> {
  const { episodes, steps } = options;
  checkCount('episodes', episodes, 1);
  checkCount('steps', steps, 1);
  const named = typeof options.out === 'string' ? new RunFolder(options.out) : undefined;
  if (options.resume && !named) throw new InputError('resuming needs the folder of the run, as --out');
  const resuming = options.resume && named?.hasPlan ? named : undefined;
  if (!resuming) named?.refuseIfUsed();

  const connection = await Connection.open(source, options.signal);
  let journal: Journal | undefined;
  try {
    const description = await connection.world.describe();
    const plan = resuming ? resumedPlan(resuming, description, options) : freshPlan(description, options);
    const discovery = await Discovery.start(plan, options);
    const goOn = (): Promise<boolean> => {
      options.onProgress?.(discovery.progress());
      return connection.proceed();
    };

    const folder = options.out === true ? RunFolder.fresh(description.name) : named;
    journal = folder && new Journal(folder);
    if (!resuming) journal?.begin(plan);
    await journal?.relive(discovery.life, description, goOn);
    const { stopped, failure } = await connection.outcomeOf(async () => {
      await journal?.takeUp(connection.world, discovery.life, steps);
      const proceed = async (): Promise<boolean> => {
        await options.proceed?.();
        return goOn();
      };
      return discovery.live(connection.world, { episodes, steps, proceed });
    });

    const run = { ...discovery.run({ stopped, error: failure?.message }), folder: folder?.path };
    if (folder) save(run, folder);
    if (!failure) return run;
    const saved = folder ? `\nThe run so far is saved in ${folder.path}.` : '';
    throw new WorldError(failure.message + saved, { cause: failure.cause });
  } finally {
    journal?.close();
    await connection.close();
  }
}

function freshPlan(description: Description, { from, statesFile, ...options }: DiscoverOptions): Plan {
  const earlier = from === undefined ? undefined : learnedIn(from);
  return newPlan(description, { ...options, statesFile: statesFile && basename(statesFile) }, earlier);
}

function save(run: Run, folder: RunFolder): void {
  folder.writeResults({
    'knowledge.json': `${JSON.stringify(run.knowledge)}\n`,
    'theory.pl': run.theory,
    'report.html': reportPage(run.summary, run.episodes, run.theory),
    'summary.json': `${JSON.stringify(run.summary, undefined, 2)}\n`,
  });
}
