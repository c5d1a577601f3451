import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../../logic/input-error.js';
import { parseJson } from '../../worlds/json.js';
import { refuseLongLine, withFile } from '../files.js';

const CHUNK_BYTES = 2 ** 22;
const NEWLINE = 10;
/** A line that holds a value is longer than `\r\n` and a stray space. */
const LONGEST_BLANK = 3;

/** A file of JSON lines that may still grow, with any line at hand by its index. A torn last line does not count. */
export class LineFile<T> {
  /** The byte after each line. A blank line counts as the start of the next. */
  private readonly ends: number[] = [];

  /** `checked` throws `SyntaxError` or `WorldError` at a value that is no `T`. */
  constructor(
    readonly file: string,
    private readonly checked: (value: unknown) => T,
  ) {}

  get length(): number {
    return this.ends.length;
  }

  /** Takes in the lines that were appended since the last call. */
  refresh(): void {
    const size = withFile(this.file, () => statSync(this.file, { throwIfNoEntry: false }))?.size ?? 0;
    let lineStart = this.startOf(this.length);
    for (let offset = lineStart; offset < size; offset += CHUNK_BYTES) {
      const chunk = this.bytes(offset, Math.min(size, offset + CHUNK_BYTES));
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
        if (offset + at + 1 - lineStart > LONGEST_BLANK) this.ends.push(offset + at + 1);
        lineStart = offset + at + 1;
      }
      refuseLongLine(offset + chunk.length - lineStart, { file: this.file, line: this.length + 1 });
    }
  }

  /** The size of the lines from `from` up to `to`, in bytes. */
  weight(from: number, to: number): number {
    return this.startOf(to) - this.startOf(from);
  }

  *values(from: number, to: number): Generator<T> {
    for (let first = from, last = from + 1; first < to; first = last++) {
      while (last < to && this.weight(first, last) < CHUNK_BYTES) last++;
      const chunk = this.bytes(this.startOf(first), this.startOf(last));
      for (let line = first; line < last; line++) {
        yield this.parsed(chunk.subarray(this.weight(first, line), this.weight(first, line + 1)), line);
      }
    }
  }

  at(line: number): T {
    return this.values(line, line + 1).next().value as T;
  }

  private parsed(bytes: Buffer, line: number): T {
    try {
      return this.checked(parseJson(bytes.toString()));
    } catch (error) {
      throw new InputError(`is damaged: ${(error as Error).message}`, { file: this.file, line: line + 1 });
    }
  }

  private startOf(line: number): number {
    return line === 0 ? 0 : this.ends[line - 1];
  }

  private bytes(start: number, end: number): Buffer {
    const descriptor = withFile(this.file, () => openSync(this.file, 'r'));
    try {
      const buffer = Buffer.allocUnsafe(end - start);
      return buffer.subarray(
        0,
        withFile(this.file, () => readSync(descriptor, buffer, 0, buffer.length, start)),
      );
    } finally {
      closeSync(descriptor);
    }
  }
}
