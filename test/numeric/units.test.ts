import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inBases, readUnit, splitHeader, unitText } from '../../src/numeric/units.js';
import { fit } from '../../src/views/models/fitted.js';
import { rowsOf } from './tables.js';

test.each([
  ['N', 'kg m s^-2', 1],
  ['kΩ·µF', 'ms', 1],
  ['J/(kg K)', 'm² s⁻² / K', 1],
  ['J/kg K', 'W*s/kg/K', 1],
  ['m/s', 'km per h', 3.6],
  ['kWh', 'MJ', 3.6],
  ['mM', 'mol/m3', 1],
  ['1/min', 'Hz', 1 / 60],
  ['-', '%', 100],
  ['EUR/g', 'EUR/kg', 1000],
])('%s is a multiple of %s', (first, second, ratio) => {
  const [a, b] = [first, second].map((text) => inBases(readUnit(text)!));
  expect(a.dimension).toEqual(b.dimension);
  expect(a.size / b.size).toBeCloseTo(ratio, 9);
});

test.each([
  ['speed (m/s)', { symbol: 'speed', unit: 'm/s' }],
  ['c[J/(kg K)]', { symbol: 'c', unit: 'J/(kg K)' }],
  ['t(ms)', { symbol: 't', unit: 'ms' }],
  ['log(x)', undefined],
  ['sales (2019)', undefined],
  ['rating (1-5)', undefined],
  ['(kg)', undefined],
])('the header %s', (header, expected) => expect(splitHeader(header)).toEqual(expected));

test('any text is no unit, or one that reads back as it is printed', () => {
  const pieces = fc.constantFrom('m', 'kg', 'µs', '/', '(', ')', '^', '-', '2', '1', '.', '²', ' ', '$', 'constructor');
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 6 }), (text) => {
      const unit = readUnit(text);
      if (unit) expect(readUnit(unitText(unit))).toEqual(unit);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a constant gets the unit that the law needs', () => {
  const rows = rowsOf(30, 1, (random) => {
    const [length, mass] = [random.between(1, 3), random.between(1, 3)];
    return { 'length (m)': length, 'mass (kg)': mass, 'period (s)': 2.006 * Math.sqrt(length) };
  });
  expect(fit(rows, { target: 'period', model: 'equation', validate: false }).text).toContain(
    'Units: period in s, length in m.\nConstants: 2.006 in s/m^0.5.\n\nperiod = 2.006*sqrt(length)\n',
  );
});

test('units lead to a law of many inputs', () => {
  const rows = rowsOf(120, 1, (random) => {
    const [v, r, c, t, u] = [0, 0, 0, 0, 0].map(() => random.between(1, 3));
    return {
      'v [V]': v,
      'u [V]': u,
      'r [kΩ]': r,
      'c [µF]': c,
      't [ms]': t,
      'i [mA]': ((v - u) / r) * Math.exp(-t / (r * c)),
    };
  });
  const fitted = fit(rows, { model: 'equation', validate: false });
  expect(fitted.verdict).toBe('exact');
  expect(fitted.predict([{ 'v [V]': 50, 'u [V]': 10, 'r [kΩ]': 20, 'c [µF]': 5, 't [ms]': 100 }]).rows).toEqual([
    [expect.closeTo(2 / Math.E, 6)],
  ]);
});
