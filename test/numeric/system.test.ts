import { expect, test } from 'vitest';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { System } from '../../src/numeric/equations/system.js';
import { valuesOf } from '../../src/numeric/formula.js';

type Truth = (inputs: number[]) => number[];

function tableOf(truth: Truth, rows: number, reach: number, seed: number) {
  const random = new Random(seed);
  const inputs = indices(rows).map(() => indices(3).map(() => random.between(-reach, reach)));
  const outputs = inputs.map(truth);
  const columnOf = (from: number[][], i: number) => ({ name: '', values: Float64Array.from(from, (row) => row[i]) });
  // Each output is the change of the last input.
  const sums = outputs.map((row, k) => row.map((value) => value + inputs[k][2]));
  const results = outputs[0].flatMap((_, i) => [columnOf(outputs, i), columnOf(sums, i)]);
  return [...indices(3).map((i) => columnOf(inputs, i)), ...results];
}

function solved(columns: ReturnType<typeof tableOf>) {
  const targets = indices((columns.length - 3) / 2).map((i) => ({
    values: columns[3 + 2 * i].values,
    results: [3 + 2 * i, 4 + 2 * i] as const,
    inputs: [0, 1, 2],
    smooth: [0, 1, 2],
    known: [],
    searches: true,
  }));
  return new System(columns, targets).solve();
}

/** The largest error where the inputs are so large, with each formula reading only what the earlier ones gave. */
function errorOf(solutions: ReturnType<typeof solved>, truth: Truth, reach: number): number {
  const table = tableOf(truth, 50, reach, 9);
  const known = table.map((column, i) => (i < 3 ? column : { ...column, values: column.values.map(() => NaN) }));
  const errors = solutions.flatMap(({ target, formula }) => {
    const values = valuesOf(formula, known, 50);
    known.splice(
      3 + 2 * target,
      2,
      { name: '', values },
      { name: '', values: values.map((value, row) => value + table[2].values[row]) },
    );
    return [...values].map((value, row) => Math.abs(value - table[3 + 2 * target].values[row]));
  });
  return Math.max(...errors);
}

test('two equations that read each other are solved, and hold far from the rows', () => {
  // u = 1.7 a - 0.6 w cos(b), and w = 2.3 sin(b) + 0.9 u c.
  const truth: Truth = ([a, b, c]) => {
    const u = (1.7 * a - 1.38 * Math.sin(b) * Math.cos(b)) / (1 + 0.54 * c * Math.cos(b));
    return [u, 2.3 * Math.sin(b) + 0.9 * u * c];
  };
  const solutions = solved(tableOf(truth, 80, 0.3, 1));
  expect(solutions.map(({ isLaw }) => isLaw)).toEqual([true, true]);
  expect(errorOf(solutions, truth, 1.5)).toBeLessThan(1e-4);
});

test('a few rows that follow another law do not spoil the formula', () => {
  const truth: Truth = ([a, b]) => [0.37 * a + 1.9 * Math.sin(b)];
  const table = tableOf(truth, 80, 2, 2);
  table[3].values[5] += 0.5;
  expect(errorOf(solved(table), truth, 5)).toBeLessThan(1e-6);
});

test('where no short formula is right it gives a close one that is not called right, and noise gets none', () => {
  const random = new Random(4);
  const truth: Truth = ([a, b, c]) => [Math.log(3 + Math.sin(a + b * c) + Math.exp(c - a) * (1 + b * b))];
  const table = tableOf((inputs) => [...truth(inputs), random.noise(1)], 300, 1, 3);
  const solutions = solved(table);
  expect(solutions.map(({ target, isRight }) => [target, isRight])).toEqual([[0, false]]);
  expect(errorOf(solutions, truth, 0.8)).toBeLessThan(0.1);
});
