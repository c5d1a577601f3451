// `mine` and `fit` do their work in a thread, which hands back what is to be printed and written.
import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { replaceText, withFile } from '../runs/files.js';
import { runJob } from '../tools/job.js';
import { EXIT } from './exit-status.js';
import { interruptibly } from './interruption.js';
import { clearProgress, say, showProgress } from './progress.js';

/** After a stop, `mine` lists and scores its best patterns, in about a second for each million edges. */
const GRACE_MILLISECONDS = { mine: 4000, fit: 0 };

export interface Output {
  readonly found: boolean;
  readonly text: string;
  /** For standard error. */
  readonly notes: readonly string[];
  readonly files: readonly { readonly path: string; readonly text: string }[];
}

export async function runWorker(
  name: 'mine' | 'fit',
  file: string,
  flags: { readonly timeout?: number; readonly svg?: string },
): Promise<void> {
  const { timeout, svg } = flags;
  if (svg !== undefined && withFile(svg, () => statSync(svg, { throwIfNoEntry: false }))?.isFile())
    throw new InputError('is a file, and --svg takes a folder', { file: svg });

  await interruptibly(async (signal) => {
    const { result, stopped } = await runJob<Output>(
      new URL(`workers/${name}.js`, import.meta.url),
      { file, flags },
      {
        signal,
        // It counts from the start of the process. `fit` minds its own, since that is time to use and no interruption.
        timeoutMilliseconds: name === 'mine' ? timeout && timeout * 1000 - performance.now() : undefined,
        graceMilliseconds: GRACE_MILLISECONDS[name],
        onProgress: showProgress,
      },
    );
    clearProgress();
    if (result) deliver(result);
    if (stopped) {
      const outcome = result?.found ? 'This is the best so far.' : 'Nothing had been found yet.';
      say(`${signal.aborted ? 'Interrupted.' : 'Stopped at the timeout.'} ${outcome}`);
    }
    if (!result?.found) process.exitCode = EXIT.nothingFound;
  });
}

function deliver({ text, notes, files }: Output): void {
  for (const note of notes) console.error(`note: ${note}`);
  process.stdout.write(text);
  for (const { path, text: content } of files) {
    withFile(path, () => mkdirSync(dirname(path), { recursive: true }));
    replaceText(path, content);
  }
}
