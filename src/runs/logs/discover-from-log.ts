import { InsightAgent } from '../../agent/insight/agent.js';
import type { Settings } from '../../agent/insight/settings.js';
import { InputError } from '../../logic/input-error.js';
import { logAccount } from '../../views/log-findings.js';
import type { Note } from '../../views/trace.js';
import { freshPlan, type DiscoverOptions } from '../discover.js';
import { Discovery, type Run } from '../discovery.js';
import { Journal } from '../journal.js';
import { RunFolder } from '../run-folder.js';
import { untilAborted } from '../turns.js';
import { accuracyOn } from './accuracy.js';
import { openLog } from './open-log.js';
import { experimentsFrom } from './questions.js';
import { stretchesOf, weightOf, type Stretch } from './stretches.js';
import { Student } from './student.js';

/** Every fifth stretch is held out, until these weigh about as much as 4,000 steps of a dozen facts. */
const HELD_OUT = { every: 5, mostWeight: 250_000 };

export type LogOptions = Pick<
  DiscoverOptions,
  'out' | 'seed' | 'method' | 'settings' | 'from' | 'signal' | 'onProgress' | 'onWarning'
>;

/** Learns from recorded experience alone: JSON lines as a run writes them, a CSV table, or a run folder. */
export async function discoverFromLog(file: string, options: LogOptions = {}): Promise<Run> {
  const named = typeof options.out === 'string' ? new RunFolder(options.out) : undefined;
  named?.refuseIfUsed();
  const { description, entries } = openLog(file, options.onWarning ?? (() => {}));
  const plan = await freshPlan(description, options);
  const notes: Note[] = [];
  const discovery = await Discovery.start(plan, options, options.out ? (note) => notes.push(note) : undefined);
  const { agent } = discovery.learner;
  if (!(agent instanceof InsightAgent)) throw new InputError('only the method insight learns from a log');

  const student = new Student(discovery.life, agent);
  const totals = { episodes: 0, steps: 0 };
  const held: Stretch[] = [];
  const proceed = untilAborted(options.signal);
  let [count, heldWeight] = [0, 0];
  for (const stretch of stretchesOf(entries)) {
    if (++count % HELD_OUT.every === 0 && heldWeight < HELD_OUT.mostWeight) {
      held.push(stretch);
      heldWeight += weightOf(stretch);
    } else await student.consider(stretch);
    totals.episodes = stretch.episode;
    totals.steps += stretch.steps.length;
    options.onProgress?.({ ...discovery.progress(), ...totals });
    if (!(await proceed())) break;
  }
  if (totals.steps === 0) throw new InputError('the log holds no step', { file });

  agent.theorist.reflect();
  const heldOut = await accuracyOn(held, agent, plan.settings as Settings);
  for (const stretch of held) await student.consider(stretch);
  agent.theorist.reflect();
  const log = { studied: discovery.life.steps, heldOut, experiments: experimentsFrom(student.settings, agent) };

  const found = discovery.run({ stopped: options.signal?.aborted ? 'interrupted' : 'budget', ...totals, log });
  const folder = options.out === true ? RunFolder.fresh(description.name) : named;
  const run = { ...found, account: [found.account, ...logAccount(log)].join('\n'), folder: folder?.path };
  if (folder) save(run, folder, student.record, notes);
  return run;
}

/** Nothing is written before the whole log has been read, so a fault in it leaves no folder behind. */
function save(run: Run, folder: RunFolder, record: readonly object[], notes: readonly Note[]): void {
  const journal = new Journal(folder);
  try {
    journal.begin(run.plan);
    journal.copy([run.plan.description, ...record], notes);
    journal.save(run);
  } finally {
    journal.close();
  }
}
