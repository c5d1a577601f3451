import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, scratch, WAITING } from '../command.js';

const within = (megabytes, command, cwd) =>
  spawnSync('bash', ['-c', `ulimit -c 0 -v ${megabytes * 1024}; "$0" "$1" ${command}`, process.execPath, COMMAND], {
    ...WAITING,
    cwd,
  });
const onLinux = test.skipIf(process.platform !== 'linux');

onLinux('under ulimit -v, WebAssembly runs, and so does a pipe that the shell opened', () => {
  const folder = scratch({ 'g.csv': 'source,target,label\na,b,x\nc,d,x\n' });
  expect(within(2000, 'mine <(cat g.csv) --svg pictures', folder).status).toBe(0);
  expect(readdirSync(join(folder, 'pictures'))).not.toEqual([]);
});

// Other releases of Node reserve other amounts.
test.skipIf(process.platform !== 'linux' || !process.version.startsWith('v20.'))(
  'a limit that leaves no room for a thread is named as the cause',
  () => {
    const { status, stderr } = within(900, 'fit t.csv', scratch({ 't.csv': 'x,y\n1,2\n2,4\n3,6\n' }));
    expect([status, stderr]).toEqual([2, expect.stringContaining('ulimit -v allows 900 MB')]);
  },
);
