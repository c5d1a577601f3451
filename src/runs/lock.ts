import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { readText, withFile } from './files.js';

/** A restarted container often gives a process the number of the one that was killed, so our own number proves nothing. */
const heldHere = new Set<string>();

/** Keeps other runs out until the returned function is called. The lock of a run that was killed is taken over. */
export function lock(file: string): () => void {
  const path = resolve(file);
  if (existsSync(path)) {
    const holder = Number(readText(file));
    if (holder === process.pid ? heldHere.has(path) : isRunning(holder)) {
      throw new InputError(`process ${holder} is running here. If it is not, delete this file`, { file });
    }
    rmSync(path, { force: true });
  }
  withFile(file, () => writeFileSync(path, String(process.pid), { flag: 'wx' }));
  heldHere.add(path);
  return () => {
    heldHere.delete(path);
    rmSync(path, { force: true });
  };
}

function isRunning(pid: number): boolean {
  try {
    // A killed process takes signals until its parent collects it, which in a container may be never.
    if (process.platform === 'linux') return !/^State:\s+[ZX]/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
