import { InsightAgent } from '../../agent/insight/agent.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import { haltable, Halted, unlessHalted, within } from '../../logic/halting.js';
import { InputError } from '../../logic/input-error.js';
import { logAccount, type Experiment, type HeldOut } from '../../views/log-findings.js';
import type { Note } from '../../views/trace.js';
import type { Log } from '../../worlds/logs/log.js';
import { placed } from '../../worlds/protocol.js';
import { freshPlan, type DiscoverOptions } from '../discover.js';
import { heldOutAccuracy } from '../audit/audit.js';
import { HURRIED_WEIGHT, weightOf, type Stretch } from '../audit/record.js';
import { Discovery, type Run } from '../discovery.js';
import { Journal } from '../journal.js';
import { RunFolder } from '../run-folder.js';
import { Stopper, type StopOptions } from '../stopper.js';
import { untilAborted } from '../turns.js';
import { openLog, type ReadOptions } from './open-log.js';
import { experimentsFrom } from './experiments.js';
import { guarded } from './guards.js';
import { asProcesses } from './processes.js';
import { stretchesOf } from './stretches.js';
import { SelectiveLearner } from './selective-learner.js';

/** Every fifth stretch is held out, until these weigh about as much as 4,000 steps of a dozen facts. */
const HELD_OUT = { every: 5, mostWeight: 250_000 };
/** What a run that was told to stop may spend on them. */
const HURRIED_GUARD_MILLISECONDS = 500;

export interface LogOptions
  extends
    Pick<DiscoverOptions, 'out' | 'seed' | 'method' | 'settings' | 'from' | 'onProgress' | 'onWarning'>,
    StopOptions,
    ReadOptions {
  /** Whether an action's laws apply only where the log supports them. By default they do. */
  readonly guards?: boolean;
}

/** Learns from recorded experience alone: JSON lines as a run writes them, a CSV table, or a run folder. */
export async function discoverFromLog(file: string, options: LogOptions = {}): Promise<Run> {
  for (const key of ['guards', 'after', 'idle'] as const)
    if (typeof (options[key] ?? true) !== 'boolean') throw new InputError(`"${key}" must be true or false`);
  if (typeof options.out === 'string') new RunFolder(options.out).refuseIfUsed();
  return Stopper.during(options, (stopper) => discoverIn(file, stopper, stopper.heeding(options)));
}

async function discoverIn(file: string, stopper: Stopper, options: LogOptions): Promise<Run> {
  const log = await openLog(file, options.onWarning ?? (() => {}), options);
  const { description } = log;
  const plan = await freshPlan(description, options);
  const notes: Note[] = [];
  const { run, record } = await Discovery.start(plan, options, options.out ? (note) => notes.push(note) : undefined)
    .then((discovery) => study(log, discovery, stopper, options))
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
  { entries, isPassive }: Log,
  discovery: Discovery,
  stopper: Stopper,
  options: LogOptions,
): Promise<{ run: Run; record: readonly object[] }> {
  const { agent } = discovery.learner;
  if (!(agent instanceof InsightAgent)) throw new InputError('only the method insight learns from a log');
  const [learner, proceed] = [new SelectiveLearner(discovery.life, agent), untilAborted(options.signal)];
  const totals = { episodes: 0, steps: 0 };
  const held: Stretch[] = [];
  // The audit is of the whole log, not of the steps that were studied, which are the surprising ones.
  discovery.life.onObservation = undefined;
  const amended = (knowledge: Knowledge, shown: readonly Stretch[]): Knowledge => {
    if (isPassive) return asProcesses(knowledge);
    return options.guards === false ? knowledge : guarded(knowledge, agent.perception, shown);
  };
  const score = (knowledge: Knowledge): HeldOut => {
    const others = discovery.record.stretches(HELD_OUT.mostWeight);
    const accuracy = heldOutAccuracy(knowledge, agent.perception, held, others);
    return { episodes: new Set(held.map(({ episode }) => episode)).size, ...accuracy };
  };
  let heldOut: HeldOut | undefined;
  let experiments: Experiment[] | undefined;
  try {
    let [count, heldWeight] = [0, 0];
    for (const stretch of stretchesOf(entries)) {
      if (stretch.offset === 0) discovery.record.add(stretch.start);
      for (const { observation, action } of stretch.steps) discovery.record.add(observation, action);
      totals.episodes = stretch.episode;
      totals.steps += stretch.steps.length;
      if (++count % HELD_OUT.every === 0 && heldWeight < HELD_OUT.mostWeight) {
        held.push(stretch);
        heldWeight += weightOf(stretch);
      } else await learner.consider(stretch);
      options.onProgress?.({ ...discovery.progress(), ...totals });
      if (!(await proceed())) throw new Halted();
    }
    haltable(stopper.isDue, () => agent.theorist.reflect());
    heldOut = haltable(stopper.isDue, () => score(amended(agent.knowledge({ quick: true }), learner.stretches)));
    for (const stretch of held) await learner.consider(stretch);
    haltable(stopper.isDue, () => agent.theorist.reflect());
    experiments = isPassive ? [] : haltable(stopper.isDue, () => experimentsFrom(learner.moments, agent));
  } catch (error) {
    if (!(error instanceof Halted)) throw error;
  }

  const log = {
    studied: discovery.life.steps,
    heldOut: heldOut ?? score(agent.knowledge({ quick: true })),
    experiments: experiments ?? [],
  };
  const results = (hurried: boolean): Run => {
    // The guards must admit the steps of the audit, and the rare ones that were studied for their surprise.
    const sample = discovery.record.stretches(hurried ? HURRIED_WEIGHT : undefined);
    const shown = hurried ? sample : log.studied < totals.steps ? [...learner.stretches, ...sample] : learner.stretches;
    const amend = (knowledge: Knowledge): Knowledge => {
      const done = hurried
        ? within(HURRIED_GUARD_MILLISECONDS, () => amended(knowledge, shown))
        : amended(knowledge, shown);
      if (!done)
        options.onWarning?.('there was no time to find guards, so plans may use an action where the log never does');
      return done ?? knowledge;
    };
    return discovery.run({ stopped: stopper.cause ?? 'budget', ...totals, log }, { hurried, amend });
  };
  const found = (experiments && unlessHalted(stopper.isDue, () => results(false))) ?? results(true);
  const account = [found.account, ...logAccount(log, experiments !== undefined)].join('\n');
  return { run: { ...found, account }, record: learner.record };
}
