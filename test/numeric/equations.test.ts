import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradientOf, traceOf } from '../../src/numeric/equations/gradient.js';
import { groupingsOf, withoutFactors } from '../../src/numeric/equations/groups.js';
import { AS_MEASURED, Sample } from '../../src/numeric/equations/sample.js';
import { isPlain } from '../../src/numeric/equations/length.js';
import { shortest } from '../../src/numeric/equations/rewrite.js';
import { findEquation } from '../../src/numeric/equations/find.js';
import { simplified } from '../../src/numeric/equations/simplify.js';
import { verdictOn } from '../../src/numeric/equations/verdict.js';
import { shorterWaves } from '../../src/numeric/equations/waves.js';
import { nest, term, valuesOf, withNumbers, type Formula } from '../../src/numeric/formula.js';
import { Random } from '../../src/logic/random.js';
import { sheetOf, tableOf } from '../../src/numeric/read-table.js';
import { fit } from '../../src/views/models/fitted.js';
import { rowsOf } from './tables.js';

const INPUTS = [0.7, 1.3].map((value) => ({ name: '', values: Float64Array.of(value) }));
const valueOf = (formula: Formula) => valuesOf(formula, INPUTS, 1)[0];

/** Every sum in these is positive, so that every power of it is defined. */
function formulas(depth: number): fc.Arbitrary<Formula> {
  const power = fc.constantFrom(1, -1, 2, 0.5, 1.3);
  const variable = fc.record({ input: fc.nat(1), power });
  const bracket = () =>
    fc.record({ inner: formulas(depth - 1), apply: fc.constantFrom(undefined, 'tanh', 'atan'), power });
  const factors = fc.array(depth === 0 ? variable : fc.oneof(variable, bracket()), { maxLength: 2 });
  return fc.array(fc.record({ coefficient: fc.constantFrom(1, 2, 0.37), factors }), { minLength: 1, maxLength: 3 });
}

test('algebra keeps the value', () => {
  fc.assert(
    fc.property(formulas(2), (formula) => {
      expect(valueOf(shortest(simplified(formula))) / valueOf(formula)).toBeCloseTo(1, 9);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('identities shorten waves, and keep their value', () => {
  const [x, y] = [0, 1].map((input) => ({ input, power: 1 }));
  const wave = (name, power = 1, times = 1, phase = 0) =>
    nest([term(times, x), ...(phase === 0 ? [] : [term(phase)])], name, power);
  const cases = [
    [[term(0.0075, wave('cos')), term(-0.01, wave('cos', 3))], wave('cos', 1, 3)],
    [[term(0.3, y, wave('sin', 2)), term(-0.3, y, wave('cos', 2))], wave('cos', 1, 2)],
    [[term(1.7, wave('sin'), wave('cos'))], wave('sin', 1, 2)],
    ...[-2, -1, 1, 2, 3].flatMap((quarters) =>
      [3, -3].flatMap((times) =>
        ['sin', 'cos'].map((name) => [
          [term(0.4, wave(name, 1, times, (quarters * Math.PI) / 2))],
          wave(quarters % 2 === 0 ? name : { sin: 'cos', cos: 'sin' }[name], 1, 3),
        ]),
      ),
    ),
  ];
  for (const [long, expected] of cases) {
    const [short] = shorterWaves(simplified(long));
    expect(short.map(({ factors }) => factors.at(-1))).toEqual([expected]);
    expect(valueOf(short)).toBeCloseTo(valueOf(long), 12);
  }
});

test('the gradient agrees with differences', () => {
  fc.assert(
    fc.property(formulas(2), (formula) => {
      const { numbers } = gradientOf(traceOf(formula, INPUTS, 1), Float64Array.of(1));
      for (const [index, [slope]] of numbers.entries()) {
        const nudged = (by: number, at = 0) =>
          valueOf(
            withNumbers(formula, (value, isPower) => (!isPlain(value, isPower) && at++ === index ? value + by : value)),
          );
        expect((slope - (nudged(1e-6) - nudged(-1e-6)) / 2e-6) / valueOf(formula)).toBeCloseTo(0, 5);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('an exact law comes back exactly, from a few rows', () => {
  const rows = rowsOf(25, 1, (random) => {
    const [a, b] = [random.between(-5, 5), random.between(1, 5)];
    return { a, b, c: Math.hypot(a, b) };
  });
  expect(fit(rows, { model: 'equation', validate: false }).text).toMatch(/Exact, to[^]*\nc = sqrt\(a\^2 \+ b\^2\)\n/);
});

// That it also wins the comparison is checked by the example in docs/fit.md.
test('a noisy law holds far outside its range', () => {
  const table = tableOf(sheetOf(readFileSync('examples/tables/throws.csv', 'utf8')), []);
  const data = { inputs: table.slice(0, -1), target: table.at(-1)! };
  const formula = findEquation({ data, rounds: 1 });
  const far = data.inputs.map(({ name }) => ({ name, values: Float64Array.of({ speed: 200, angle: 2.5 }[name] ?? 1) }));
  expect(valuesOf(formula, far, 1)[0] / ((200 ** 2 * Math.sin(5)) / 9.81)).toBeCloseTo(1, 2);
  expect(verdictOn(formula, data)).toBe('within noise');
});

test('rates are taken within each run, at uneven times', () => {
  const runs = [0.1, 9].flatMap((start) =>
    rowsOf(60, 1, (random, i) => {
      const t = (i + random.between(0, 0.8)) / 10;
      return { t, x: 5 / (1 + (5 / start - 1) * Math.exp(-1.3 * t)) };
    }),
  );
  const { header, rows } = fit(runs, { time: 't' }).predict([{ x: 20 }]);
  expect(header).toEqual(['dx/dt']);
  expect(Number(rows[0][0]) / (1.3 * 20 * (1 - 20 / 5))).toBeCloseTo(1, 2);
  expect(fit(runs.toReversed(), { time: 't' }).predict([{ x: 20 }]).rows).toEqual(rows);
  expect(() => fit(runs.slice(0, 6), { time: 't' })).toThrow('rates need runs of at least 7 rows');
});

test.each([
  ['exact', 300, (y) => y],
  ['exact', 300, (y) => Number(y.toFixed(2))],
  ['exact', 300, Math.fround],
  ['within noise', 300, (y, random) => y * (1 + random.noise(0.05))],
  ['approximation', 300, (y) => y + 1e-7 * Math.sin(y)],
  ['approximation', 300, (y, random) => y + Math.sin(y) + random.noise(1)],
  ['untested', 10, (y, random) => y + random.noise(1)],
])('the verdict is %s (%#)', (verdict, count, measured) => {
  const random = new Random(1);
  const inputs = ['a', 'b'].map((name) => ({
    name,
    values: Float64Array.from({ length: count }, () => random.between(1, 3)),
  }));
  const values = inputs[0].values.map((a, row) => measured(2.7 * a * inputs[1].values[row], random));
  const formula = [term(2.7, { input: 0, power: 1 }, { input: 1, power: 1 })];
  expect(verdictOn(formula, { inputs, target: { name: 'y', values } })).toBe(verdict);
});

test('runs in any order, on dates, with a setting that is stepped', () => {
  const rows = [1, 2, 3].flatMap((tank) => {
    let level = 10 * tank;
    return rowsOf(48, 1, (_, i) => {
      const pump = [1, 4, 0][(Math.floor(i / 16) + tank) % 3];
      const row = { day: new Date(Date.UTC(2021, 1, 1 + i)).toISOString().slice(0, 10), tank, pump, level };
      level = 12 * pump + (level - 12 * pump) * Math.exp(-0.25);
      return row;
    });
  });
  const { text, notes } = fit(new Random(1).shuffled(rows), { time: 'day', target: 'level' });
  expect(text).toContain('dlevel/dday = 3*pump - 0.25*level\n');
  expect(notes).toContain('Sorted the rows by tank, then by day.');
});

test('inputs that matter only together become one', () => {
  const random = new Random(1);
  const inputs = ['a', 'b', 'c', 'd'].map((name) => ({
    name,
    values: Float64Array.from({ length: 120 }, () => random.between(1, 3)),
  }));
  const [a, b, c, d] = inputs.map(({ values }) => values);
  const values = a.map((_, i) => Math.exp(a[i] / b[i] ** 2) * (2 + Math.sin(c[i] - d[i])));
  const [{ groups }] = groupingsOf(new Sample({ inputs, target: { name: 'y', values } }, AS_MEASURED));
  expect(groups.map((group) => valuesOf(group, inputs, 1)[0])).toEqual([
    expect.closeTo(a[0] / b[0] ** 2, 9),
    expect.closeTo(c[0] - d[0], 9),
  ]);
});

test.each<[string, (a: number, b: number) => number]>([
  ['a denominator', (a, b) => 7 - b + (a * b) / (1.3 + a + 0.4 * a * a)],
  ['an exponent', (a, b) => 3 / (1 + Math.exp(0.7 * a - 1.1 * b + 0.35))],
])('finds a sum in %s', (_, law) => {
  const rows = rowsOf(120, 1, (random) => {
    const [a, b] = [random.between(0.5, 5), random.between(0.5, 5)];
    return { a, b, y: law(a, b) };
  });
  const fitted = fit(rows, { model: 'equation', validate: false });
  expect([fitted.verdict, fitted.predict([{ a: 20, b: 11 }]).rows]).toEqual([
    'exact',
    [[expect.closeTo(law(20, 11), 4)]],
  ]);
});

test('an input may be an exponent', () => {
  const rows = rowsOf(40, 1, (random) => {
    const [r, n] = [random.between(0.01, 0.2), random.between(1, 9)];
    return { r, n, y: (1 + r) ** -n };
  });
  expect(fit(rows, { model: 'equation', validate: false }).text).toMatch(/Exact, to[^]*\ny = \(r \+ 1\)\^\(-n\)\n/);
});

test('under noise a root is not taken for the cosine that it resembles', () => {
  const rows = rowsOf(200, 1, (random) => {
    const [m, v, c] = [random.between(1, 5), random.between(1, 2), random.between(3, 10)];
    return { m, v, c, y: m / Math.sqrt(1 - (v / c) ** 2) + random.noise(0.01) };
  });
  expect(fit(rows, { model: 'equation', validate: false }).text).toContain('y = m/sqrt(1 - v^2/c^2)\n');
});

test('a wave that fades is not taken for several steady ones', () => {
  const law = (t: number): number => 1.5 + 2 * Math.exp(-0.5 * t) * Math.cos(6.3 * t + 2);
  const rows = rowsOf(200, 1, (random, i) => ({ t: i / 25, y: law(i / 25) + random.noise(0.02) }));
  const [[value]] = fit(rows, { model: 'equation', validate: false }).predict([{ t: -2 }]).rows;
  expect(Math.abs(Number(value) - law(-2))).toBeLessThan(0.3);
});

test('errors that follow inputs which the formula does not read are a pattern', () => {
  const random = new Random(1);
  const [a, b, c] = [0, 0, 0].map(() => Float64Array.from({ length: 300 }, () => random.between(-1, 1)));
  const inputs = [a, b, c].map((values) => ({ name: '', values }));
  const target = { name: 'y', values: a.map((value, row) => value + b[row] * c[row]) };
  expect(verdictOn([term(1, { input: 0, power: 1 })], { inputs, target })).toBe('approximation');
});

test('a gap in a series is filled from the rows around it', () => {
  const rows = rowsOf(90, 1, (_, i) => ({ t: i / 10, x: Math.sin(i / 5), y: i % 2 ? null : Math.cos(i / 5) }));
  const { text, notes } = fit(rows.slice(0, -1), { time: 't', target: 'x', validate: false });
  expect(text).toContain('dx/dt = 2*y\n');
  expect(notes).toEqual(['Filled 44 of the missing numbers from the rows before and after.']);
});

test.each([3, 5, 7])('a series that matches all %i decimals is not exact', (decimals) => {
  const x = Float64Array.from({ length: 200 }, (_, i) => i / 200);
  const values = x.map((each) => Number(Math.log(2 + each).toFixed(decimals)));
  const series = Array.from({ length: decimals }, (_, power) => term(0.1, { input: 0, power }));
  expect(verdictOn(simplified(series), { inputs: [{ name: 'x', values: x }], target: { name: 'y', values } })).toMatch(
    /untested|approximation/,
  );
});

test('an input that is nearly a plain factor is divided out', () => {
  const random = new Random(1);
  const [a, b] = [0, 0].map(() => ({
    name: '',
    values: Float64Array.from({ length: 50 }, () => random.between(1, 3)),
  }));
  const rough = [term(3, { input: 0, power: -2 }, nest([term(1, { input: 1, power: 1 })], 'exp')), term(0.001)];
  expect(withoutFactors(rough, new Sample({ inputs: [a, b], target: a }, AS_MEASURED))).toEqual([
    { groups: [[term(1, { input: 1, power: 1 })]], divisor: [{ input: 0, power: -2 }] },
  ]);
});

test.each([
  ['3.5*a*b/(a + 1.2)', (a: number, b: number) => (3.5 * a * b) / (a + 1.2)],
  ['3.5*a^2 + 0.7*b - 12', (a: number, b: number) => 3.5 * a * a + 0.7 * b - 12],
  ['3.5004*a^2 + 0.7*b', (a: number, b: number) => 3.5004 * a * a + 0.7 * b],
])('the rounding of a table does not show in the constants of %s', (law, of) => {
  const rows = rowsOf(60, 1, (random) => {
    const [a, b] = [0, 1].map(() => Number(random.between(1, 5).toFixed(2)));
    return { a, b, y: Number(of(a, b).toFixed(4)) };
  });
  expect(fit(rows, { model: 'equation', validate: false }).text).toContain(`y = ${law}\n`);
});

test('a target whose mean is 0, and that no input tells, has the equation 0', () => {
  const column = (values: number[]) => ({ name: '', values: Float64Array.from(values) });
  const data = { inputs: [column([1, 1, 1, 1, 1, 1])], target: column([1, -1, 2, -2, 3, -3]) };
  expect([...valuesOf(findEquation({ data, rounds: 1 }), data.inputs, 6)]).toEqual([0, 0, 0, 0, 0, 0]);
});
