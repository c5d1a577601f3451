// One run: what it said of itself, beside how right it is.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { act, discover, Run } from '../../src/index.js';
import { examine, type Marks, type Shares } from '../insight/judge.js';
import { judgedOnce, processorSeconds, RIGHT } from '../insight/runs.js';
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

export interface Conditions {
  readonly library: { readonly discover: typeof discover; readonly act: typeof act };
  readonly steps: number;
  /** Of processor time. */
  readonly timeout: number;
  /** A script that takes a theory's file and a world's command, and prints the two shares as JSON. */
  readonly judge?: string;
  /** A folder in which to leave each theory. */
  readonly theories?: string;
}

const [PLAYED_EPISODES, GOOD_PLAY] = [40, 0.9];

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
  const { stopped, steps, open } = run.summary as Run['summary'] & { open?: readonly { text: string }[] };
  return {
    world: subject.name,
    seed,
    stopped: stopped === 'interrupted' ? 'cut' : stopped,
    steps,
    ...(await (subject.bestReward
      ? byPlay(subject, run, conditions)
      : judgedOnce(run.theory, subject.name, () => byLaws(subject, run, conditions)))),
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
  const { examination, exact, ceiling = RIGHT } = subject;
  const marks = await using(subject.openClean ?? subject.open, (world) =>
    examine(theory, world, typeof examination === 'function' ? examination(world) : examination),
  );
  const outside = judge && exact ? least(judgedOutside(judge, theory, exact)) : undefined;
  return { right: Math.min(least(marks), outside ?? 1) >= ceiling, outside, ...marks };
}

export function least({ changed, unchanged }: Partial<Shares>): number {
  return Math.min(changed ?? 1, unchanged ?? 1);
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
