import type { WrittenTask } from '../../rules/formats/source.js';
import type { Data } from '../../tools/database/read.js';
import { readTask } from '../../tools/task-files.js';

export interface InputFlags {
  readonly target?: string;
  readonly sql?: boolean;
}

/** A task's files or tables, and how its answer is written. */
export interface Input {
  readonly read: () => WrittenTask;
  /** What reading has assumed. */
  readonly assumed: () => readonly string[];
  readonly output: Data['output'];
}

export async function inputOf(path: string, { target, sql }: InputFlags): Promise<Input> {
  if (target === undefined) return { read: () => readTask(path), assumed: () => [], output: (program) => program };
  const { openData } = await import('../../tools/database/read.js');
  const readData = await openData(path, target, sql === true);
  let data: Data;
  return {
    read() {
      const { task, ...rest } = readData();
      data = rest;
      return task;
    },
    assumed: () => data.assumed,
    output: (program, found) => data.output(program, found),
  };
}
