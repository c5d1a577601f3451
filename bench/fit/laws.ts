// Textbook laws. Each has a range to sample, and a far wider one in which a formula must still hold.
import type { Known } from './tables.js';

const { sin, cos, tan, exp, log, sqrt, asin, atan, PI } = Math;

export interface Law extends Known {
  readonly far: Known['ranges'];
}

type Range = readonly [low: number, high: number, farLow?: number, farHigh?: number];

/** Unless stated, the far range reaches from a quarter of the lowest value to four times the highest. */
function law(name: string, variables: Record<string, Range>, of: Known['of']): Law {
  const mapped = (pick: (range: Range) => [number, number]): Known['ranges'] =>
    Object.fromEntries(Object.entries(variables).map(([variable, range]) => [variable, pick(range)]));
  const far = mapped(([low, high, farLow = low / 4, farHigh = high * 4]) => [farLow, farHigh]);
  return { name, ranges: mapped(([low, high]) => [low, high]), far, of };
}

const U: Range = [1, 5];
const ANGLE: Range = [0.1, 3, -6, 12];

/** The laws that were at hand while the search was written. */
export const DEVELOPMENT_LAWS: readonly Law[] = [
  law('gravitation', { m1: [1e3, 1e4], m2: [10, 90], r: [2, 20] }, (m1, m2, r) => (6.674e-11 * m1 * m2) / r ** 2),
  law('pendulum', { l: [0.2, 3], g: [2, 20] }, (l, g) => 2 * PI * sqrt(l / g)),
  law('mechanical energy', { m: U, v: [1, 12], h: U }, (m, v, h) => (m * v * v) / 2 + 9.81 * m * h),
  law('distance fallen', { u: U, a: U, t: U }, (u, a, t) => u * t + (a * t * t) / 2),
  law('range of a throw', { v: [5, 30], a: [0.1, 1.4, -3, 6] }, (v, a) => (v * v * sin(2 * a)) / 9.81),
  law('thin lens', { u: U, v: U }, (u, v) => (u * v) / (u + v)),
  law('centre of mass', { m1: U, m2: U, r1: U, r2: U }, (m1, m2, r1, r2) => (m1 * r1 + m2 * r2) / (m1 + m2)),
  law('relativistic mass', { m: U, v: [1e7, 2.7e8, 0, 2.9e8] }, (m, v) => m / sqrt(1 - (v / 2.998e8) ** 2)),
  law('adding velocities', { u: U, v: U, c: [3, 8] }, (u, v, c) => (u + v) / (1 + (u * v) / c ** 2)),
  law('law of cosines', { a: U, b: U, g: ANGLE }, (a, b, g) => sqrt(a * a + b * b - 2 * a * b * cos(g))),
  law('refraction', { n: [1.1, 2.5, 1, 8], a: [0.1, 1.5, -3, 6] }, (n, a) => asin(sin(a) / n)),
  law('decay', { n: [100, 900], k: [0.1, 1, 0, 2], t: [0.2, 4, 0, 8] }, (n, k, t) => n * exp(-k * t)),
  law('charging', { v: U, t: U, r: [1, 3], c: [0.5, 2] }, (v, t, r, c) => v * (1 - exp(-t / (r * c)))),
  law('isothermal work', { n: U, t: [250, 400], a: U, b: U }, (n, t, a, b) => 8.314 * n * t * log(b / a)),
  law('Michaelis-Menten', { e: U, s: [0.1, 10] }, (e, s) => (3.7 * e * s) / (1.8 + s)),
  law('Lorentz force', { e: U, b: U, v: U, a: ANGLE }, (e, b, v, a) => e + b * v * sin(a)),
  law('impedance', { r: U, w: [0.5, 3], l: U, c: [0.1, 1] }, (r, w, l, c) => sqrt(r * r + (w * l - 1 / (w * c)) ** 2)),
  law('radiation', { a: U, t: [300, 700], s: [200, 500] }, (a, t, s) => 5.67e-8 * a * (t ** 4 - s ** 4)),
  law('normal density', { x: [-3, 3, -8, 8], s: [1, 3] }, (x, s) => exp(-(x * x) / (2 * s * s)) / (s * sqrt(2 * PI))),
  law('Planck', { f: U, t: [0.5, 3] }, (f, t) => f ** 3 / (exp((1.44 * f) / t) - 1)),
  law('distance', { a: U, b: U, c: U, d: U }, (a, b, c, d) => sqrt((a - b) ** 2 + (c - d) ** 2)),
  law('damped wave', { a: U, t: [0, 8, 0, 16] }, (a, t) => a * exp(-0.3 * t) * cos(2.7 * t + 0.6)),
  law('Doppler', { f: [200, 900], u: [0, 100, 0, 300], v: [0, 150, 0, 280] }, (f, u, v) => (f * (343 + u)) / (343 - v)),
  law('van der Waals', { t: [280, 500], v: [0.15, 1, 0.1, 4] }, (t, v) => (0.0831 * t) / (v - 0.043) - 3.64 / v ** 2),
  law('Arrhenius', { a: U, t: [280, 400, 250, 800] }, (a, t) => 1e6 * a * exp(-5200 / t)),
  law('interference', { i: U, j: U, d: ANGLE }, (i, j, d) => i + j + 2 * sqrt(i * j) * cos(d)),
  law('phase', { w: U, l: U, r: [2, 20] }, (w, l, r) => atan((w * l) / r)),
  law('incline', { m: U, a: [0.1, 1.4, -3, 6], u: [0.1, 0.9] }, (m, a, u) => 9.81 * m * (sin(a) - u * cos(a))),
  law('banked curve', { r: [10, 90], a: [0.1, 1, 0.02, 1.4] }, (r, a) => sqrt(9.81 * r * tan(a))),
  law('ring', { q: U, x: U, r: U }, (q, x, r) => (q * x) / (x * x + r * r) ** 1.5),
  law(
    'Lorentz shift',
    { x: [5, 9], u: [1, 2.7, 0.1, 2.9], t: [1, 2], c: [3, 5, 3, 20] },
    (x, u, t, c) => (x - u * t) / sqrt(1 - (u / c) ** 2),
  ),
  law('adiabat', { p: U, a: U, b: U }, (p, a, b) => p * (a / b) ** 1.4),
  law('resonance', { f: U, w: U, o: U }, (f, w, o) => f / sqrt((o * o - w * w) ** 2 + 4 * w * w)),
  law('logistic growth', { k: U, t: [0, 10, 0, 40] }, (k, t) => k / (1 + 20 * exp(-0.8 * t))),
  law('travelling wave', { a: U, x: [0, 5, 0, 10], t: [0, 3, 0, 6] }, (a, x, t) => a * sin(1.7 * x - 3.1 * t)),
  law('compound interest', { p: [100, 900], r: [0.02, 0.4, 0, 0.6], n: [1, 10, 1, 15] }, (p, r, n) => p * (1 + r) ** n),
];

/** Written later, to test the search on laws that it was not made for. */
export const FRESH_LAWS: readonly Law[] = [
  law('Kepler', { a: [1, 30], m: [0.5, 5] }, (a, m) => sqrt(a ** 3 / m)),
  law(
    'Poiseuille',
    { p: [100, 900], r: [0.01, 0.05], e: [0.001, 0.01], l: U },
    (p, r, e, l) => (PI * p * r ** 4) / (8 * e * l),
  ),
  law(
    'Bernoulli',
    { d: [700, 1300], v: [1, 9], h: [0, 6], p: [1e4, 9e4] },
    (d, v, h, p) => p + (d * v * v) / 2 + 9.81 * d * h,
  ),
  law('Carnot', { q: [10, 90], c: [200, 330], h: [350, 900] }, (q, c, h) => q * (1 - c / h)),
  law('voltage divider', { v: [1, 24], a: [100, 900], b: [100, 900] }, (v, a, b) => (v * b) / (a + b)),
  law('Atwood machine', { m: [3, 9], n: [0.5, 2.5] }, (m, n) => (9.81 * (m - n)) / (m + n)),
  law(
    'elastic collision',
    { m: U, n: U, u: U, v: [-5, -1, -20, -0.25] },
    (m, n, u, v) => ((m - n) * u + 2 * n * v) / (m + n),
  ),
  law('Malus', { i: U, a: ANGLE }, (i, a) => i * cos(a) ** 2),
  law('Bragg', { d: U, a: [0.1, 1.4, -3, 6], n: [1, 4] }, (d, a, n) => (2 * d * sin(a)) / n),
  law('Compton', { e: [0.1, 2], a: ANGLE }, (e, a) => e / (1 + (e / 0.511) * (1 - cos(a)))),
  law('energy and momentum', { p: U, m: U, c: [1, 3] }, (p, m, c) => sqrt((p * c) ** 2 + (m * c * c) ** 2)),
  law('rocket', { v: [2000, 4500], m: [20, 90], e: [2, 15] }, (v, m, e) => v * log(m / e)),
  law('cooling', { s: [0, 30], a: [50, 100], t: [0, 30] }, (s, a, t) => s + (a - s) * exp(-0.07 * t)),
  law('barometer', { p: [900, 1100], h: [0, 9000], t: [230, 310] }, (p, h, t) => p * exp((-0.0342 * h) / t)),
  law('damped frequency', { k: [10, 50], m: [1, 3], b: [0.5, 5, 0.1, 5] }, (k, m, b) =>
    sqrt(k / m - (b / (2 * m)) ** 2),
  ),
  law('lensmaker', { n: [1.3, 2, 1.1, 4], a: U, b: U }, (n, a, b) => (n - 1) * (1 / a + 1 / b)),
  law('vis-viva', { m: U, r: [1, 3], a: [2, 8] }, (m, r, a) => sqrt(m * (2 / r - 1 / a))),
  law('Fermi-Dirac', { e: [0, 4, 0, 8], u: [1, 3], t: [0.3, 1.5] }, (e, u, t) => 1 / (exp((e - u) / t) + 1)),
  law(
    'trajectory',
    { x: [1, 10], v: [10, 20], a: [0.4, 1.2, 0.1, 1.4] },
    (x, v, a) => x * tan(a) - (9.81 * x * x) / (2 * (v * cos(a)) ** 2),
  ),
  law('Lennard-Jones', { e: U, r: [0.95, 2, 0.8, 4] }, (e, r) => 4 * e * (r ** -12 - r ** -6)),
];

/** From outside physics, with their usual constants, and at hand in development. They are run as the Feynman equations are. */
export const OTHER_FIELDS: readonly Known[] = [
  law('competitive inhibition', { v: U, s: [0.1, 10], i: [0, 5] }, (v, s, i) => (v * s) / (1.7 * (1 + i / 0.6) + s)),
  law('substrate inhibition', { m: U, s: [0.1, 20] }, (m, s) => (m * s) / (2.3 + s + (s * s) / 7.1)),
  law('Hill', { e: U, c: [0.2, 10], k: U }, (e, c, k) => (e * c ** 2.8) / (k ** 2.8 + c ** 2.8)),
  law('Nernst', { t: [275, 320], z: [1, 3], o: [1, 150], i: [1, 150] }, (t, z, o, i) => (0.08617 * t * log(o / i)) / z),
  law('Henderson-Hasselbalch', { k: [3, 9], a: U, h: U }, (k, a, h) => k + Math.log10(a / h)),
  law('Antoine', { t: [1, 100] }, (t) => 10 ** (8.07131 - 1730.63 / (233.426 + t))),
  law(
    'Eyring',
    { t: [280, 400], h: [40, 50], s: [-0.05, 0.05] },
    (t, h, s) => 2.08e10 * t * exp((s - h / t) / 0.008314),
  ),
  law('oral dose', { d: [50, 500], t: [0.1, 24] }, (d, t) => 0.031 * d * (exp(-0.12 * t) - exp(-0.9 * t))),
  law('Du Bois', { w: [40, 120], h: [140, 200] }, (w, h) => 0.007184 * w ** 0.425 * h ** 0.725),
  law('Cockcroft-Gault', { a: [20, 90], w: [40, 120], c: [0.5, 4] }, (a, w, c) => ((140 - a) * w) / (72 * c)),
  law('Gompertz', { a: U, t: [0, 12] }, (a, t) => a * exp(-4.2 * exp(-0.45 * t))),
  law('Ricker', { n: [1, 9], r: [0.2, 2], k: [3, 9] }, (n, r, k) => n * exp(r * (1 - n / k))),
  law('Beddington-DeAngelis', { n: [1, 20], p: U }, (n, p) => (0.8 * n * p) / (1 + 0.3 * n + 0.55 * p)),
  law('selection', { p: [0.05, 0.95], s: [0.05, 0.9] }, (p, s) => p / (1 - s * (1 - p) ** 2)),
  law('annuity', { p: U, r: [0.01, 0.15], n: [2, 30] }, (p, r, n) => (p * r) / (1 - (1 + r) ** -n)),
  law('constant elasticity', { k: [1, 9], l: [1, 9] }, (k, l) => 1.6 * (0.35 * k ** -0.5 + 0.65 * l ** -0.5) ** -2),
  law('Elo', { a: [1200, 2200], b: [1200, 2200] }, (a, b) => 1 / (1 + 10 ** ((b - a) / 400))),
  law('universal scalability', { n: [1, 64], s: [0.01, 0.2] }, (n, s) => n / (1 + s * (n - 1) + 0.002 * n * (n - 1))),
  law('Manning', { b: U, h: U, s: [0.001, 0.02] }, (b, h, s) => 66 * ((b * h) / (b + 2 * h)) ** (2 / 3) * sqrt(s)),
  law('wind chill', { t: [-40, 5], v: [5, 80] }, (t, v) => 13.12 + 0.6215 * t + (0.3965 * t - 11.37) * v ** 0.16),
];

/** The same kind, written once the search was finished, and never used to change it. */
export const FRESH_FIELDS: readonly Known[] = [
  law('order quantity', { d: [100, 9000], s: [5, 90], h: U }, (d, s, h) => sqrt((2 * d * s) / h)),
  law('real interest', { i: [0, 0.3], p: [-0.02, 0.25] }, (i, p) => (1 + i) / (1 + p) - 1),
  law('Gordon', { d: U, r: [0.08, 0.2], g: [0, 0.06] }, (d, r, g) => (d * (1 + g)) / (r - g)),
  law('portfolio risk', { w: [0, 1], a: [0.05, 0.4], b: [0.05, 0.4] }, (w, a, b) =>
    sqrt((w * a) ** 2 + ((1 - w) * b) ** 2 + 0.6 * w * (1 - w) * a * b),
  ),
  law('Bass', { m: U, t: [0, 20] }, (m, t) => (m * (1 - exp(-0.41 * t))) / (1 + 12.67 * exp(-0.41 * t))),
  law('Amdahl', { p: [0.1, 0.99], s: [1, 32] }, (p, s) => 1 / (1 - p + p / s)),
  law('queue', { l: [0.5, 4], m: [4.5, 9] }, (l, m) => l / (m * (m - l))),
  law('Shannon', { b: U, s: [1, 100], n: U }, (b, s, n) => b * Math.log2(1 + s / n)),
  law('entropy', { p: [0.01, 0.99] }, (p) => -p * Math.log2(p) - (1 - p) * Math.log2(1 - p)),
  law('Bayes', { p: [0.01, 0.5], s: [0.5, 1], c: [0.5, 0.99] }, (p, s, c) => (s * p) / (s * p + (1 - c) * (1 - p))),
  law('von Bertalanffy', { l: [20, 90], k: [0.1, 0.6], t: [0, 12] }, (l, k, t) => l * (1 - exp(-k * (t + 0.7)))),
  law('Jukes-Cantor', { p: [0.01, 0.7] }, (p) => -0.75 * log(1 - (4 * p) / 3)),
  law('Goldman', { k: [2, 20], n: [100, 160], i: [100, 160] }, (k, n, i) => 26.7 * log((k + 0.04 * n) / (i + 0.6))),
  law('alveolar gas', { f: [0.21, 1], p: [500, 780], c: [25, 60] }, (f, p, c) => f * (p - 47) - c / 0.8),
  law('Magnus', { h: [0.1, 1], t: [-20, 45] }, (h, t) => 6.112 * h * exp((17.62 * t) / (243.12 + t))),
  law('BET', { v: U, x: [0.02, 0.7] }, (v, x) => (40 * v * x) / ((1 - x) * (1 + 39 * x))),
  law(
    'Debye-Hückel',
    { z: [1, 3], i: [0.001, 0.1], a: [3, 9] },
    (z, i, a) => (-0.509 * z * z * sqrt(i)) / (1 + 0.329 * a * sqrt(i)),
  ),
  law('runoff', { p: [40, 200], s: [20, 150] }, (p, s) => (p - 0.2 * s) ** 2 / (p + 0.8 * s)),
  law('Weibull', { t: [0.1, 5], l: [2, 5], k: [0.5, 3] }, (t, l, k) => exp(-((t / l) ** k))),
  law('Swamee-Jain', { e: [1e-5, 0.01], r: [5e3, 1e6] }, (e, r) => 0.25 / Math.log10(e / 3.7 + 5.74 / r ** 0.9) ** 2),
];
