// The thread in which `wundt discover` runs.
import { WorldError, type World } from '../../agent/world.js';
import type { WorldSource } from '../../runs/connection.js';
import type { DiscoverOptions } from '../../runs/discover.js';
import type { Progress, Run } from '../../runs/discovery.js';
import type { ReadOptions } from '../../runs/logs/open-log.js';
import { StoppedEarly } from '../../runs/stopper.js';
import { serveJob } from '../../tools/job.js';

const PROGRESS_MILLISECONDS = 50;

export type DiscoverJob = ({ source: Exclude<WorldSource, World> } | { log: string; reading: ReadOptions }) & {
  options: DiscoverOptions;
  /** As `Date.now` counts. */
  deadline?: number;
};

export type DiscoverOutcome = Pick<Run, 'account' | 'summary' | 'folder'> | { failure: string } | { early: string };

await serveJob<DiscoverJob, DiscoverOutcome>(async (job, { shouldStop, showProgress, warn }) => {
  const { deadline } = job;
  let shownAt = -Infinity;
  const options: DiscoverOptions = {
    ...job.options,
    timeoutSeconds: deadline && Math.max(1, deadline - Date.now()) / 1000,
    // The main thread also raises the flag at the timeout, which is no interruption.
    shouldStop: () => shouldStop() && !(deadline && Date.now() >= deadline - PROGRESS_MILLISECONDS),
    onWarning: warn,
    onProgress(progress) {
      if (performance.now() - shownAt < PROGRESS_MILLISECONDS) return;
      shownAt = performance.now();
      showProgress(progressText(progress));
    },
  };
  try {
    const { account, summary, folder } = await ('log' in job
      ? (await import('../../runs/logs/discover-from-log.js')).discoverFromLog(job.log, {
          ...options,
          ...job.reading,
        })
      : (await import('../../runs/discover.js')).discover(job.source, options));
    return { account, summary, folder };
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    return error instanceof StoppedEarly ? { early: error.message } : { failure: error.message };
  }
});

function progressText({ episodes, steps, onTrial, ...found }: Progress): string {
  const counts = Object.entries(found).flatMap(([name, count]) => (count ? [`  ${name} ${count}`] : []));
  return `${onTrial ? 'testing ' : 'learning'}  episode ${episodes}  step ${steps}${counts.join('')}`;
}
