import { printTable } from '../../measure.js';
import { runWundt } from '../learners.js';
import { folderOf } from '../process.js';
import { isCorrect, judge, report, type Setup } from '../setup.js';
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
    const solved = isCorrect(verdict) && seconds < MAX_SECONDS;
    rows.push({
      task: puzzle.name,
      s: seconds.toFixed(1),
      size: verdict.size,
      'test errors': verdict.fn + verdict.fp,
      solved: solved ? 'yes' : 'NO',
    });
  }
  printTable(rows);
  const solved = rows.filter((row) => row.solved === 'yes').length;
  report(
    `Each is solved within ${MAX_SECONDS} s and right on larger scenes`,
    `${solved} of ${rows.length}`,
    solved === rows.length,
  );
}
