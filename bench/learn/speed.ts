import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allOf, reportFigure } from '../figures/report.js';
import { geometricMean, printTable } from '../measure.js';
import { firstCorrect, runAleph, runPopper, runWundt, type Attempt } from './learners.js';
import {
  CAP_SECONDS,
  isCorrect,
  judge,
  popperSizes,
  popperTasks,
  report,
  sum,
  type PopperTask,
  type Setup,
} from './setup.js';
import { forAleph } from './variants.js';

/** Below this a peer's first correct program counts as prompt, and a run is repeated to steady its time. */
const PROMPT_SECONDS = 2;

interface Row {
  readonly name: string;
  readonly isSolved: boolean;
  readonly size: number;
  readonly seconds: number;
  readonly first: number;
  readonly popper?: { readonly seconds: number; readonly first: number };
  readonly alephFirst?: number;
}

/** The noise-free tasks with default settings: solved, sizes, and time against the peers. */
export async function benchSpeed(setup: Setup): Promise<void> {
  const sizes = popperSizes(setup);
  const rows: Row[] = [];
  for (const task of popperTasks(setup, 'noise-free')) rows.push(await measure(setup, task));
  const time = (seconds?: number): string =>
    seconds === undefined ? '' : seconds === Infinity ? 'none' : seconds.toFixed(2);
  printTable(
    rows.map(({ name, isSolved, size, seconds, first, popper, alephFirst }) => ({
      task: name,
      size: isSolved ? size : 'unsolved',
      "Popper's size": sizes.get(name) ?? 'none',
      'first s': time(first),
      'exit s': time(seconds),
      'Popper first s': time(popper?.first),
      'Popper exit s': time(popper?.seconds),
      'Aleph s': time(alephFirst),
      ratio: popper ? (popper.seconds / seconds).toFixed(1) : '',
    })),
  );

  const solved = rows.filter(({ isSolved }) => isSolved);
  reportFigure(
    'learn/solved',
    allOf(rows, ({ isSolved }) => isSolved),
  );
  const sized = solved.filter(({ name }) => sizes.has(name));
  const [ours, theirs] = [sum(sized.map(({ size }) => size)), sum(sized.map(({ name }) => sizes.get(name)!))];
  reportFigure('learn/size', {
    result: `${ours} on ${sized.length} tasks`,
    peer: `Popper ${theirs}`,
    isMet: ours <= 1.1 * theirs,
  });
  if (setup.popper) reportTimes(rows);
}

function reportTimes(rows: readonly Row[]): void {
  const ratio = geometricMean(rows.map(({ popper, seconds }) => popper!.seconds / seconds));
  reportFigure('learn/speed', { result: `${ratio.toFixed(1)} times`, isMet: ratio >= 20 });
  const peerFirst = ({ popper, alephFirst = Infinity }: Row): number =>
    Math.min(popper!.first, alephFirst, CAP_SECONDS);
  const hard = rows.filter((row) => peerFirst(row) > PROMPT_SECONDS);
  const late = hard.filter((row) => row.first * 3 > peerFirst(row)).map(({ name }) => name);
  report(
    'First correct program 3x sooner where peers need over 2 s',
    `${hard.length - late.length} of ${hard.length} ${late.join(' ')}`,
    late.length === 0,
  );
  const slower = rows.filter(({ popper, seconds }) => seconds > popper!.seconds + 1).map(({ name }) => name);
  report('No task over 1 s slower than Popper', `${slower.length} slower ${slower.join(' ')}`, slower.length === 0);
}

async function measure(setup: Setup, { name, folder }: PopperTask): Promise<Row> {
  console.error(name);
  const ours = await steadied(() => runWundt(folder));
  const verdict = await judge(setup, folder, ours.program);
  const row = {
    name,
    isSolved: isCorrect(verdict),
    size: verdict.size,
    seconds: ours.seconds,
    first: await firstCorrect(setup, folder, ours),
  };
  if (!setup.popper) return row;
  const theirs = await steadied(() => runPopper(setup.popper!, folder));
  const popper = { seconds: theirs.seconds, first: await firstCorrect(setup, folder, theirs) };
  if (!setup.aleph || popper.first <= PROMPT_SECONDS) return { ...row, popper };

  // Aleph matters only if it beats Popper, and takes under three times as long as we do.
  const cap = Math.min(popper.first, CAP_SECONDS, Math.max(3 * row.first, 2 * PROMPT_SECONDS));
  const stem = join(setup.data, 'aleph', name);
  const aleph = await runAleph(setup.aleph, existsSync(`${stem}.b`) ? stem : forAleph(folder), cap);
  return { ...row, popper, alephFirst: await firstCorrect(setup, folder, aleph) };
}

/** The median of three runs, unless the first is long. */
async function steadied(attempt: () => Promise<Attempt>): Promise<Attempt> {
  const first = await attempt();
  if (first.seconds > PROMPT_SECONDS) return first;
  return [first, await attempt(), await attempt()].sort((a, b) => a.seconds - b.seconds)[1];
}
