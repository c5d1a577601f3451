import { renameSync, rmSync } from 'node:fs';
import type { Note } from '../../views/trace.js';
import { ExperienceLog } from '../experience.js';
import { withFile } from '../files.js';
import type { RunFolder } from '../run-folder.js';

/** Writes trace.jsonl. A resumed run writes all of it anew, and the old one stays until the replay is over. */
export class TraceLog {
  private readonly file: string;
  private readonly draft: string;
  private readonly log: ExperienceLog;

  constructor(folder: RunFolder) {
    this.file = folder.traceFile;
    this.draft = `${this.file}.part`;
    this.log = new ExperienceLog(this.draft, 0);
  }

  append(note: Note): void {
    this.log.append(note);
  }

  /** Puts it in the old one's place. Notes may still be appended. */
  publish(): void {
    withFile(this.file, () => renameSync(this.draft, this.file));
  }

  close(): void {
    this.log.close();
    rmSync(this.draft, { force: true });
  }
}
