// The command, as a user runs it on PDDL files.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readPddl } from '../../src/runs/pddl-files.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { folderOf } from '../learn/process.js';

const START = fileURLToPath(new URL('../../dist/cli/start.cjs', import.meta.url));

export interface Summary {
  readonly stopped: string;
  readonly steps: number;
  readonly open: readonly { readonly kind: string }[];
}

/** Goes on with the run in `out`, if there is one. */
export function learn(
  files: readonly string[],
  out: string,
  { steps, seconds }: { steps: number; seconds: number },
): void {
  const options = { steps, timeout: seconds, seed: 1, out };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  spawnSync(process.execPath, [START, 'discover', '--pddl', ...files, ...flags, '--resume']);
}

export function summaryOf(out: string): Summary {
  return JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as Summary;
}

/** An original problem under an exported domain. */
export function readBack(exported: string, problem: string): Task {
  const { domain, problems } = readPddl([folderOf({ 'domain.pddl': exported }), problem]);
  return new Task(domain, problems[0]);
}
