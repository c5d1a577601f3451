import { allOf, reportFigure } from '../../figures/report.js';
import { printTable } from '../../measure.js';
import { runWundt } from '../learners.js';
import { folderOf } from '../process.js';
import { isCorrect, judge, type Setup } from '../setup.js';
import { PUZZLES } from './puzzles.js';
import { filesOf } from './scene.js';

const MAX_SECONDS = 10;
const SEED = 1;

/** Learns each puzzle from small scenes, and has the judge run the program on others three times the size. */
export async function benchInvention(setup: Setup): Promise<void> {
  const rows = [];
  for (const puzzle of PUZZLES) {
    const { program, seconds } = await runWundt(folderOf(filesOf(puzzle, 'training', SEED)));
    const verdict = await judge(setup, folderOf(filesOf(puzzle, 'test', SEED)), program);
    rows.push({
      task: puzzle.name,
      s: seconds.toFixed(1),
      size: verdict.size,
      'test errors': verdict.fn + verdict.fp,
      right: isCorrect(verdict) ? 'yes' : 'NO',
    });
  }
  printTable(rows);
  reportFigure(
    'learn/invention',
    allOf(rows, ({ right }) => right === 'yes'),
  );
  const slowest = Math.max(...rows.map(({ s }) => Number(s)));
  reportFigure('learn/invention-time', { result: `${slowest.toFixed(0)} s`, isMet: slowest <= MAX_SECONDS });
}
