import { InsightAgent } from '../../agent/insight/agent.js';
import type { Settings } from '../../agent/insight/settings.js';
import { InputError } from '../../logic/input-error.js';
import { logAccount } from '../../views/log-findings.js';
import type { Note } from '../../views/trace.js';
import type { Entry } from '../../worlds/logs/log.js';
import { placed } from '../../worlds/protocol.js';
import { freshPlan, type DiscoverOptions } from '../discover.js';
import { Discovery, type Run } from '../discovery.js';
import { Journal } from '../journal.js';
import { RunFolder } from '../run-folder.js';
import { untilAborted } from '../turns.js';
import { accuracyOn } from './accuracy.js';
import { openLog } from './open-log.js';
import { experimentsFrom } from './experiments.js';
import { stretchesOf, weightOf, type Stretch } from './stretches.js';
import { SelectiveLearner } from './selective-learner.js';

/** Every fifth stretch is held out, until these weigh about as much as 4,000 steps of a dozen facts. */
const HELD_OUT = { every: 5, mostWeight: 250_000 };

export type LogOptions = Pick<
  DiscoverOptions,
  'out' | 'seed' | 'method' | 'settings' | 'from' | 'signal' | 'onProgress' | 'onWarning'
>;

/** Learns from recorded experience alone: JSON lines as a run writes them, a CSV table, or a run folder. */
export async function discoverFromLog(file: string, options: LogOptions = {}): Promise<Run> {
  if (typeof options.out === 'string') new RunFolder(options.out).refuseIfUsed();
  const { description, entries } = openLog(file, options.onWarning ?? (() => {}));
  const plan = await freshPlan(description, options);
  const notes: Note[] = [];
  const { run, record } = await Discovery.start(plan, options, options.out ? (note) => notes.push(note) : undefined)
    .then((discovery) => study(entries, discovery, options))
    .catch((error: unknown) => Promise.reject(placed(error, { file })));
  if (run.summary.steps === 0) throw new InputError('the log holds no step', { file });

  // Nothing is written before the whole log has been read, so a fault in it leaves no folder behind.
  const journal = Journal.at(options.out, description.name);
  try {
    journal?.begin(plan);
    journal?.copy([description, ...record], notes);
    journal?.save(run);
    return { ...run, folder: journal?.folder.path };
  } finally {
    journal?.close();
  }
}

async function study(
  entries: Iterable<Entry>,
  discovery: Discovery,
  options: LogOptions,
): Promise<{ run: Run; record: readonly object[] }> {
  const { agent } = discovery.learner;
  if (!(agent instanceof InsightAgent)) throw new InputError('only the method insight learns from a log');
  const [learner, proceed] = [new SelectiveLearner(discovery.life, agent), untilAborted(options.signal)];
  const totals = { episodes: 0, steps: 0 };
  const held: Stretch[] = [];
  let [count, heldWeight] = [0, 0];
  for (const stretch of stretchesOf(entries)) {
    if (++count % HELD_OUT.every === 0 && heldWeight < HELD_OUT.mostWeight) {
      held.push(stretch);
      heldWeight += weightOf(stretch);
    } else await learner.consider(stretch);
    totals.episodes = stretch.episode;
    totals.steps += stretch.steps.length;
    options.onProgress?.({ ...discovery.progress(), ...totals });
    if (!(await proceed())) break;
  }

  agent.theorist.reflect();
  const heldOut = await accuracyOn(held, agent, discovery.plan.settings as Settings);
  for (const stretch of held) await learner.consider(stretch);
  agent.theorist.reflect();
  const log = { studied: discovery.life.steps, heldOut, experiments: experimentsFrom(learner.moments, agent) };
  const found = discovery.run({ stopped: options.signal?.aborted ? 'interrupted' : 'budget', ...totals, log });
  return { run: { ...found, account: [found.account, ...logAccount(log)].join('\n') }, record: learner.record };
}
