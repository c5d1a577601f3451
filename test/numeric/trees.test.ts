import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { indices } from '../../src/logic/collections.js';
import { regress } from '../../src/numeric/least-squares.js';
import { casesOf } from '../../src/numeric/model.js';
import { bestCut } from '../../src/numeric/trees/cuts.js';
import { classJudge } from '../../src/numeric/trees/decision-tree.js';
import { fit } from '../../src/views/models/fitted.js';
import { pets, prices, rowsOf } from './tables.js';

test('least squares agree with a QR decomposition, also after a term has left', () => {
  const rows = rowsOf(30, 1, (random) => indices(5).map(() => random.between(-3, 3)));
  const columns = indices(5).map((i) => Float64Array.from(rows, (row) => row[i]));
  const fitted = regress(columns.slice(0, 4), columns[4]).toggle(3);
  const expected = solve(new Matrix(rows.map((row) => row.slice(0, 3))), Matrix.columnVector([...columns[4]]));
  for (const i of indices(3)) expect(fitted.coefficient(i)).toBeCloseTo(expected.get(i, 0), 10);
});

test('a clean boundary is placed exactly, however many rows there are', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5000 }), fc.nat(), (count, seed) => {
      const boundary = 1 + (seed % (count - 1));
      const values = Float64Array.from(indices(count), (row) => (row * 7919) % count);
      const target = { name: 'k', labels: ['a', 'b'], values: values.map((value) => Number(value >= boundary)) };
      const inputs = [{ name: 'x', values }];
      const { test: cut } = bestCut(inputs, indices(count), classJudge({ inputs, target }))!;
      expect(Math.floor(cut.atMost)).toBe(boundary - 1);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each(['tree', 'rules'] as const)('%s recovers classes, and is right on other rows', (model) => {
  const fitted = fit(pets(400, 1), { target: 'kind', model });
  const others = pets(300, 2);
  const wrong = fitted.predict(others).rows.filter(([kind], row) => kind !== others[row].kind);
  expect(wrong.length).toBeLessThanOrEqual(2);
  expect(casesOf(fitted.model.body).length).toBe(model === 'tree' ? 4 : 3);
});

test('a tree sees through a chequerboard, and finds nothing in noise', () => {
  const rows = rowsOf(600, 1, (random) => {
    const [a, b] = [random.int(2), random.int(2)];
    return { a, b, parity: a === b ? 'even' : 'odd', noise: random.noise(1) };
  });
  expect(fit(rows, { target: 'parity', model: 'tree' }).score).toEqual({ accuracy: 1 });
  for (const model of ['tree', 'm5', 'quin'] as const) {
    expect(casesOf(fit(rows, { target: 'noise', model }).model.body)).toHaveLength(1);
  }
});

test('a model tree finds the bend and the step', () => {
  const fitted = fit(prices(500, 1), { model: 'm5' });
  expect(casesOf(fitted.model.body)).toHaveLength(2);
  const { rows } = fitted.predict('town,size\neast,10\nwest,90\n');
  expect(Math.abs(Number(rows[0][0]) - 80)).toBeLessThan(0.5);
  expect(Math.abs(Number(rows[1][0]) - 70)).toBeLessThan(0.5);
});

test('whole numbers that stand for classes come back as they were', () => {
  const rows = pets(200, 1).map(({ weight }) => ({ weight, code: weight > 25 ? 7 : weight > 10 ? 3 : 5 }));
  expect(fit(rows, { model: 'tree' }).predict('weight\n1\n20\n30\n').rows.join()).toBe('5,3,7');
});

test('by default the shortest of the models that suit the target wins', () => {
  const { kind, comparison } = fit(pets(300, 1));
  expect(comparison.map((trial) => trial.kind)).toEqual(['tree', 'rules']);
  expect(comparison.find((trial) => trial.kind === kind)!.bits).toBe(Math.min(...comparison.map(({ bits }) => bits)));
});
