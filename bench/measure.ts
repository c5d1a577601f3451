import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { mean } from '../src/logic/sums.js';

export const COMMAND = fileURLToPath(new URL('../dist/cli/start.cjs', import.meta.url));
const REPORT_PEAK = `data:text/javascript,import{writeSync}from'node:fs';import{isMainThread}from'node:worker_threads';if(isMainThread)process.on('exit',()=>writeSync(3,JSON.stringify(process.resourceUsage())))`;

export interface Measurement {
  readonly seconds: number;
  readonly processorSeconds: number;
  readonly megabytes: number;
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the built command as a user does, and measures the whole process. */
export function measureWundt(args: readonly string[], cap?: { seconds: number; megabytes: number }): Measurement {
  const node = ['--import', REPORT_PEAK, ...(cap ? [`--max-old-space-size=${cap.megabytes}`] : [])];
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, [...node, COMMAND, ...args], {
    timeout: cap && cap.seconds * 1000,
    killSignal: 'SIGKILL',
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  const {
    maxRSS = 0,
    userCPUTime = 0,
    systemCPUTime = 0,
  } = JSON.parse(output[3] || '{}') as Partial<NodeJS.ResourceUsage>;
  const processorSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds, processorSeconds, megabytes: maxRSS / 1024, status, stdout, stderr };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => (a < b ? -1 : Number(a > b)));
  return mean(sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1));
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

/** Prints rows as a Markdown table, with the first row's keys as the header. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const header = Object.keys(rows[0] ?? {});
  const lines = [header, header.map(() => '---'), ...rows.map((row) => header.map((key) => String(row[key])))];
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines) console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  console.log();
}
