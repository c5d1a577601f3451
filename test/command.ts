import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../dist/cli/start.cjs', import.meta.url));

/** A test cannot time out while it waits for a command, so one that hangs is ended. */
export const WAITING = { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 120_000, killSignal: 'SIGKILL' } as const;

/** Runs the built command. */
export function wundt(args: string[], cwd?: string) {
  return spawnSync(process.execPath, [COMMAND, ...args], { ...WAITING, cwd });
}

/** A folder with these files, removed after the test. */
export function scratch(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
