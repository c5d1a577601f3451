import { basename } from 'node:path';
import type { Finding } from '../agent/audit.js';
import { WorldError, type Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import type { Note, Steering } from '../views/trace.js';
import { counted } from '../views/words.js';
import { changesOfWorld } from './audit/recheck.js';
import { Connection, type BareOption, type WorldSource } from './connection.js';
import { Discovery, type DiscoveryOptions, type Ending, type Progress, type Run } from './discovery.js';
import { WriteError } from './files.js';
import { Journal } from './journal.js';
import type { Learned, Plan } from './methods/method.js';
import { checkCount, newPlan, type PlanOptions } from './plan.js';
import { inheritedFrom, restart } from './recall.js';
import { resumedPlan } from './resumed-plan.js';
import { RunFolder } from './run-folder.js';
import { Stopper, type StopOptions } from './stopper.js';

export interface DiscoverOptions extends PlanOptions, DiscoveryOptions, StopOptions, BareOption {
  /** The run folder, or `true` for a new one under `runs/`. Without it, nothing is written. */
  readonly out?: string | true;
  /** Continues the run in `out`, or starts it if there is none. */
  readonly resume?: boolean;
  /** An earlier run or its folder, from whose knowledge this one starts. */
  readonly from?: string | Learned;
  /** With either, the run is exactly that long in total. Otherwise it goes on until it converges. */
  readonly episodes?: number;
  readonly steps?: number;
  /** Awaited before each request to the world, so it can pause the run. */
  readonly proceed?: (underway: Underway) => void | Promise<void>;
  readonly onProgress?: (progress: Progress) => void;
}

/** A run between two requests to its world. */
export interface Underway {
  readonly discovery: Discovery;
  readonly folder?: RunFolder;
  /** Writes the results so far. The run may go on. */
  readonly save: (ending: Ending) => Run;
  /** Ends the run before its next request: as converged, if the audit bears that out. */
  readonly conclude: () => void;
  /** Puts on record that a user chooses the steps from now on or, with nothing, the agent again. */
  readonly credit: (steering?: Steering) => void;
}

/** Puts an agent into a world. If the world fails, the run so far is saved and a `WorldError` is thrown. */
export async function discover(source: WorldSource, options: DiscoverOptions = {}): Promise<Run> {
  checkCount('episodes', options.episodes, 1);
  checkCount('steps', options.steps, 1);
  const resumed = folderToResume(options);
  return Stopper.during(options, (stopper) => discoverIn(source, resumed, stopper, options));
}

async function discoverIn(
  source: WorldSource,
  resumed: RunFolder | undefined,
  stopper: Stopper,
  given: DiscoverOptions,
): Promise<Run> {
  const options = stopper.heeding(given);
  const connection = await Connection.open(source, options.signal, {
    onWarning: options.onWarning,
    bare: options.bare,
    stored: resumed?.readPlan().description,
  });
  let journal: Journal | undefined;
  try {
    const description = await connection.world.describe();
    const onNote = options.out ? (note: Note) => journal!.note(note) : undefined;
    const discovery = resumed
      ? await restart(resumed, resumedPlan(resumed, description, options), options, onNote)
      : await Discovery.start(await freshPlan(description, options), options, onNote);
    // Only now, so that a run which is refused leaves no folder behind.
    journal = Journal.at(options.out, description.name);
    if (!resumed) journal?.begin(discovery.plan);
    return await conduct({ discovery, connection, journal, stopper }, options);
  } catch (error) {
    if (!(error instanceof WriteError && journal?.folder.hasPlan)) throw error;
    const remedy = `The record in ${journal.folder.path} is kept. Make room, and go on with --resume`;
    throw new WriteError(`${error.reason}. ${remedy}`, error.place);
  } finally {
    journal?.close();
    await connection.close();
  }
}

/** Nothing, if the run is a new one. Its folder must then be free. */
function folderToResume({ out, resume }: DiscoverOptions): RunFolder | undefined {
  const named = typeof out === 'string' ? new RunFolder(out) : undefined;
  if (resume && !named) throw new InputError('resuming needs the folder of the run, as --out');
  if (resume && named?.hasPlan) {
    named.refuseIfEdited();
    return named;
  }
  named?.refuseIfUsed();
  return undefined;
}

/** Replays what is on record, goes on in the world, and saves the results. */
async function conduct(
  {
    discovery,
    connection,
    journal,
    stopper,
  }: { discovery: Discovery; connection: Connection; journal?: Journal; stopper: Stopper },
  options: DiscoverOptions,
): Promise<Run> {
  const { episodes, steps } = options;
  const folder = journal?.folder;
  const goOn = (): Promise<boolean> => {
    options.onProgress?.(discovery.progress());
    return connection.proceed();
  };
  const save: Underway['save'] = (ending) => {
    const results = discovery.run(ending, { renaming: folder?.readNames(), hurried: stopper.isDue() });
    const run = { ...results, folder: folder?.path };
    journal?.save(run, options.onWarning);
    return run;
  };
  let isConcluded = false;
  const underway: Underway = {
    discovery,
    folder,
    save,
    conclude: () => void (isConcluded = true),
    credit(steering) {
      if (journal) journal.steering = steering;
    },
  };
  const proceed = async (): Promise<boolean> => {
    await options.proceed?.(underway);
    return !isConcluded && goOn();
  };

  const replayed = await journal?.replay(discovery, goOn);
  if (replayed?.overruled) options.onWarning?.(overruledWarning(replayed.overruled));
  const earlier = discovery.record.stretches();
  let open: Finding[] = [];
  const { stopped, failure } = await connection.outcomeOf(async () => {
    await journal?.takeUp(replayed!, connection.world, discovery.life, steps);
    const end = await discovery.live(connection.world, { episodes, steps, proceed });
    if (isConcluded) return 'converged';
    if (end !== 'converged' || earlier.length === 0) return end;
    connection.world.onReply = undefined;
    open = await changesOfWorld(discovery, earlier, connection.world, goOn);
    return stopper.cause ?? end;
  });
  const run = save({
    stopped: stopped === 'interrupted' && !failure ? (stopper.cause ?? stopped) : stopped,
    error: failure?.message,
    open,
  });
  if (!failure) return run;
  const saved = folder ? `\nThe run so far is saved in ${folder.path}.` : '';
  throw new WorldError(failure.message + saved, { cause: failure.cause });
}

export async function freshPlan(description: Description, options: DiscoverOptions): Promise<Plan> {
  const { from, statesFile } = options;
  const earlier = from === undefined ? undefined : await inheritedFrom(from, options);
  return newPlan(description, { ...options, statesFile: statesFile && basename(statesFile) }, earlier);
}

function overruledWarning(steps: number): string {
  const cause = `the agent would have chosen otherwise in ${counted(steps, 'recorded step')}`;
  return `${cause}, which another release or a user chose. It has learned from what happened`;
}
