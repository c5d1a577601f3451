// Which of the runs on record still count.
import { grouped } from '../../logic/collections.js';
import { quote } from '../../logic/text.js';
import type { Failed, Outcome } from '../../views/experiment/results.js';
import { counted } from '../../views/words.js';
import type { Task } from './design.js';
import type { ExperimentFolder } from './folder.js';
import type { Pool } from './runner.js';
import { isProgram } from './worlds.js';

export interface Recalled {
  /** By id. A run that an interruption left unchecked is not among them. */
  readonly outcomes: Map<string, Outcome>;
  /** Their world now answers otherwise. */
  readonly stale: readonly Task[];
  /** By id, those whose world failed when it was asked again. */
  readonly unanswered: ReadonlyMap<string, Failed>;
}

export async function recalled(
  tasks: readonly Task[],
  folder: ExperimentFolder | undefined,
  pool: Pool,
  { recheck = true, onWarning }: { readonly recheck?: boolean; readonly onWarning?: (warning: string) => void },
): Promise<Recalled> {
  const [outcomes, unanswered] = [new Map<string, Outcome>(), new Map<string, Failed>()];
  const [doubtful, stale]: Task[][] = [[], []];
  for (const task of tasks) {
    const outcome = folder?.read(task.id)?.outcome;
    const isDoubtful = outcome && outcome.stopped !== 'failed' && isProgram(task.source);
    if (isDoubtful) doubtful.push(task);
    if (outcome && !(isDoubtful && recheck)) outcomes.set(task.id, outcome);
  }
  await pool(recheck ? doubtful : [], async (runner, task) => {
    // Read again, since the dialogues of all runs may not fit in memory.
    const record = folder!.read(task.id);
    const reply = record?.dialogues ? await runner.replay(task, record.dialogues) : { repeats: false };
    return () => {
      if ('outcome' in reply) unanswered.set(task.id, reply.outcome);
      else if (reply.repeats) outcomes.set(task.id, record!.outcome);
      else stale.push(task);
    };
  });
  for (const [world, { length }] of grouped(recheck ? stale : doubtful, (task) => quote(task.world))) {
    const runs = `${counted(length, 'run')} on record`;
    onWarning?.(
      recheck
        ? `${world} no longer answers as in ${runs}, which must be done again. It has changed, or it does not repeat itself: then --no-recheck keeps finished runs`
        : `${world} was not asked again, so ${runs} may be of an earlier version of it`,
    );
  }
  return { outcomes, stale, unanswered };
}
