import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap, TextDecoder } from 'node:util';
import { InputError, type Place } from '../logic/input-error.js';
import { lineAt, quote } from '../logic/text.js';

/** Node would decode a longer chunk to two bytes for each character, also of plain text. */
const CHUNK_BYTES = 2 ** 19;
/** V8 has no longer string. */
const MOST_TEXT_MEGABYTES = 500;
/** Room for the longest reply that a world may give, in any script. */
const MOST_LINE_BYTES = 200_000_000;
const NEWLINE = 10;
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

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

/** The text of a file or pipe. A byte-order mark decides its encoding, which is otherwise the one named, or UTF-8. */
export function readText(file: string, encoding?: string): string {
  return textIn(chunksOf(file), file, MOST_TEXT_MEGABYTES, encoding);
}

export function textIn(chunks: Iterable<Buffer>, file: string, mostMegabytes: number, encoding?: string): string {
  return joined(decoded(chunks, file, encoding), file, mostMegabytes);
}

export function joined(pieces: Iterable<string>, file: string, mostMegabytes: number): string {
  let text = '';
  for (const piece of pieces) {
    if (text.length + piece.length > mostMegabytes * 1e6)
      throw new InputError(`it is larger than the limit of ${mostMegabytes} MB`, { file });
    if (piece.includes('\0')) {
      const cause = 'it holds a zero byte, so it is no text, or it is UTF-16: then give --encoding utf-16le';
      throw new InputError(cause, { file, line: lineAt(text + piece, text.length + piece.indexOf('\0')) });
    }
    text += piece;
  }
  return text;
}

/** All bytes become text here. Where a writer may have been cut off, a last character that is incomplete is left out. */
export function* decoded(
  chunks: Iterable<Buffer>,
  file: string,
  encoding = 'utf-8',
  mayBeTorn = (): boolean => false,
): Generator<string, void> {
  let decoder: TextDecoder | undefined;
  let line = 1;
  const decode = (chunk?: Buffer): string => {
    decoder ??= decoderOf(chunk, encoding);
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      const lenient = new TextDecoder(decoder.encoding).decode(chunk);
      const cause = `these bytes are not ${decoder.encoding.toUpperCase()} text. Save the file as UTF-8, or name its encoding, as in --encoding windows-1252`;
      throw new InputError(cause, { file, line: line - 1 + lineAt(lenient, lenient.indexOf('\uFFFD')) });
    }
  };
  for (const chunk of chunks) {
    const piece = decode(chunk);
    for (let at = -1; (at = piece.indexOf('\n', at + 1)) >= 0;) line++;
    yield piece;
  }
  if (!mayBeTorn()) yield decode();
}

function decoderOf(start: Buffer | undefined, encoding: string): TextDecoder {
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start?.toString('hex', 0, 3).startsWith(mark));
  try {
    return new TextDecoder(marked?.[1] ?? encoding, { fatal: true });
  } catch {
    throw new InputError(
      `there is no encoding ${quote(encoding)}. Some are utf-8, utf-16le, windows-1252 and shift_jis`,
    );
  }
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

/** Replaces the files in this order, and none until all are on the disk, so that a power cut leaves no empty one. */
export function replaceTexts(changes: readonly { file: string; text: string; draft?: string }[]): void {
  const drafts = changes.map(({ file, draft }) => freshDraftOf(file, draft));
  try {
    changes.forEach(({ file, text }, i) => withFile(file, () => flush(drafts[i], 'w', text), WriteError));
    changes.forEach(({ file }, i) => withFile(file, () => renameSync(drafts[i], file), WriteError));
    for (const folder of new Set(changes.map(({ file }) => dirname(file)))) flushFolder(folder);
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}

function flush(path: string, flags: 'r' | 'w', text?: string): void {
  const descriptor = openSync(path, flags);
  try {
    if (text !== undefined) writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes the new names last. */
function flushFolder(folder: string): void {
  try {
    flush(folder, 'r');
  } catch {
    // Windows and some network file systems cannot. The files are whole under either name.
  }
}
