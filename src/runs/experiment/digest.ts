import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { InputError } from '../../logic/input-error.js';
import { withFile } from '../files.js';

/** A file, and a digest of what it held. */
export interface Stamp {
  readonly file: string;
  readonly content: string;
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

export function stampOf(file: string): Stamp {
  return { file, content: digest(withFile(file, () => readFileSync(file, 'utf8'))) };
}

/** Each run reads its world's files anew, so after an edit its outcome would go on record under the wrong digest. */
export function refuseChanged(stamps: readonly Stamp[]): void {
  const changed = stamps.find(({ file, content }) => stampOf(file).content !== content);
  if (changed)
    throw new InputError('it changed while the experiment ran. Start the experiment again', { file: changed.file });
}
