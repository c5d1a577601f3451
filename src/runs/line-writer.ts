import { appendFileSync, closeSync, fsyncSync, openSync, truncateSync } from 'node:fs';
import { withFile, WriteError } from './files.js';

/** Appends JSON lines to a file. Nothing is buffered, so a run that is killed loses none. */
export class LineWriter {
  private readonly descriptor: number;

  /** Keeps the first `length` bytes, which drops a line that was torn. */
  constructor(
    /** For messages. It may be renamed while it is open. */
    public file: string,
    length = 0,
  ) {
    this.descriptor = withFile(file, () => openSync(file, 'a'), WriteError);
    withFile(file, () => truncateSync(file, length), WriteError);
  }

  append(entry: unknown): void {
    withFile(this.file, () => appendFileSync(this.descriptor, `${JSON.stringify(entry)}\n`), WriteError);
  }

  flush(): void {
    withFile(this.file, () => fsyncSync(this.descriptor), WriteError);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
