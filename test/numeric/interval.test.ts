import { expect, test } from 'vitest';
import { estimate } from '../../src/numeric/interval.js';

// Student's density up to a factor, integrated by the midpoint rule in t = tan(angle).
function mass(degrees, upTo) {
  const [slices, end] = [20_000, Math.atan(upTo)];
  let total = 0;
  for (let i = 0.5; i < slices; i++) {
    const t = Math.tan((i * end) / slices);
    total += (1 + (t * t) / degrees) ** (-(degrees + 1) / 2) * (1 + t * t);
  }
  return (total * end) / slices;
}

test.each([2, 3, 4, 5, 10, 31, 100, 5001])('the interval of %i values holds 95% of the t distribution', (count) => {
  const { margin, deviation } = estimate(Array.from({ length: count }, (_, i) => i));
  const t = (margin / deviation) * Math.sqrt(count);
  expect(mass(count - 1, t) / mass(count - 1, Infinity)).toBeCloseTo(0.95, 7);
});

test('gives the sample deviation, and none for one value', () => {
  const { mean, deviation, margin } = estimate([2, 4, 9]);
  expect([mean, deviation]).toEqual([5, Math.sqrt(13)]);
  expect(margin).toBeCloseTo(4.302653 * Math.sqrt(13 / 3), 5);
  expect([estimate([3]), estimate([])]).toEqual([{ count: 1, mean: 3 }, undefined]);
});
