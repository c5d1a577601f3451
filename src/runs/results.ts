import type { Run } from './discovery.js';
import type { RunFolder } from './run-folder.js';
import { reportOn } from './trace/report.js';

/** All four files, or none. summary.json comes last, so a folder that has one has the others. */
export function saveResults(
  folder: RunFolder,
  run: Pick<Run, 'knowledge' | 'theory' | 'statements' | 'summary'>,
  onWarning?: (warning: string) => void,
): void {
  const copy = folder.keepEditedTheory(run.theory);
  if (copy) onWarning?.(`theory.pl may have been edited, so it is kept as ${copy}`);
  folder.writeResults({
    'knowledge.json': `${JSON.stringify(run.knowledge)}\n`,
    'theory.pl': run.theory,
    'report.html': reportOn(folder, run),
    'summary.json': `${JSON.stringify(run.summary, undefined, 2)}\n`,
  });
}
