// Runs `learn`, `mine` or `fit` on files that were dropped on the page, in a thread and a folder of their own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import { withFile } from '../../runs/files.js';
import { runJob } from '../../tools/job.js';
import { TOOLS, type ToolJob, type ToolResult } from '../api.js';

/** A search hands in its best by then. One that does not is ended after twice as long. */
const SEARCH_SECONDS = 30;
const PLAIN_NAME = /^(?!\.\.?$)[^/\\:\p{Cc}]{1,200}$/u;

export interface ToolInput extends Omit<ToolJob, 'tool' | 'files'> {
  readonly tool: ToolJob['tool'] | 'columns';
  readonly paths: readonly string[];
  readonly seconds: number;
}

export function checkedJob(job: ToolJob): ToolJob {
  if (!TOOLS.includes(job.tool)) throw new InputError(`the tools are ${TOOLS.join(', ')}`);
  const isFile = (file?: ToolJob['files'][number]): boolean =>
    typeof file?.name === 'string' && PLAIN_NAME.test(file.name) && typeof file.base64 === 'string';
  if (!Array.isArray(job.files) || !job.files.every(isFile)) throw new InputError('give each file a plain name');
  return job;
}

export function runTool(job: ToolJob, signal: AbortSignal): Promise<ToolResult> {
  return inThread(job, job.tool, signal);
}

/** Of a table, without waiting for a model. */
export function columnsOf(job: ToolJob, signal: AbortSignal): Promise<string[]> {
  return inThread(job, 'columns', signal);
}

async function inThread<T>({ files, ...job }: ToolJob, tool: ToolInput['tool'], signal: AbortSignal): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-'));
  // Messages name the files as the user knows them.
  const plain = (text: string): string => text.replaceAll(folder + sep, '').replaceAll(`${folder}: `, '');
  try {
    for (const { name, base64 } of files) withFile(name, () => writeFileSync(join(folder, name), base64, 'base64'));
    const input: ToolInput = {
      ...job,
      tool,
      paths: files.map(({ name }) => join(folder, name)),
      seconds: SEARCH_SECONDS,
    };
    const limits = { signal, timeoutMilliseconds: 2000 * SEARCH_SECONDS };
    const { result } = await runJob<T>(new URL('worker.js', import.meta.url), input, limits);
    if (!result) throw new InputError(`it takes too long for the studio. Run wundt ${job.tool} in a terminal`);
    return JSON.parse(JSON.stringify(result), (_, value: unknown) =>
      typeof value === 'string' ? plain(value) : value,
    ) as T;
  } catch (error) {
    throw error instanceof InputError ? new InputError(plain(error.message)) : error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
