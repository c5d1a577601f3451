// The command and the code that a run's figures are from.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ROOT } from '../../test/docs/pages.js';
import type { Origin } from './record.js';

/** The variable in which a suite gets its origin. It is settled at the start, since the checkout may move on. */
export const ORIGIN = 'WUNDT_BENCH_ORIGIN';
const PRODUCT = ['src', 'python', 'package-lock.json'];

/** None if no commit holds the code that is measured. */
export function originOf(words: readonly string[]): Origin | undefined {
  const git = (...args: string[]): string | undefined =>
    spawnSync('git', [...args, '--', ...PRODUCT], { cwd: ROOT, encoding: 'utf8' }).stdout?.trim();
  const commit = git('log', '-1', '--format=%h');
  return commit && !git('status', '--porcelain') ? { method: `\`${commandOf(words)}\``, commit } : undefined;
}

/** A path means nothing on another machine, so its option stands for it, as in `--data DATA`. */
export function commandOf(words: readonly string[]): string {
  let option = '';
  const parts = words.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word));
  return parts
    .map((word) => {
      if (word.startsWith('--')) option = word;
      else if (option && (/(^|[\s='"])[/~]/.test(word) || existsSync(word))) return option.slice(2).toUpperCase();
      return /\s/.test(word) ? `'${word}'` : word;
    })
    .join(' ');
}
