import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Lock } from '../../src/runs/lock.js';
import { scratch } from '../command.js';

const onLinux = test.runIf(process.platform === 'linux');
const claimOf = (pid) => `lock-${pid}-${readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[21]}-a`;

test('a folder is refused while it is held, and left clean', () => {
  const folder = scratch();
  const lock = new Lock(folder);
  expect(() => new Lock(folder)).toThrow(`process ${process.pid} is running here`);
  lock.confirm();
  lock.release();
  new Lock(folder).release();
  expect(readdirSync(folder)).toEqual([]);
});

onLinux('a claim is taken over if its number now belongs to another process, even this one', () => {
  const folder = scratch({ [`lock-${process.pid}-1-a`]: '', [`lock-${process.ppid}-1-a`]: '' });
  new Lock(folder).release();
  expect(readdirSync(folder)).toEqual([]);
});

onLinux(
  'a claim holds while its process lives, and not once that is dead, though nobody has collected it',
  async () => {
    const parent = spawn('sh', ['-c', 'sleep 100 & echo $!; exec sleep 100']);
    onTestFinished(() => void parent.kill());
    const pid = Number(String((await once(parent.stdout, 'data'))[0]));
    const folder = scratch({ [claimOf(pid)]: '' });
    expect(() => new Lock(folder)).toThrow(`process ${pid} is running here`);
    process.kill(pid, 'SIGKILL');
    await vi.waitFor(() => new Lock(folder), 30_000);
  },
);
