// A run claims its folder with an empty file whose name no other run has, and then looks for other claims. Of two runs
// at least one sees the other, and a dead run's claim can be removed with no risk of removing a newer one.
import { randomInt, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { withFile, WriteError } from './files.js';

/** The process, when it started, and what tells its runs apart. */
const CLAIM = /^lock-(\d+)-(\d+)-\w+$/;
/** Two runs that start at once may both step back, so each tries again after a pause of its own. */
const ATTEMPTS = 5;
const LONGEST_PAUSE_MILLISECONDS = 50;

export class Lock {
  private readonly file: string;

  /** Takes over from a run that was killed, and from one on another machine, which cannot be told from that. */
  constructor(private readonly folder: string) {
    const name = `lock-${process.pid}-${startOf(process.pid) ?? 0}-${randomUUID().slice(0, 8)}`;
    this.file = join(folder, name);
    for (let attempt = 1; ; attempt++) {
      withFile(folder, () => writeFileSync(this.file, '', { flag: 'wx' }), WriteError);
      const others = readdirSync(folder).filter((each) => each !== name && CLAIM.test(each));
      const rival = others.find(isAlive);
      if (rival === undefined) {
        for (const other of others) rmSync(join(folder, other), { force: true, recursive: true });
        return;
      }
      this.release();
      if (attempt === ATTEMPTS) {
        const reason = `process ${CLAIM.exec(rival)![1]} is running here. If it is not, delete ${rival}`;
        throw new InputError(reason, { file: folder });
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, randomInt(LONGEST_PAUSE_MILLISECONDS));
    }
  }

  get isHeld(): boolean {
    return existsSync(this.file);
  }

  /** Comes before each write, so that a run which has lost its folder leaves it alone. */
  confirm(): void {
    if (!this.isHeld) throw new InputError('was removed, or taken over by another run', { file: this.folder });
  }

  release(): void {
    rmSync(this.file, { force: true });
  }
}

function isAlive(claim: string): boolean {
  const [, pid, start] = CLAIM.exec(claim)!;
  return startOf(Number(pid)) === start;
}

/** Nothing, unless the process is running. Its start tells it from an earlier one of its number, but only on Linux. */
function startOf(pid: number): string | undefined {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) && '0';
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // Fields 3 and 22 of proc(5). A killed process stays listed until its parent collects it, which may be never.
    const { 0: state, 19: start } = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return 'ZX'.includes(state) ? undefined : start;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? '0' : undefined;
  }
}
