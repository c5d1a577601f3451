import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { indices } from '../../src/logic/collections.js';
import { leastLoss, productsOf, regress } from '../../src/numeric/least-squares.js';
import { casesOf } from '../../src/numeric/model.js';
import { bestCut } from '../../src/numeric/trees/cuts.js';
import { classJudge } from '../../src/numeric/trees/decision-tree.js';
import { closeToBest } from '../../src/numeric/validation.js';
import { fit } from '../../src/views/models/fitted.js';
import { pets, prices, rowsOf } from './tables.js';

test('least squares agree with a QR decomposition, also after a term has left', () => {
  const rows = rowsOf(30, 1, (random) => indices(5).map(() => random.between(-3, 3)));
  const columns = indices(5).map((i) => Float64Array.from(rows, (row) => row[i]));
  const fitted = regress(columns.slice(0, 4), columns[4]).toggle(3);
  const expected = solve(new Matrix(rows.map((row) => row.slice(0, 3))), Matrix.columnVector([...columns[4]]));
  for (const i of indices(3)) expect(fitted.coefficient(i)).toBeCloseTo(expected.get(i, 0), 10);
});

test('the least loss is that of a QR decomposition, also with a term that adds nothing', () => {
  const rows = rowsOf(30, 2, (random) => indices(4).map(() => random.between(-3, 3)));
  const [a, b, c, target] = indices(4).map((i) => Float64Array.from(rows, (row) => row[i]));
  const [terms, wanted] = [new Matrix(rows.map((row) => row.slice(0, 3))), Matrix.columnVector([...target])];
  const expected = terms.mmul(solve(terms, wanted)).sub(wanted).norm() ** 2;
  const both = a.map((value, row) => value + b[row]);
  expect(leastLoss(productsOf([a, b, both, c, target]), 4)).toBeCloseTo(expected, 8);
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
  const fitted = fit(pets(400, 1), { target: 'kind', model, validate: false });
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
    expect(casesOf(fit(rows, { target: 'noise', model, validate: false }).model.body)).toHaveLength(1);
  }
});

test('a model tree finds the bend and the step', () => {
  const fitted = fit(prices(500, 1), { model: 'm5' });
  expect(casesOf(fitted.model.body)).toHaveLength(2);
  const { rows } = fitted.predict('town,size\neast,10\nwest,90\n');
  expect(Math.abs(Number(rows[0][0]) - 80)).toBeLessThan(0.5);
  expect(Math.abs(Number(rows[1][0]) - 70)).toBeLessThan(0.5);
});

test('a narrow leaf keeps its steep slope', () => {
  const rows = rowsOf(120, 1, (random, i) => {
    const time = i % 3 === 0 ? random.between(0, 1) : random.between(1, 30);
    return { time, level: Math.min(10 * time, 10.3 - 0.3 * time) + random.noise(1) };
  });
  const [[early], [late]] = fit(rows, { model: 'm5', validate: false }).predict('time\n0.1\n0.8\n').rows;
  expect(Math.abs(Number(late) - Number(early) - 7)).toBeLessThan(1);
});

test('whole numbers that stand for classes come back as they were', () => {
  const rows = pets(200, 1).map(({ weight }) => ({ weight, code: weight > 25 ? 7 : weight > 10 ? 3 : 5 }));
  expect(fit(rows, { model: 'tree' }).predict('weight\n1\n20\n30\n').rows.join()).toBe('5,3,7');
});

test.each(['tree', 'rules'] as const)('in %s a rare class keeps its probability, beside the baseline', (model) => {
  const rows = rowsOf(1500, 1, (random) => {
    const heat = random.between(0, 100);
    return { heat, state: random.chance(heat > 85 ? 0.25 : 0.004) ? 'broken' : 'fine' };
  });
  const fitted = fit(rows, { model });
  const {
    header,
    rows: [hot, cool],
  } = fitted.probabilities([{ heat: 95 }, { heat: 20 }]);
  expect(header).toEqual(['state', 'P(broken)', 'P(fine)']);
  expect([hot[1], cool[1]]).toEqual([expect.closeTo(0.25, 1), expect.closeTo(0.004, 2)]);
  const share = rows.filter(({ state }) => state === 'fine').length / rows.length;
  expect(fitted.heldOut!.baseline).toEqual({ accuracy: share });
});

test('on classes that are noise, the held-out interval holds the baseline', () => {
  const rows = rowsOf(300, 1, (random) => ({ a: random.noise(1), b: random.noise(1), coin: random.pick(['h', 't']) }));
  const { heldOut, model } = fit(rows, { model: 'tree' });
  expect(casesOf(model.body)).toHaveLength(1);
  expect([heldOut!.interval[0] < 0.5, heldOut!.interval[1] > 0.5, heldOut!.rows]).toEqual([true, true, 300]);
});

test('a shorter model is not chosen over one that is clearly better', () => {
  const best = Float64Array.from(rowsOf(100, 1, (random) => random.between(90, 110)));
  const [near, worse] = [0.5, 3].map((gap) => best.map((loss, row) => loss + gap + (row % 2 ? 10 : -10)));
  expect(closeToBest([worse, best.with(0, Infinity), near, best], (losses) => losses)).toEqual([near, best]);
});

test('a model tree stays near its data, and keeps rows with a gap', () => {
  const rows = prices(200, 1).map((row, i) => ({ ...row, size: i === 7 ? undefined : row.size }));
  const fitted = fit(rows, { model: 'm5', validate: false });
  expect(fitted.text).toContain('from 200 rows');
  const line = rowsOf(40, 1, (_, i) => ({ x: (i + 4) % 9 ? i / 2 : undefined, y: 3 * i }));
  expect(fit(line, { model: 'm5', validate: false }).text).toContain('y = 6*x  (40 rows)');
  const { rows: far, notes } = fitted.predict('town,size\neast,-5000\nwest,5000\n');
  expect(far.every(([price]) => Number(price) > 0 && Number(price) < 300)).toBe(true);
  expect(notes).toEqual([expect.stringContaining('In 2 of 2 rows')]);
});

test('of two cuts that gain about as much, a tree takes that of the input with fewer to choose from', () => {
  const rows = indices(68).map((i) => ({
    weight: 2.5 * i,
    // The weight happens to place one more row rightly.
    wet: i > 0 && i <= 32 ? 'yes' : 'no',
    sinks: i <= 32 === (i % 6 !== 5) ? 'yes' : 'no',
  }));
  expect(fit(rows, { model: 'tree', validate: false }).text).not.toContain('weight');
});
