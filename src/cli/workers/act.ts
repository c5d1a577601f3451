// The thread in which `wundt act` runs.
import { WorldError, type World } from '../../agent/world.js';
import { act, type ActOptions, type Performance } from '../../runs/act.js';
import type { WorldSource } from '../../runs/connection.js';
import { StoppedEarly } from '../../runs/stopper.js';
import { serveJob } from '../../tools/job.js';
import { stepLines } from '../../views/played-step.js';

export interface ActJob {
  readonly folder: string;
  readonly source: Exclude<WorldSource, World>;
  readonly options: ActOptions;
  readonly show?: boolean;
  readonly json?: boolean;
}

/** Nothing, if it was stopped before it could play. */
export type ActOutcome = Performance | { failure: string } | undefined;

await serveJob<ActJob, ActOutcome>(async (job, { shouldStop, showProgress, print, warn }) => {
  let shown = 0;
  try {
    return await act(job.folder, job.source, {
      ...job.options,
      shouldStop,
      onWarning: warn,
      onProgress(episodes) {
        if (episodes > shown) showProgress(`playing  episode ${(shown = episodes)}`);
      },
      ...(job.show && { onStep: (step) => print(job.json ? JSON.stringify(step) : stepLines(step).join('\n')) }),
    });
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    return error instanceof StoppedEarly ? undefined : { failure: error.message };
  }
});
