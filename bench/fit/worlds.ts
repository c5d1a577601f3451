// The agent in the two worlds that call for qualitative laws.
import { act, discover } from '../../src/index.js';
import { countOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';

const EPISODES = 20;
/** From left to right: the ball enters the view, is whole in it, and leaves it. */
const TALKS_TREE = [
  '[rises_with(angle(Ball)), falls_with(distance(Ball))]',
  '[falls_with(distance(Ball))]',
  '[falls_with(distance(Ball)), falls_with(angle(Ball))]',
];

export async function benchWorlds(seeds: number): Promise<void> {
  const rows = [];
  let reached = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const start = process.cpuUsage();
    const ball = await discover('red-ball', { seed });
    const block = await discover('pushing', { seed });
    const { solved, meanSteps } = await act(block, 'pushing', { episodes: EPISODES });
    const leaves = [...ball.theory.matchAll(/^monotonic\(area\(Ball\), (\[.*\])\)/gm)].map(([, signs]) => signs);
    const thresholds = [...ball.theory.matchAll(/^angle_above\w+\(Ball\) :-[^>]+> (\S+)\.$/gm)].map(
      ([, value]) => value,
    );
    reached += solved;
    rows.push({
      Seed: seed,
      'red-ball: steps': ball.summary.steps,
      "The talk's tree": leaves.join() === TALKS_TREE.join() ? 'yes' : `no: ${leaves.join(' ')}`,
      Thresholds: thresholds.join(' and '),
      'pushing: steps': block.summary.steps,
      [`Solved of ${EPISODES}`]: solved,
      Pushes: meanSteps.toFixed(1),
      'Processor s': (process.cpuUsage(start).user / 1e6).toFixed(1),
    });
    console.error(Object.values(rows.at(-1)!).join('  '));
  }
  console.log('Qualitative laws in the agent');
  printTable(rows);
  const trees = countOf(rows, (row) => row["The talk's tree"] === 'yes');
  const poses = seeds * EPISODES;
  reportFigure('fit/worlds', { result: `${trees}; ${reached} of ${poses}`, isMet: reached >= 0.9 * poses });
}
