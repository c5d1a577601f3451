import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPatterns, writeSubdue } from '../../src/graphs/formats/subdue.js';
import type { Graph } from '../../src/graphs/graph.js';
import { measureWundt } from '../measure.js';

export interface Tools {
  readonly judge?: string;
  readonly subdue?: string;
  readonly cap: number;
}

interface Claim extends Graph {
  readonly instances: readonly (readonly number[])[];
}

/** Runs the command, its peer and the judge, with their files in one folder. */
export class Runner {
  constructor(
    private readonly folder: string,
    private readonly tools: Tools,
  ) {}

  write(graph: Graph): string {
    const file = join(this.folder, 'graph.g');
    writeFileSync(file, writeSubdue(graph));
    return file;
  }

  wundt(file: string, options: readonly string[] = [], scoring: 'judged' | 'self-reported' = 'judged') {
    const { status, stdout, stderr, seconds, megabytes } = measureWundt(['mine', '--json', ...options, file]);
    if (status !== 0) throw new Error(`wundt mine ${file} ended with status ${status}: ${stderr}`);
    const [best] = (JSON.parse(stdout) as { patterns: (Claim & { value: number })[] }).patterns;
    return {
      best,
      value: (scoring === 'judged' ? this.judge(file, best) : undefined) ?? best.value,
      seconds,
      megabytes,
    };
  }

  judge(file: string, claim: Claim): number | undefined {
    if (this.tools.judge === undefined) return undefined;
    const result = join(this.folder, 'result.json');
    writeFileSync(result, JSON.stringify({ patterns: [claim] }));
    const verdict = execFileSync(process.execPath, [this.tools.judge, file, result], { encoding: 'utf8' });
    return (JSON.parse(verdict) as { value: number }).value;
  }

  /** A run that reaches the cap has no result, and counts as taking that long. The value is the one that it prints. */
  subdue(
    file: string,
    options: readonly string[] = [],
  ): { seconds: number; value?: number; instances?: number; best?: Graph } | undefined {
    if (this.tools.subdue === undefined) return undefined;
    const out = join(this.folder, 'best.g');
    rmSync(out, { force: true });
    const start = performance.now();
    const { stdout, error } = spawnSync(this.tools.subdue, [...options, '-out', out, file], {
      encoding: 'utf8',
      timeout: this.tools.cap * 1000,
    });
    const seconds = (performance.now() - start) / 1000;
    if (error && (error as NodeJS.ErrnoException).code !== 'ETIMEDOUT') throw error;
    const [, value, instances] = /value = ([\d.]+), pos instances = (\d+)/.exec(stdout) ?? [];
    if (error || value === undefined) return { seconds };
    return {
      seconds,
      value: Number(value),
      instances: Number(instances),
      best: readPatterns(readFileSync(out, 'utf8'))[0],
    };
  }
}
