import { closeSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError, type Place } from '../logic/input-error.js';

const CHUNK_BYTES = 2 ** 20;
/** V8 has no longer string. */
const MOST_TEXT_MEGABYTES = 500;
/** Room for the longest reply that a world may give, in any script. */
const MOST_LINE_BYTES = 200_000_000;
const NEWLINE = 10;

/** A write that failed. What the file held before is still there. */
export class WriteError extends InputError {}

/** Runs a file operation, and turns the system's refusal into an error that names the file. */
export function withFile<T>(file: string, operation: () => T, Refusal = InputError): T {
  try {
    return operation();
  } catch (error) {
    const { code, errno, syscall, message } = error as NodeJS.ErrnoException;
    if (code === 'EISDIR') throw new Refusal('is a folder, not a file', { file });
    // Node has no words for some of them, such as a quota that is used up.
    throw syscall ? new Refusal(getSystemErrorMap().get(errno!)?.[1] ?? message, { file }) : error;
  }
}

/** The text of a UTF-8 file or pipe, without a byte-order mark. */
export function readText(file: string): string {
  return textIn(chunksOf(file), file, MOST_TEXT_MEGABYTES);
}

export function textIn(chunks: Iterable<Buffer>, file: string, mostMegabytes: number): string {
  const kept: Buffer[] = [];
  let size = 0;
  for (const chunk of chunks) {
    if ((size += chunk.length) > mostMegabytes * 1e6)
      throw new InputError(`it is larger than the limit of ${mostMegabytes} MB`, { file });
    kept.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(kept));
}

export function* chunksOf(file: string): Generator<Buffer, void> {
  const descriptor = withFile(file, () => openSync(file, 'r'));
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let size; (size = withFile(file, () => readSync(descriptor, buffer))) > 0;)
      yield Buffer.from(buffer.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
}

/** Each line with its end. Only the last can lack one. */
export function* linesIn(chunks: Iterable<Buffer>, file: string): Generator<Buffer, void> {
  let [parts, size, line]: [Buffer[], number, number] = [[], 0, 1];
  for (const chunk of chunks) {
    for (let start = 0, end; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      parts.push(chunk.subarray(start, end));
      refuseLongLine((size += end - start), { file, line });
      if (chunk[end - 1] !== NEWLINE) continue;
      yield parts.length === 1 ? parts[0] : Buffer.concat(parts);
      [parts, size, line] = [[], 0, line + 1];
    }
  }
  if (size > 0) yield Buffer.concat(parts);
}

export function refuseLongLine(bytes: number, place: Place): void {
  if (bytes > MOST_LINE_BYTES)
    throw new InputError(`the line is longer than the limit of ${MOST_LINE_BYTES / 1e6} MB`, place);
}

/** Where a file is written before it takes its own name. Whatever stood there is gone, since it could be a link. */
export function freshDraftOf(file: string, draft = `${file}.part`): string {
  withFile(file, () => rmSync(draft, { force: true }), WriteError);
  return draft;
}

/** Replaces a file in one step, so that a reader finds the old text or the new, never a part. */
export function replaceText(file: string, text: string, draft?: string): void {
  replaceTexts([{ file, text, draft }]);
}

/** Replaces the files in this order, and none unless there is room for all. */
export function replaceTexts(changes: readonly { file: string; text: string; draft?: string }[]): void {
  const drafts = changes.map(({ file, draft }) => freshDraftOf(file, draft));
  try {
    changes.forEach(({ file, text }, i) => withFile(file, () => writeFileSync(drafts[i], text), WriteError));
    changes.forEach(({ file }, i) => withFile(file, () => renameSync(drafts[i], file), WriteError));
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}
