// Learns a little of each IPC domain, and gives the export and the original problems to Fast Downward's translator.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spread } from '../../src/logic/collections.js';
import { exportPddl } from '../../src/runs/export.js';
import { readPddl } from '../../src/runs/pddl-files.js';
import { folderOf } from '../learn/process.js';
import { filesIn } from './collection.js';
import { learn, readBack } from './learning.js';
import { applicable, changeTo } from './space.js';

const GROUND = fileURLToPath(new URL('ground.py', import.meta.url));
/** A run that has learned no action by the first goes on to the second. */
const STEPS = [120, 600];
/** Of processor time. */
const TRANSLATOR_SECONDS = 20;
/** Besides the one that is learned from. */
const OTHER_PROBLEMS = 3;
export const FITS = 'fits';

export interface Sweep {
  /** A checkout of Fast Downward. */
  readonly downward: string;
  /** Where the runs are kept. One that is there and has an action is used as it is. */
  readonly runs: string;
  /** The time limit of each stretch of learning. */
  readonly seconds: number;
  readonly unfold?: boolean;
}

export interface Fit {
  readonly domain: string;
  readonly 'actions learned': string;
  readonly verdict: string;
}

export async function fitOf(folder: string, { downward, runs, seconds, unfold }: Sweep): Promise<Fit> {
  const [{ domain, problems }] = filesIn(folder);
  const out = join(runs, basename(folder));
  for (const steps of STEPS) {
    if (existsSync(out) && (await exportPddl(out)).actions > 0) break;
    learn([domain, problems[0]], out, { steps, seconds });
  }
  if (!existsSync(out)) return { domain: basename(folder), 'actions learned': 'no run', verdict: '-' };
  const exported = await exportPddl(out, { unfold });
  const chosen = [problems[0], ...spread(problems.slice(1), OTHER_PROBLEMS)];
  return {
    domain: basename(folder),
    'actions learned': `${exported.actions}/${readPddl([domain, problems[0]]).domain.operators.length}`,
    verdict: exported.actions > 0 ? translated(exported.domain, chosen, downward) : '-',
  };
}

function translated(exported: string, problems: readonly string[], downward: string): string {
  const file = join(folderOf({ 'domain.pddl': exported }), 'domain.pddl');
  const { status, signal, stdout, stderr, error } = spawnSync(
    'python3',
    [GROUND, String(TRANSLATOR_SECONDS), file, ...problems],
    {
      env: { ...process.env, PYTHONPATH: resolve(downward, 'src') },
      encoding: 'utf8',
      maxBuffer: Infinity,
    },
  );
  const lastLine = (text: string): string => text.trim().split('\n').at(-1)!;
  if (signal) return `not done in ${TRANSLATOR_SECONDS} s`;
  if (status !== 0) return `refused: ${error?.message ?? lastLine(stderr)}`;
  const found = new Set(JSON.parse(lastLine(stdout)) as string[]);
  const names = new Set([...found].map((operator) => operator.split(' ')[0]));
  // The export is read back, and what it lets change the first state must be there with its arguments.
  const task = readBack(exported, problems[0]);
  const first = applicable(task, task.start).filter((action) =>
    changeTo(task.after(task.start, action) ?? task.start, task.start),
  );
  const missing = [
    ...task.domain.operators.map(({ name }) => name).filter((name) => !names.has(name)),
    ...first.map((action) => action.join(' ')).filter((operator) => !found.has(operator)),
  ];
  return missing.length === 0 ? FITS : `no operator of ${missing.slice(0, 3).join(', ')}`;
}
