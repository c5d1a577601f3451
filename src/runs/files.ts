import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../logic/input-error.js';

/** Runs a file operation, and turns the system's refusal into an error that names the file. */
export function withFile<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw cause ? new InputError(cause[1], { file }) : error;
  }
}

/** The text of a UTF-8 file, without a byte-order mark. */
export function readText(file: string): string {
  return withFile(file, () => new TextDecoder().decode(readFileSync(file)));
}

/** Replaces a file in one step, so that a reader finds the old text or the new, never a part. */
export function replaceText(file: string, text: string, draft = `${file}.part`): void {
  withFile(file, () => {
    writeFileSync(draft, text);
    renameSync(draft, file);
  });
}
