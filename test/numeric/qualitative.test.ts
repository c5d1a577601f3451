import { expect, test } from 'vitest';
import { casesOf } from '../../src/numeric/model.js';
import { fit } from '../../src/views/models/fitted.js';
import { rowsOf, saddle } from './tables.js';

const signOf = (value: number) => (value > 0 ? '+' : value < 0 ? '-' : '0');

test.each(['quin', 'pade'] as const)('%s finds the four quadrants of a saddle', (model) => {
  const fitted = fit(saddle(1000, 1), { model, validate: false });
  const others = saddle(500, 2);
  const { header, rows } = fitted.predict(others);
  const right = rows.filter((signs, row) => signs.join() === [signOf(others[row].x), signOf(-others[row].y), 0].join());
  expect(header).toEqual(['x', 'y', 'other']);
  expect(casesOf(fitted.model.body)).toHaveLength(4);
  expect(right.length).toBeGreaterThan(480);
});

test.each(['quin', 'pade'] as const)('%s works on a grid, and with a label that turns a sign', (model) => {
  const rows = rowsOf(300, 1, (random, i) => {
    const [dose, hours, drug] = [i % 3, Math.floor(i / 3) % 10, random.pick(['a', 'b'])];
    return { dose, hours, drug, effect: (drug === 'a' ? 3 : -3) * dose + hours + random.noise(0.3) };
  });
  expect(fit(rows, { model, validate: false }).predict('drug\na\nb\n').rows).toEqual([
    ['+', '+', '0'],
    ['-', '+', '0'],
  ]);
});

test('q2 obeys its signs between any two points of a leaf, also far outside the data, and beats m5', () => {
  const table = saddle(600, 3);
  const [q2, quin, m5] = (['q2', 'quin', 'm5'] as const).map((model) => fit(table, { model, validate: false }));
  const points = rowsOf(2000, 4, (random) => ({
    x: random.between(-15, 15),
    y: random.between(-15, 15),
    by: random.between(0, 4),
  }));
  for (const [column, name] of (['x', 'y'] as const).entries()) {
    const moved = points.map((point) => ({ ...point, [name]: point[name] + point.by }));
    const [[from, to], [signs, signsThere]] = [q2, quin].map((each) =>
      [points, moved].map((all) => each.predict(all).rows),
    );
    const within = [...points.keys()].filter((row) => signs[row] === signsThere[row]);
    const changes = within.map((row) => signOf(Number(to[row][0]) - Number(from[row][0])) + signs[row][column]);
    expect([...new Set(changes)].sort()).toEqual(['++', '--', '0+', '0-']);
  }
  const others = saddle(500, 5);
  const lossOf = (fitted: typeof q2) =>
    fitted.predict(others).rows.reduce((sum, [z], row) => sum + (Number(z) - others[row].z) ** 2, 0);
  expect(lossOf(q2)).toBeLessThan(lossOf(m5));
});

test('signs are scored by the directions that they foretell for held-out rows', () => {
  const rows = rowsOf(60, 1, (random, x) => ({ x, y: 2 * x + random.noise(1) }));
  expect(fit(rows, { model: 'pade' }).heldOut).toMatchObject({ accuracy: 1, baseline: { accuracy: 0.5 }, rows: 60 });
});
