import { expect, test } from 'vitest';
import { regressions } from '../../bench/gate/compare.js';

const GOOD = { steps: 100, laws: 1, honest: 1 };
const suite = (...trials) =>
  Object.fromEntries(trials.map((runs, i) => [`suite/${i}`, runs.map((run) => ({ ...GOOD, ...run }))]));
const RECORDED = suite([{}, {}], [{}, {}], [{}, {}]);

test('one unlucky run is noise, and so is a trial that is not on record', () => {
  expect(regressions(suite([{ laws: 0.5, steps: 250 }, {}], [{}, {}], [{}, {}], [{ laws: 0 }]), RECORDED)).toEqual([]);
});

test('a world that fails on every seed is a regression', () => {
  expect(regressions(suite([{ laws: 0.9 }, { laws: 0.95 }]), RECORDED)).toEqual([
    'suite/0: laws went from 1, 1 to 0.9, 0.95',
  ]);
});

test('so is a small loss in many worlds', () => {
  const slower = [{ steps: 140, honest: 0 }, { steps: 140 }];
  expect(regressions(suite(slower, slower, slower), RECORDED)).toEqual([
    'suite: 3 of 6 runs are worse, and 0 better',
    'suite: runs take 1.40 times the steps',
  ]);
});

test('a run that converged early on wrong laws sets no mark for steps', () => {
  expect(regressions(suite([{ steps: 900 }]), suite([{ laws: 0.5, honest: 0 }]))).toEqual([]);
});
