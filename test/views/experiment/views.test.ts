import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readDesign } from '../../../src/runs/experiment/design.js';
import { accumulated, drawCurves, STEPS } from '../../../src/views/experiment/curves.js';
import { paperFiles } from '../../../src/views/experiment/paper.js';
import { groupsOf } from '../../../src/views/experiment/results.js';
import { resultsText, runsCsv, summaryCsv } from '../../../src/views/experiment/tables.js';

const run = (labels, measures, lengths = [3, 2]) => ({
  world: 'w',
  variant: 'v',
  seed: 1,
  id: 'id',
  ...labels,
  stopped: 'converged',
  measures,
  episodes: lengths.map((steps) => ({ steps, reward: 1, solved: true, trial: false })),
});

test('the means leave out a failed run, and say so', () => {
  const failed = { world: 'w', variant: 'v', stopped: 'failed', error: 'x' };
  const groups = groupsOf([...[2, 4, 9].map((steps) => run({}, { steps })), failed]);
  expect(resultsText(groups)).toMatch(/\| v +\| 3 \(1 failed\) +\| 3 +\| 5 ± 8.96 \(3.61\) \|/);
  const [row] = parse(summaryCsv(groups), { columns: true, cast: true });
  expect(row).toMatchObject({ measure: 'steps', runs: 3, mean: 5, low_95: expect.closeTo(-3.9567, 3) });
});

test('a run that stalled is counted apart from those that converged, and is in the means', () => {
  const runs = ['converged', 'stalled', 'stalled', 'budget'].map((stopped, steps) => ({
    ...run({}, { steps }),
    stopped,
  }));
  expect(resultsText(groupsOf(runs))).toMatch(/converged \| stalled[^]*\| v +\| 4 +\| 1 +\| 2 +\| 1\.5 ±/);
});

test("a user's names stay text", () => {
  const runs = [run({ world: '=SUM(A1), "x"', variant: '<b>|&' }, { play_reward: -2 })];
  const [row] = parse(runsCsv(runs), { columns: true });
  expect(row).toMatchObject({ world: `'=SUM(A1), "x"`, variant: '<b>|&', play_reward: '-2' });
  expect(resultsText(groupsOf(runs))).toContain('| \\<b>\\|& ');
  expect(drawCurves([{ title: '<b>', groups: groupsOf(runs) }], [STEPS])).not.toContain('<b>');
});

test('a curve is the mean of all runs, for as far as all reach', () => {
  const heights = (...lengths) => {
    const svg = drawCurves([{ title: '', groups: groupsOf(lengths.map((each) => run({}, {}, each))) }], [STEPS]);
    return /<polyline points="(.*?)"/.exec(svg)[1];
  };
  expect(heights([8, 2, 50], [4, 4])).toBe(heights([6, 3]));
  expect(heights([6, 3])).not.toBe(heights([6, 4]));
  expect(accumulated('', 'step', ({ reward }) => reward).values(run().episodes)).toEqual([0, 0, 1, 1, 2]);
});

test("the paper's claims are judged by the runs", () => {
  const steps = (variant, seed) => ({ intrinsic: 100, entropy: 200, symmetric: 50 })[variant] ?? 100 + 9 * (-1) ** seed;
  const runs = readDesign('examples/paper.jsonc').tasks.map((task) =>
    run(task, { learning_steps: steps(task.variant, task.seed) + 30 * task.seed }),
  );
  const { 'results.md': text, ...figures } = paperFiles(groupsOf(runs));
  expect(text).toMatch(/intrinsic +\| entropy +\| 100 ± 0 \(0\) +\| holds/);
  expect(text).toMatch(/intrinsic +\| symmetric +\| -50 ± 0 \(0\) +\| the reverse/);
  expect(text).toMatch(/intrinsic +\| extrinsic +\| 0 ± 6.79 \(9.49\) +\| no clear difference/);
  expect(Object.values(figures).map((svg) => svg.match(/<polyline/g).length / 3)).toEqual([4, 4, 4, 1]);
});
