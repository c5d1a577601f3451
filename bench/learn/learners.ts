import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folderOf, run, type Finished } from './process.js';
import { CAP_SECONDS, costOf, isCorrect, judge, type Setup } from './setup.js';

const WUNDT = fileURLToPath(new URL('../../dist/cli/start.cjs', import.meta.url));
/** Popper overruns its timeout, and prints its answer only after that. */
const OVERRUN_SECONDS = 5;
/** Popper's final answer is sometimes not its best, so its last few are all judged. */
const ANSWERS_JUDGED = 3;

export interface Attempt {
  readonly seconds: number;
  /** The final answer. */
  readonly program: string;
  /** Each program that it reported on the way, and whether it claimed a fit. */
  readonly found: readonly { seconds: number; program: string; claimsFit: boolean }[];
}

export async function runWundt(task: string, flags: readonly string[] = []): Promise<Attempt & Finished> {
  const options = ['--verbose', '--timeout', String(CAP_SECONDS), ...flags];
  const finished = await run([process.execPath, WUNDT, 'learn', task, ...options], CAP_SECONDS + OVERRUN_SECONDS);
  const { stdout, stderr } = finished;
  const found = Array.from(stderr.text.matchAll(/^[\d.]+ s: (.*)\n((?:(?: {4}.*)?\n)*)/gm), (match) => ({
    seconds: stderr.secondsAt(match.index),
    program: match[2],
    claimsFit: match[1].includes('accuracy 100.0%'),
  }));
  return { ...finished, program: stdout.text, found };
}

export async function runPopper(command: string, folder: string, flags: readonly string[] = []): Promise<Attempt> {
  const argv = [...command.split(/\s+/), folder, '--timeout', String(CAP_SECONDS), ...flags];
  const { seconds, status, stdout, stderr } = await run(argv, CAP_SECONDS + OVERRUN_SECONDS);
  if (status !== 0 && seconds < CAP_SECONDS)
    throw new Error(`Popper failed on ${folder}:\n${stderr.text.slice(-2000)}`);
  const found = [stderr, stdout].flatMap((output) => {
    const reports = output.text.matchAll(/tp:\d+ fn:(\d+) tn:\d+ fp:(\d+).*\n((?:.*:-.*\n)+)/gi);
    return Array.from(reports, (match) => ({
      seconds: output.secondsAt(match.index),
      program: match[3].replace(/^[\d.]+s /gm, ''),
      claimsFit: match[1] === '0' && match[2] === '0',
    }));
  });
  found.sort((a, b) => a.seconds - b.seconds);
  return { seconds: Math.min(seconds, CAP_SECONDS), program: found.at(-1)?.program ?? '', found };
}

/** The one of Popper's last answers that does best on its training examples. */
export async function bestAnswer(setup: Setup, folder: string, attempt: Attempt, isNoisy = false): Promise<string> {
  let best = { program: '', cost: Infinity };
  for (const { program } of attempt.found.slice(-ANSWERS_JUDGED)) {
    const verdict = await judge(setup, folder, program);
    const cost = isNoisy ? costOf(verdict) : verdict.fn + verdict.fp;
    if (cost <= best.cost) best = { program, cost };
  }
  return best.program;
}

/** When the first program appeared that the judge finds correct. */
export async function firstCorrect(setup: Setup, folder: string, attempt: Attempt): Promise<number> {
  for (const { seconds, program, claimsFit } of [...attempt.found, { ...attempt, claimsFit: true }]) {
    if (claimsFit && isCorrect(await judge(setup, folder, program))) return seconds;
  }
  return Infinity;
}

/** Runs Aleph 5's `induce` on the three files at `stem`. Examples that it only memorised are left out. */
export async function runAleph(aleph: string, stem: string, capSeconds: number): Promise<Attempt> {
  const driver = `main :- read_all(${JSON.stringify(stem).replaceAll('"', "'")}), induce, format('~n%program~n'),
    forall('$aleph_global'(theory, theory(_, _, (Head :- Body), _, _)), (Body == true -> true ; portray_clause((Head :- Body)))).`;
  const file = join(folderOf({ 'main.pl': driver }), 'main.pl');
  const { seconds, stdout } = await run(['swipl', '-q', '-g', 'main', '-t', 'halt', aleph, file], capSeconds);
  return { seconds, program: stdout.text.split('%program\n')[1] ?? '', found: [] };
}
