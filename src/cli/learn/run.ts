import { writeSync } from 'node:fs';
import { InputError } from '../../logic/input-error.js';
import { prepareTest } from '../../rules/evaluation/held-out.js';
import { prepareTask, type PreparedTask } from '../../rules/evaluation/prepare.js';
import { printProgram } from '../../rules/evaluation/program-text.js';
import { checkProgram, errorsOf, quickScore } from '../../rules/evaluation/score.js';
import { shareOfTime, solve, type Solution, type SolveOptions } from '../../rules/evaluation/solve.js';
import { isNoisy, type Hypothesis, type Progress } from '../../rules/task.js';
import { optimiseLess } from '../../runs/compiler-flags.js';
import { threadsFor } from '../../tools/lane-threads.js';
import { FILES, readTest } from '../../tools/task-files.js';
import * as messages from '../../views/programs.js';
import { EXIT } from '../exit-status.js';
import { clearProgress, say, showProgress } from '../progress.js';
import { inputOf, type Input, type InputFlags } from './input.js';
import { Halted, Watchdog } from './watchdog.js';

export interface LearnFlags extends InputFlags {
  readonly timeout?: number;
  readonly noisy?: boolean;
  readonly optimal?: boolean;
  readonly test?: string;
  readonly folds?: number;
  readonly seed: number;
  readonly verbose?: boolean;
  readonly encoding?: string;
}

/** Runs `wundt learn`, and gives its exit status. */
export async function runLearn(path: string, flags: LearnFlags): Promise<number> {
  if (flags.target === undefined && flags.sql) throw new InputError('--sql needs tables, and --target');
  if (flags.target !== undefined && flags.test !== undefined)
    throw new InputError('--test does not read tables: use --folds');
  optimiseLess();
  FILES.encoding = flags.encoding;
  const run = new Run(flags, await inputOf(path, flags));
  try {
    await run.learn(path);
  } catch (error) {
    if (!(error instanceof Halted)) throw error;
    await run.salvage();
  }
  return run.status;
}

class Run {
  private readonly watchdog: Watchdog;
  private task?: PreparedTask;
  private progress?: Progress;
  /** Set once a program is on standard output. */
  private printed?: { readonly fits: boolean; readonly memorises?: boolean };

  constructor(
    private readonly flags: LearnFlags,
    private readonly input: Input,
  ) {
    this.watchdog = new Watchdog(flags.timeout === undefined ? undefined : flags.timeout * 1000);
  }

  get status(): number {
    if (this.watchdog.ended === 'interrupted') return EXIT.interrupted;
    const { printed } = this;
    return printed && !printed.memorises && (printed.fits || this.isNoisy) ? EXIT.done : EXIT.nothingFound;
  }

  private get isNoisy(): boolean {
    return isNoisy(this.flags.noisy, this.task?.bias);
  }

  async learn(path: string): Promise<void> {
    const { guard, deadline } = this.watchdog;
    const { noisy, optimal, test: testFile, folds, seed, target, sql } = this.flags;
    const task = (this.task = await prepareTask(this.input.read, guard));
    say(
      ...messages.describeWarnings(task.warnings),
      ...this.input.assumed().map((assumption) => `assumed: ${assumption}`),
    );
    // Bad input is refused before the search, not after it.
    const writtenTest = testFile === undefined ? undefined : guard(() => readTest(testFile, task.operators));
    const test = writtenTest && (await prepareTest(writtenTest, task, guard));
    const options: SolveOptions = { noisy, optimal, deadline, shouldStop: () => this.redraw() };
    const validation = folds
      ? (await import('./folds.js')).startFolds(task, { path, folds, seed, target, sql }, options)
      : undefined;

    const solution = await solve(task, task, {
      ...options,
      deadline: shareOfTime(deadline, validation?.runsPerThread ?? 1),
      // The folds have the other cores.
      threads: validation ? undefined : threadsFor(task),
      onProgress: (progress) => this.note(progress),
    });
    this.present(solution);
    if (test) {
      const { score, faults } = await checkProgram(solution.program, test.background, test);
      say(...messages.describeFaults(faults), `Test: ${messages.describeScore(score)}.`);
    }
    if (validation) say(...messages.describeFolds(await validation.finish(this.watchdog)));
  }

  /** After a step was cut short: prints the best program so far, checked if there is time. */
  async salvage(): Promise<void> {
    const { task } = this;
    const best = this.progress?.best;
    const stop = messages.STOPS[this.watchdog.ended === 'interrupted' ? 'interrupted' : 'cancelled'];
    if (this.printed) return this.tell(`${stop} The scoring is not complete.`);
    if (!task) return this.tell(`${stop} The task was still loading.`);
    const program = printProgram(best ?? { clauses: [], tabled: [] }, task);
    try {
      // SWI-Prolog cannot be trusted after it was cut short in the middle of a call, and a new one takes too long.
      const score = task.background.program.foreign ? undefined : quickScore(program, task.background, task);
      if (!score) throw new Halted();
      this.print(program, { clauses: [], invented: [], size: 0, memorises: false, ...best, score }, stop);
    } catch (error) {
      if (!(error instanceof Halted)) throw error;
      if (best) this.print(program, best, `${stop} This score is the search's own: the program was not checked again.`);
      else this.tell(`${stop} No program had been found.`);
    }
  }

  private present(solution: Solution): void {
    say(...solution.assumed.map((assumption) => `assumed: ${assumption}`), ...messages.describeFaults(solution.faults));
    this.print(solution.program, solution, messages.STOPS[solution.stopped]);
    say(...solution.diagnosis.map(messages.describeDiagnosis));
    if (solution.fits || this.isNoisy || solution.diagnosis.some(({ kind }) => kind === 'mistake')) return;
    say('No program that was found fits all examples. If some labels may be wrong, try --noisy.');
  }

  private note(progress: Progress): void {
    const isBetter = progress.best !== this.progress?.best;
    this.progress = progress;
    if (!this.flags.verbose || !isBetter) return;
    const program = printProgram(progress.best, this.task!).trimEnd();
    say(`${progressText(progress)}\n${program}`.replaceAll('\n', '\n    '));
  }

  /** The search calls out only to ask whether it should stop, so the progress line is kept alive from there. */
  private redraw(): false {
    if (!process.stderr.isTTY) return false;
    showProgress(this.printed ? `${clock()} cross-validating` : progressText(this.progress));
    return false;
  }

  private print(
    program: string,
    found: Pick<Hypothesis, 'clauses' | 'invented' | 'size' | 'score' | 'memorises'>,
    stop: string,
  ): void {
    clearProgress();
    process.stdout.write(this.input.output(program, found));
    this.printed = { fits: errorsOf(found.score) === 0, memorises: found.memorises };
    this.tell(`Program: ${messages.describeProgram(found)}. ${stop}`);
  }

  /** A step may be cut short in the middle of a write to standard error, and that stream then holds back all else. */
  private tell(line: string): void {
    if (!this.watchdog.ended) return say(line);
    clearProgress();
    writeSync(process.stderr.fd, `${line}\n`);
  }
}

/** Since the start of the process. */
function clock(): string {
  return `${(performance.now() / 1000).toFixed(1)} s:`;
}

function progressText(progress?: Progress): string {
  return `${clock()} ${progress ? messages.describeProgram(progress.best) : 'no rule yet'}`;
}
