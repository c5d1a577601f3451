import type { Known } from './tables.js';

const square = (size: number): Known['ranges'] => ({ x: [-size, size], y: [-size, size] });

/** Functions whose partial derivatives change sign along the axes, as a tree can say. */
export const SURFACES: readonly Known[] = [
  { name: 'x² - y²', ranges: square(10), of: (x, y) => x * x - y * y },
  { name: 'x y', ranges: square(10), of: (x, y) => x * y },
  { name: 'x³ - 3x + 2y', ranges: square(2.2), of: (x, y) => x ** 3 - 3 * x + 2 * y },
  { name: 'sin x + cos y', ranges: square(3), of: (x, y) => Math.sin(x) + Math.cos(y) },
  { name: 'x / y', ranges: { x: [-5, 5], y: [1, 4] }, of: (x, y) => x / y },
  {
    name: 'abs(x - 2) - y² / 5 + w',
    ranges: { ...square(6), w: [0, 5] },
    of: (x, y, w) => Math.abs(x - 2) - (y * y) / 5 + w,
  },
  { name: 'y sin x', ranges: square(3), of: (x, y) => y * Math.sin(x) },
  { name: 'exp(-x² - y²)', ranges: square(1.5), of: (x, y) => Math.exp(-x * x - y * y) },
  { name: 'x³ - y', ranges: square(10), of: (x, y) => x ** 3 - y },
  { name: 'sin x sin y', ranges: square(3), of: (x, y) => Math.sin(x) * Math.sin(y) },
];
