import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { replaceText, withFile } from '../../runs/files.js';
import { EXIT } from '../exit-status.js';
import { runJob } from '../job.js';
import { ProgressLine } from '../progress.js';
import type { FitFlags, FitOutput } from './flags.js';

/** Runs `wundt fit`, and returns its exit status. */
export async function runFit(file: string, flags: FitFlags): Promise<number> {
  const progress = new ProgressLine();
  const options = { graceMilliseconds: 0, onUpdate: (text: string) => progress.show(text) };
  const job = runJob<string, FitOutput>(new URL('worker.js', import.meta.url), { file, flags }, options);
  const { result } = await job.finally(() => progress.clear());
  if (!result) {
    console.error('Interrupted.');
    return EXIT.interrupted;
  }
  for (const note of result.notes) console.error(note);
  process.stdout.write(result.text);
  const { svg } = flags;
  if (svg !== undefined) {
    withFile(svg, () => mkdirSync(svg, { recursive: true }));
    for (const { name, text } of result.pictures) replaceText(join(svg, name), text);
  }
  return EXIT.done;
}
