import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, run } from './process.js';

/** The time that every learner gets for a task. */
export const CAP_SECONDS = 60;

export interface Setup {
  readonly data: string;
  readonly judge: string;
  readonly popper?: string;
  readonly aleph?: string;
  readonly tasks?: string;
  readonly peerCache?: string;
}

export interface Verdict {
  readonly tp: number;
  readonly fn: number;
  readonly tn: number;
  readonly fp: number;
  readonly size: number;
  readonly memorised: number;
  readonly accuracy: number;
}

/** Scores a program in plain SWI-Prolog, on a folder's `bk.pl` and `exs.pl`. */
export async function judge(setup: Setup, folder: string, program: string): Promise<Verdict> {
  const file = join(folderOf({ 'program.pl': program }), 'program.pl');
  const files = [join(folder, 'bk.pl'), file, join(folder, 'exs.pl')];
  const { stdout, stderr } = await run(['swipl', '-g', 'program:main', '-t', 'halt', setup.judge, '--', ...files], 600);
  if (!stdout.text.includes('{')) throw new Error(`The judge gave no score for ${folder}:\n${stderr.text}`);
  return JSON.parse(stdout.text.slice(stdout.text.lastIndexOf('{'))) as Verdict;
}

export function isCorrect({ fn, fp, memorised }: Verdict): boolean {
  return fn + fp + memorised === 0;
}

export function costOf({ fn, fp, size }: Verdict): number {
  return size + fn + fp;
}

export interface PopperTask {
  readonly name: string;
  readonly folder: string;
}

/** The noisy tasks, or the noise-free ones that have negatives. */
export function popperTasks(setup: Setup, kind: 'noisy' | 'noise-free'): PopperTask[] {
  const root = join(setup.data, 'popper');
  return readdirSync(root)
    .filter((name) => name.startsWith('noisy') === (kind === 'noisy') && new RegExp(setup.tasks ?? '').test(name))
    .map((name) => ({ name, folder: join(root, name) }))
    .filter(({ folder }) => existsSync(join(folder, 'exs.pl')) && /^neg\(/m.test(textOf(folder, 'exs.pl')));
}

export function textOf(folder: string, name: string): string {
  return readFileSync(join(folder, name), 'utf8');
}

/** The size of Popper's smallest correct program, by task. */
export function popperSizes(setup: Setup): Map<string, number> {
  const rows = textOf(setup.data, 'popper-sizes.tsv').trim().split('\n').slice(1);
  return new Map(rows.map((row) => row.split('\t')).map(([name, size]) => [name, Number(size)]));
}

/** A peer's score, which is kept in `--peer-cache` if that is given. Times that enter a ratio are never kept. */
export async function remembered<T>(setup: Setup, key: string, measure?: () => Promise<T>): Promise<T | undefined> {
  const file = setup.peerCache;
  const read = (): Record<string, T> => (file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
  const value = read()[key] ?? (await measure?.());
  if (file && value !== undefined) writeFileSync(file, JSON.stringify({ ...read(), [key]: value }, null, 1));
  return value;
}

export function report(target: string, figure: string, isMet: boolean): void {
  console.log(`${isMet ? 'met   ' : 'MISSED'}  ${target}: ${figure}`);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
