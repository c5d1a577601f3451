// The agent in the two worlds that call for qualitative laws.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { act, discover } from '../../src/index.js';
import { indices } from '../../src/numeric/data.js';
import { mean, printTable } from '../measure.js';

const EPISODES = 20;
/** From left to right: the ball enters the view, is whole in it, and leaves it. */
const TALKS_TREE = [
  '[rises_with(angle(Ball)), falls_with(distance(Ball))]',
  '[falls_with(distance(Ball))]',
  '[falls_with(distance(Ball)), falls_with(angle(Ball))]',
];

export async function benchWorlds(seeds: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  const rows = [];
  try {
    for (const seed of indices(seeds).map((each) => each + 1)) {
      const start = process.cpuUsage();
      const ball = await discover('red-ball', { seed, out: join(folder, `ball-${seed}`) });
      const block = await discover('pushing', { seed, out: join(folder, `block-${seed}`) });
      const { solved, meanSteps } = await act(block, 'pushing', { episodes: EPISODES });
      const leaves = [...ball.theory.matchAll(/^monotonic\(area\(Ball\), (\[.*\])\)/gm)].map(([, signs]) => signs);
      rows.push({
        Seed: seed,
        'red-ball: steps': ball.summary.steps,
        "The talk's tree": leaves.join() === TALKS_TREE.join() ? 'yes' : `no: ${leaves.length} leaves`,
        Thresholds: [...ball.theory.matchAll(/angle\(Ball, \w+\),\s+\w+ > (\S+)\.$/gm)]
          .map(([, value]) => value)
          .join(' and '),
        'pushing: steps': block.summary.steps,
        [`Solved of ${EPISODES}`]: solved,
        Pushes: meanSteps.toFixed(1),
        'Processor s': (process.cpuUsage(start).user / 1e6).toFixed(1),
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(
    `Qualitative laws in the agent: ${mean(rows.map((row) => (100 * Number(row[`Solved of ${EPISODES}`])) / EPISODES)).toFixed(1)}% of poses reached`,
  );
  printTable(rows);
}
