import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lock } from '../../src/runs/lock.js';
import { scratch } from '../command.js';

test('a lock is refused while it is held, and taken over from an earlier process with our number', () => {
  const file = join(scratch({ lock: String(process.pid) }), 'lock');
  const unlock = lock(file);
  expect(() => lock(file)).toThrow('is running here');
  unlock();
  lock(file)();
});

test.runIf(process.platform === 'linux')(
  'a lock is taken over from a dead process that nobody has collected',
  async () => {
    const parent = spawn('sh', ['-c', 'sleep 0.2 & echo $!; exec sleep 30']);
    onTestFinished(() => void parent.kill());
    const file = join(scratch(), 'lock');
    writeFileSync(file, String((await once(parent.stdout, 'data'))[0]));
    await vi.waitFor(() => lock(file), 10_000);
    expect(readFileSync(file, 'utf8')).toBe(String(process.pid));
  },
);
