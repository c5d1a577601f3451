// Shards on many hosts share one folder without a lock: a record is named by what decides it, and appears in one step.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import type { Outcome } from '../../views/experiment/results.js';
import { readText, replaceText, withFile } from '../files.js';
import type { Dialogue } from './dialogue.js';

const RESULT = /^(results\.md|runs\.csv|summary\.csv|curves\.svg|figure-[4-7]\.svg)$/;

/** What is kept of a run. */
export interface RunRecord {
  readonly outcome: Outcome;
  /** With a program: one for learning and one for play. */
  readonly dialogues?: readonly Dialogue[];
}

export class ExperimentFolder {
  private readonly records: string;

  constructor(private readonly path: string) {
    this.records = join(path, 'records');
    const [foreign] = existsSync(path) ? this.results() : [];
    if (foreign && !existsSync(this.records))
      throw new InputError(`holds a ${foreign}, which an experiment would overwrite. Choose another folder`, {
        file: path,
      });
    withFile(path, () => mkdirSync(this.records, { recursive: true }));
  }

  has(id: string): boolean {
    return existsSync(join(this.records, `${id}.json`));
  }

  /** Nothing, if the run has no record or a power cut left it unreadable. */
  read(id: string): RunRecord | undefined {
    if (!this.has(id)) return undefined;
    try {
      const file = join(this.records, `${id}.json`);
      const { dialogues, ...outcome } = JSON.parse(readText(file)) as Outcome & Pick<RunRecord, 'dialogues'>;
      return { outcome, dialogues };
    } catch (error) {
      if (error instanceof SyntaxError || (error instanceof InputError && error.place.line)) return undefined;
      throw error;
    }
  }

  write(id: string, { outcome, dialogues }: RunRecord): void {
    if (outcome.stopped !== 'failed') this.replace(join(this.records, `${id}.pl`), outcome.theory);
    this.replace(join(this.records, `${id}.json`), `${JSON.stringify({ ...outcome, dialogues })}\n`);
  }

  remove(id: string): void {
    for (const name of [`${id}.json`, `${id}.pl`])
      withFile(this.path, () => rmSync(join(this.records, name), { force: true }));
  }

  writeResults(files: Readonly<Record<string, string>>): void {
    for (const [name, text] of Object.entries(files)) this.replace(join(this.path, name), text);
    this.removeResults(Object.keys(files));
  }

  removeResults(kept: readonly string[] = []): void {
    for (const name of this.results().filter((each) => !kept.includes(each)))
      withFile(this.path, () => rmSync(join(this.path, name), { force: true }));
  }

  private results(): string[] {
    return withFile(this.path, () => readdirSync(this.path)).filter((name) => RESULT.test(name));
  }

  /** Two shards may write one file at once, so each has a draft of its own. */
  private replace(file: string, text: string): void {
    replaceText(file, text, join(this.records, `${randomUUID()}.part`));
  }
}
