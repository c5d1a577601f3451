// What can befall a run. Each function lets it happen to the command once, and says what came of it.
import { match, ok } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SIGNALS } from '../../src/cli/interruption.js';
import type { Random } from '../../src/logic/random.js';
import { COMMAND } from '../measure.js';
import type { Scenario } from './scenarios.js';

/** Of the kills, these wait for a replay or for the results to be written, which a random moment seldom meets. */
const AIMED = { replay: 0.3, saving: 0.2 };
/** From nothing to more than a report, each about as likely as its double. */
const MOST_ROOM_BITS = 20;

export interface Trial {
  readonly scenario: Scenario;
  readonly folder: string;
  readonly random: Random;
}

/** Gives nothing if the run ended before anything had happened to it. */
export type Mishap = (trial: Trial) => Promise<string | undefined>;

interface Running {
  /** To its whole process group, as a terminal sends it. */
  signal(name: NodeJS.Signals): void;
  until(isDue: () => boolean): Promise<void>;
  readonly ended: Promise<{ status: number | null; stderr: string }>;
}

function start({ scenario, folder }: Trial, limit = 'unlimited'): Running {
  const command = [process.execPath, COMMAND, ...scenario.command(folder)];
  const child = spawn('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', ...command], {
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  return {
    signal: (name) => isRunning() && process.kill(-child.pid!, name),
    async until(isDue) {
      while (isRunning() && !isDue()) await sleep(1);
    },
    ended: Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[status], stderr]) => ({ status, stderr })),
  };
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
const claimIn = (folder: string): string | undefined => namesIn(folder).find((name) => name.startsWith('lock-'));
const recordIn = (folder: string): number =>
  statSync(join(folder, 'experience.jsonl'), { throwIfNoEntry: false })?.size ?? 0;
const isReplaying = (folder: string): boolean => namesIn(folder).includes('trace.jsonl.part') && recordIn(folder) > 0;
const isSaving = (folder: string): boolean => namesIn(folder).some((name) => /^(?!trace|run).*\.part$/.test(name));

export const kill: Mishap = async (trial) => {
  const { scenario, folder, random } = trial;
  const [earlierClaim, run] = [claimIn(folder), start(trial)];
  const hasBegun = (): boolean => ![earlierClaim, undefined].includes(claimIn(folder));
  const moment = performance.now() + random.int(scenario.milliseconds);
  if (recordIn(folder) > 0 && random.chance(AIMED.replay)) await run.until(() => hasBegun() && isReplaying(folder));
  else if (random.chance(AIMED.saving)) await run.until(() => hasBegun() && isSaving(folder));
  else await run.until(() => performance.now() > moment);
  run.signal('SIGKILL');
  if ((await run.ended).status !== null) return undefined;
  if (!hasBegun()) return 'while it started or exited';
  return isReplaying(folder) ? 'in a replay' : isSaving(folder) ? 'while it wrote its results' : 'while it learned';
};

export const interrupt: Mishap = async (trial) => {
  const { folder, random } = trial;
  const [run, name, times] = [start(trial), random.pick(SIGNALS), 1 + random.int(2)];
  await run.until(() => claimIn(folder) !== undefined);
  for (let sent = 0; sent < times; sent++) await sleep(random.int(100)).then(() => run.signal(name));
  const { status, stderr } = await run.ended;
  if (status === 0) return undefined;
  // One that comes after the folder is closed ends the process outright.
  ok(status === 130 || status === null, stderr);
  ok(namesIn(folder).includes('summary.json') && claimIn(folder) === undefined, 'it saved nothing');
  return `${name}${times > 1 ? ', twice' : ''}`;
};

/** On a small file system all but some room is filled. Elsewhere each file may have only that size. */
export function fullDisk(isSmall: boolean): Mishap {
  return async (trial) => {
    const { folder, random } = trial;
    const [room, filler] = [random.int(2 ** (9 + random.int(MOST_ROOM_BITS - 8))), join(dirname(folder), 'filler')];
    const { bavail, bsize } = statfsSync(dirname(folder));
    if (isSmall) writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - room)));
    const { status, stderr } = await start(trial, isSmall ? undefined : String(Math.floor(room / 512))).ended;
    rmSync(filler, { force: true });
    if (status === 0) return undefined;
    match(`${status} ${stderr}`, /^2 error: .*: (no space left on device|file too large).*\n$/);
    return `at ${/(\w+\.\w+)(\.part)?:/.exec(stderr)?.[1]}`;
  };
}

export const race: Mishap = async (trial) => {
  const ends = await Promise.all([start(trial).ended, start(trial).ended]);
  const refused = ends.filter(({ status }) => status !== 0);
  ok(refused.length < ends.length, 'no run got the folder');
  for (const { status, stderr } of refused) match(`${status} ${stderr}`, /^2 error: .*(is running here|holds a run)/);
  return refused.length > 0 ? 'one was refused' : undefined;
};
