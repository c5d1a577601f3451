// A shell as a user has it, for the examples of the help and the docs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { COMMAND, scratch } from './command.js';

export const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));

/** An empty project that has the package installed. */
export function project() {
  const folder = scratch({ 'package.json': '{ "type": "module" }' });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CHECKOUT, join(folder, 'node_modules/wundt'));
  symlinkSync(COMMAND, join(folder, 'node_modules/.bin/wundt'));
  return folder;
}

/** Runs a line in a `project`. A studio is ended with Ctrl-C once it has given its address. */
export async function type(line: string, cwd: string) {
  const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
  const command = line.replaceAll('npx wundt', 'wundt');
  const isStudio = command.startsWith('wundt studio') && !command.includes('--help');
  const child = spawn('bash', ['-o', 'pipefail', '-c', isStudio ? `exec ${command}` : command], { cwd, env });
  if (isStudio) child.stdout.once('readable', () => child.kill('SIGINT'));
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}
