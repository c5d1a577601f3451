import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { COMMAND } from '../command.js';

test.skipIf(process.platform === 'win32')('the built command starts by itself', () => {
  expect(spawnSync(COMMAND, ['--help'], { encoding: 'utf8' }).stdout).toContain('Usage: wundt');
});
