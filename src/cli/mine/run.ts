import { accessSync, constants, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import { replaceText, withFile } from '../../runs/files.js';
import { EXIT } from '../exit-status.js';
import { runJob } from '../job.js';
import { ProgressLine } from '../progress.js';
import type { MineFlags, MineOutput } from './flags.js';

/** After a stop, listing and scoring the best pattern so far takes about a second for each million edges. */
const GRACE_MILLISECONDS = 4000;

/** Runs `wundt mine`, and returns its exit status. */
export async function runMine(file: string, flags: MineFlags): Promise<number> {
  checkFlags(file, flags);
  const progress = new ProgressLine();
  const options = {
    timeoutSeconds: flags.timeout,
    graceMilliseconds: GRACE_MILLISECONDS,
    onUpdate: (text: string) => progress.show(text),
  };
  const { ended, result } = await runJob<string, MineOutput>(
    new URL('worker.js', import.meta.url),
    { file, flags },
    options,
  ).finally(() => progress.clear());

  process.stdout.write(result?.text ?? '');
  const { svg } = flags;
  if (svg !== undefined && result?.found) withFile(svg, () => mkdirSync(svg, { recursive: true }));
  for (const { path, text } of result?.files ?? []) replaceText(path, text);

  if (result?.note) console.error(result.note);
  if (ended !== 'finished') {
    const outcome = result?.found ? 'These are the best patterns so far.' : 'No pattern had been found yet.';
    console.error(`${ended === 'timeout' ? 'Time is up' : 'Interrupted'}. ${outcome}`);
  } else if (!result?.found) console.error('No pattern found: none of the allowed size occurs often enough.');
  if (ended === 'interrupted') return EXIT.interrupted;
  return result?.found ? EXIT.done : EXIT.nothingFound;
}

/** Refuses before the search what would otherwise fail, or destroy an input, after it. */
function checkFlags(file: string, { out, ps, minsize = 1, maxsize = Infinity }: MineFlags): void {
  if (minsize > maxsize) throw new InputError('--minsize is above --maxsize');
  if (out === undefined) return;
  withFile(out, () => accessSync(dirname(out), constants.W_OK));
  const inputs = [file, ps ?? file].filter((input) => existsSync(input)).map((input) => realpathSync(input));
  if (existsSync(out) && inputs.includes(realpathSync(out)))
    throw new InputError('--out would overwrite this input', { file: out });
}
