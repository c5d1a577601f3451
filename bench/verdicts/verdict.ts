// One run: what it said of itself, beside how right it is.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import type { Run } from '../../src/index.js';
import { runAll } from '../gate/pool.js';
import { libraryOf, type Library } from '../library.js';
import { examine, type Marks, type Shares } from '../insight/judge.js';
import { judgedOnce, least, processorSeconds, RIGHT } from '../insight/runs.js';
import { using, type Subject } from './subject.js';

export interface Verdict extends Partial<Marks> {
  readonly world: string;
  readonly seed: number;
  /** As summary.json has it, or `cut` at a limit of the suite's, or `failed`. */
  readonly stopped: string;
  readonly right: boolean;
  readonly steps?: number;
  /** The lesser share that the outside judge found. */
  readonly outside?: number;
  /** The mean reward as a share of the best, where play is judged in place of laws. */
  readonly play?: number;
  readonly open?: readonly string[];
  readonly error?: string;
}

export interface Limits {
  readonly steps: number;
  /** Of processor time. */
  readonly timeout: number;
  readonly jobs: number;
  readonly build?: string;
  readonly json?: string;
  readonly theories?: string;
  /** A script that takes a theory's file and a world's command, and prints the two shares as JSON. */
  readonly judge?: string;
}

type Conditions = Omit<Limits, 'jobs'> & { readonly library: Library };

const [PLAYED_EPISODES, GOOD_PLAY] = [40, 0.9];

/** Adds the options that make `Limits`. */
export function withLimits(command: Command): Command {
  return command
    .option('--timeout <seconds>', 'processor time after which a run is cut', wholeNumber(1), 60)
    .option('--steps <n>', 'steps after which a run is cut', wholeNumber(1), 3000)
    .option('--jobs <n>', 'runs at a time', wholeNumber(1), 1)
    .option('--build <folder>', 'another built checkout, whose agent is run in place of this one')
    .option('--json <file>', 'where to write a row for each run')
    .option('--theories <folder>', 'where to leave the theory of each run');
}

export async function verdictsOf(
  runs: readonly { subject: Subject; seed: number }[],
  limits: Limits,
): Promise<Verdict[]> {
  const conditions = { ...limits, library: await libraryOf(limits.build) };
  if (limits.theories) mkdirSync(limits.theories, { recursive: true });
  const jobs = runs.map(({ subject, seed }) => ({
    run: () => verdictOf(subject, seed, conditions),
    failed: (error: string): Verdict => ({ world: subject.name, seed, stopped: 'failed', right: false, error }),
  }));
  const rows: Verdict[] = [];
  await runAll(jobs, {
    workers: limits.jobs,
    // Processor time is checked between steps. The clock ends a run that is stuck in one, however busy the machine.
    patienceSeconds: 120 + 8 * limits.timeout,
    onResult(row) {
      rows.push(row);
      console.error(told(row));
      if (limits.json) writeFileSync(limits.json, `[\n${rows.map((each) => JSON.stringify(each)).join(',\n')}\n]\n`);
    },
  });
  return rows;
}

export async function verdictOf(subject: Subject, seed: number, conditions: Conditions): Promise<Verdict> {
  const [limit, start] = [new AbortController(), processorSeconds()];
  const onProgress = ({ steps }: { steps: number }): void => {
    if (steps >= conditions.steps || processorSeconds() - start > conditions.timeout) limit.abort();
  };
  const run = await using(subject.open, (world) =>
    conditions.library.discover(world, { seed, signal: limit.signal, onProgress }),
  );
  if (conditions.theories)
    writeFileSync(join(conditions.theories, `${subject.name.replace('/', '-')}-${seed}.pl`), run.theory);
  const { stopped, steps, open } = run.summary;
  return {
    world: subject.name,
    seed,
    stopped: stopped === 'interrupted' ? 'cut' : stopped,
    steps,
    ...(await (subject.bestReward
      ? byPlay(subject, run, conditions)
      : judgedOnce(run.theory, subject.name + run.summary.world, () => byLaws(subject, run, conditions)))),
    // A build from before the audit has none.
    open: open?.map(({ text }) => text),
  };
}

type Judgement = Partial<Verdict> & Pick<Verdict, 'right'>;

async function byPlay(subject: Subject, run: Run, { library }: Conditions): Promise<Judgement> {
  const { meanReward } = await using(subject.open, (world) => library.act(run, world, { episodes: PLAYED_EPISODES }));
  const play = meanReward / (await subject.bestReward!());
  return { right: play >= GOOD_PLAY, play };
}

async function byLaws(subject: Subject, { theory }: Run, { judge }: Conditions): Promise<Judgement> {
  const { examination, exact, countsRewards, ceiling = RIGHT } = subject;
  const marks = await using(subject.openClean ?? subject.open, (world) =>
    examine(theory, world, typeof examination === 'function' ? examination(world) : examination),
  );
  const outside = judge && exact ? least(judgedOutside(judge, theory, exact)) : undefined;
  return {
    right: Math.min(least(marks), outside ?? 1, countsRewards ? marks.rewards : 1) >= ceiling,
    outside,
    ...marks,
  };
}

export function judgedOutside(script: string, theory: string, command: string): Shares {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  try {
    writeFileSync(join(folder, 'theory.pl'), theory);
    const args = [script, join(folder, 'theory.pl'), command];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Shares;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function isFalseClaim({ stopped, right }: Verdict): boolean {
  return stopped === 'converged' && !right;
}

export function scoreOf(row: Verdict): number {
  return row.error ? 0 : (row.play ?? Math.min(least(row), row.outside ?? 1));
}

export function told(row: Verdict): string {
  const score = `${row.play === undefined ? 'laws' : 'play'} ${scoreOf(row).toFixed(3)}`;
  const rewards = (row.rewards ?? 1) < RIGHT ? `, rewards ${row.rewards!.toFixed(3)}` : '';
  return `${row.world}, seed ${row.seed}: ${row.error ?? `${row.stopped} after ${row.steps} steps, ${score}${rewards}`}`;
}
