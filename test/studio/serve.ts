import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { COMMAND } from '../command.js';

const commandOf = (file: URL) => `"${process.execPath}" "${fileURLToPath(file)}"`;
/** The command of an outside world. With a number after it, the world exits at that step. */
export const LAMPS = commandOf(new URL('lamps.mjs', import.meta.url));
export const CORRIDOR = commandOf(new URL('corridor.mjs', import.meta.url));

/** Starts the built studio on a free port, until the test ends. */
export async function serve(args: string[], cwd: string) {
  const server = spawn(process.execPath, [COMMAND, 'studio', '--port', '0', ...args], { cwd });
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGINT');
    return (await exited)[0];
  };
  onTestFinished(stop);
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const api = async (path: string, body?: unknown): Promise<any> => {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await fetch(`${url}api/${path}`, body === undefined ? {} : post)).json();
  };
  return { url, api, stop };
}
