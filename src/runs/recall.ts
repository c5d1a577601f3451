// Opens a run for those who use what it learned.
import { Perception } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import { WorldError, type Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import type { Renaming } from '../views/statement.js';
import { counted } from '../views/words.js';
import { OUTSIDE_EPISODE } from '../worlds/logs/line-log.js';
import { RecordSample } from './audit/record.js';
import { Discovery } from './discovery.js';
import { recordedExchanges, replay } from './experience.js';
import { methodNamed } from './methods/index.js';
import type { Findings, Learned } from './methods/method.js';
import { saveResults } from './results.js';
import { RunFolder } from './run-folder.js';
import { untilAborted } from './turns.js';

export interface RecallOptions {
  readonly signal?: AbortSignal;
  readonly onWarning?: (warning: string) => void;
}

export interface Recalled extends Learned {
  readonly perception: Perception;
  /** Those that the user gave to a folder's concepts. The findings use them. */
  readonly names: Renaming;
  readonly findings: Findings;
  /** The text of theory.pl. */
  readonly theory: string;
}

/** A run by its folder, or as `discover` returned it. Nothing is written. */
export async function recall(run: string | Learned, options: RecallOptions = {}): Promise<Recalled> {
  const recalled = await opened(run, options);
  for (const { kind, text } of recalled.findings.audit?.open ?? []) if (kind === 'guard') options.onWarning?.(text);
  return recalled;
}

async function opened(run: string | Learned, options: RecallOptions): Promise<Recalled> {
  if (typeof run !== 'string') return withFindings(run, new Perception(await priorKnowledgeOf(run.plan.description)));
  const folder = new RunFolder(run);
  const [plan, names] = [folder.readPlan(), folder.readNames()];
  const prior = await folder.trying('run.json', () => priorKnowledgeOf(plan.description));
  const knowledge = folder.readKnowledge() ?? (await relearned(folder, options));
  return folder.trying('knowledge.json', async () => {
    const method = methodNamed(plan.method);
    if (!method.isWhole(knowledge)) throw new InputError('its parts do not fit together');
    await method.player({ plan, knowledge }, new Perception(prior));
    const record = (): RecordSample => sampleIn(folder, plan.description, options);
    const audited = await prior.background.run(() => method.audited?.(knowledge, new Perception(prior), record));
    return withFindings({ plan, knowledge: audited ?? knowledge }, new Perception(prior), names);
  });
}

export async function learnedIn(run: string | Learned, options: RecallOptions): Promise<Learned> {
  return typeof run === 'string' ? recall(run, options) : run;
}

/** For a run that starts from it, and drops its guards. */
export async function inheritedFrom(run: string | Learned, options: RecallOptions): Promise<Learned> {
  return typeof run === 'string' ? opened(run, options) : run;
}

/** Runs work on what was recalled. Some damage shows only when the part that has it is used. */
export async function drawingOn<T>(run: string | Learned, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const isExplained = error instanceof InputError || error instanceof WorldError;
    throw isExplained || typeof run !== 'string' ? error : new RunFolder(run).damage('knowledge.json', error);
  }
}

/** Brings a folder's results into line with its names.json. */
export async function rewriteResults(folder: RunFolder): Promise<void> {
  const { knowledge, findings, theory } = await recall(folder.path);
  const summary = { ...folder.readSummary(), insights: findings.counts.insights };
  saveResults(folder, { knowledge, theory, statements: findings.statements, summary });
}

/** The discovery that the folder's plan begins, ready to be told its record. */
export function restart(folder: RunFolder, ...start: Parameters<typeof Discovery.start>): Promise<Discovery> {
  return folder.trying('run.json', () => Discovery.start(...start));
}

async function withFindings({ plan, knowledge }: Learned, perception: Perception, names = {}): Promise<Recalled> {
  const findings = await methodNamed(plan.method).recall({ plan, knowledge }, perception, names);
  return { plan, knowledge, perception, names, findings, theory: findings.theory() };
}

/** For a run that was saved with no audit. Its theory is of use even if its record is damaged. */
function sampleIn(folder: RunFolder, description: Description, { onWarning }: RecallOptions): RecordSample {
  const record = new RecordSample();
  try {
    for (const { request, observation, place } of recordedExchanges(folder.experienceFile, description)) {
      if (request.op === 'step' && record.isEmpty) throw new InputError(OUTSIDE_EPISODE, place);
      record.add(observation, request.op === 'step' ? request.action : undefined);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onWarning?.(`${error.message}. The theory's counts come from the ${counted(record.steps, 'step')} before that`);
  }
  return record;
}

/** For a run that was killed, ran out of room, or still goes on. */
async function relearned(folder: RunFolder, { signal, onWarning }: RecallOptions): Promise<object> {
  const { plan, life, learner } = await restart(folder, folder.readPlan());
  await replay(folder.experienceFile, plan.description, life, untilAborted(signal));
  const source = `what it learned comes from the ${counted(life.steps, 'step')} on record`;
  onWarning?.(`${folder.path} has saved no results, so ${source}. Finish it with discover --resume`);
  return learner.knowledge();
}
