import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Finished {
  readonly seconds: number;
  /** Null if it was killed at the cap. */
  readonly status: number | null;
  readonly stdout: Output;
  readonly stderr: Output;
}

export class Output {
  text = '';
  private readonly arrivals: { end: number; seconds: number }[] = [];

  add(chunk: string, seconds: number): void {
    this.text += chunk;
    this.arrivals.push({ end: this.text.length, seconds });
  }

  /** When the character at this index arrived, counted from the start of the process. */
  secondsAt(index: number): number {
    return this.arrivals.find(({ end }) => end > index)!.seconds;
  }
}

// Node parses any extra certificates before it runs a line of a program. That is a cost of the host, not of a learner.
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;

/** Runs a program with no shell, and times the whole process. */
export function run([command, ...args]: readonly string[], capSeconds: number): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const elapsed = (): number => (performance.now() - start) / 1000;
    const child = spawn(command, args, {
      env: { ...ENVIRONMENT, PYTHONUNBUFFERED: '1' },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: Math.ceil(capSeconds * 1000),
      killSignal: 'SIGKILL',
    });
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
      const output = new Output();
      stream.setEncoding('utf8').on('data', (chunk: string) => output.add(chunk, elapsed()));
      return output;
    });
    child.on('error', reject).on('close', (status) => resolve({ seconds: elapsed(), status, stdout, stderr }));
  });
}

const SCRATCH = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));
let folders = 0;

/** A new folder with these files, removed at exit. */
export function folderOf(files: Record<string, string>): string {
  const folder = join(SCRATCH, String(folders++));
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}
