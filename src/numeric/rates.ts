// Derivatives over time, from polynomials through each row's neighbours.
import { indices } from '../logic/collections.js';
import { sum, sumBy } from '../logic/sums.js';
import { gathered, thinned, type Column, type Table } from './data.js';
import { productCount, Regression } from './least-squares.js';
import { isStepped, type Stretch } from './runs.js';
import { deviation, median } from './statistics.js';
import { readUnit, times as unitTimes, unitText } from './units.js';
import { vector } from './vectors.js';

/** Rows at which rates are estimated, and on which a window is tried. */
const MOST_SITES = 600;
const PROBES = 150;
/** Exact data want the narrowest window, and noisy data a wide one. */
const WINDOWS = [4, 6, 9, 14, 21, 32, 48, 72, 110, 170].map((reach): Window => ({ reach, degree: 6 }));
/** For exact data that change much from row to row. */
const SUPPLE: Window = { reach: 6, degree: 10 };
const DIFFERENCES: Window = { reach: 1, degree: 2 };
/** No wider window is tried after one that misses by so many times the least. */
const HOPELESS = 4;

/** In rows. Over a longer one a curve would be a guess. */
const LONGEST_GAP = 3;

/** A series is coarse if a narrow window suits it best, and still misses a row by this share of the deviation. */
const COARSE = { reach: 6, miss: 0.15 };

/** A site is left out if its row is missed by this many times as much as the site of this rank. */
const UNRESOLVED = { times: 6, rank: 0.9 };
/** Likewise for the doubt in its rate. */
const UNSURE = { times: 5, rank: 0.75 };

/** The rows on either side, and the most that a polynomial through them may have as its degree. */
interface Window {
  readonly reach: number;
  readonly degree: number;
}

/** A row, and the bounds of the run that it is in. */
interface Site extends Stretch {
  readonly row: number;
}

interface Series {
  readonly time: Column;
  readonly target: Column;
  readonly order: number;
  readonly stretches: readonly Stretch[];
  /** Columns that are constant within each stretch. */
  readonly stepped: Table;
}

function rateHeading(target: Column, time: Column, order: number): Omit<Column, 'values'> {
  const nameOf = (of: string, by: string): string => (order === 1 ? `d${of}/d${by}` : `d${order}${of}/d${by}${order}`);
  const name = nameOf(target.name, time.name);
  const symbol = nameOf(target.symbol ?? target.name, time.symbol ?? time.name);
  // A column such as `year` is named by its unit.
  const [above, below] = [target.unit ?? '', time.unit ?? time.calendar?.unit ?? time.name].map(readUnit);
  return {
    name,
    ...(symbol !== name && { symbol }),
    ...(above && below && { unit: unitText(unitTimes(above, below, -order)) }),
  };
}

/**
 * The table at some of its rows, smoothed, the target's derivatives there up to that order, and the usual error of the
 * last of them. No number may be missing.
 */
export function withRates(
  table: Table,
  { time, target, order, stretches, stepped }: Series,
): { table: Table; rates: Column[]; doubt: number } {
  const moving = table.filter((column) => !column.labels && column !== time && !stepped.includes(column));
  const inner = stretches.flatMap(({ start, end }) =>
    indices(end - start - 2).map((i) => ({ row: start + 1 + i, start, end })),
  );
  const spaced = alongPath(inner, moving);
  const windows = new Map(moving.map((column) => [column, windowFor(time.values, column.values, spaced)]));
  const own = windows.get(target)!;
  // A curve with two more terms shows both what the usual one misses and how far noise moves it.
  const gapAt = (site: Site): number =>
    curveAt(time.values, target.values, site, { ...own, reach: Math.max(2, own.reach) }, false, 2)[order] -
    curveAt(time.values, target.values, site, own, false)[order];
  const sites = surest(
    resolved(spaced, time.values, target.values, own).map((site) => ({ ...site, gap: Math.abs(gapAt(site)) })),
  );
  const curves = new Map(
    [...windows].map(([column, window]) => [
      column,
      sites.map((site) => curveAt(time.values, column.values, site, window, false)),
    ]),
  );
  const derivative = (column: Column, times: number): Float64Array =>
    Float64Array.from(curves.get(column)!, (curve) => curve[times]);
  const rows = sites.map(({ row }) => row);
  return {
    doubt: Math.sqrt(sumBy(sites, ({ gap }) => gap ** 2) / sites.length),
    table: table.map((column) => ({
      ...column,
      values: curves.has(column) ? derivative(column, 0) : gathered(column.values, rows),
    })),
    rates: indices(order).map((i) => ({
      ...rateHeading(target, time, i + 1),
      values: derivative(target, i + 1),
    })),
  };
}

/** With each short gap inside a run filled from the rows around it: by a curve or, for a setting, by the value before. */
export function bridged(column: Column, times: Float64Array, runs: readonly Stretch[]): Column {
  const { values } = column;
  if (!values.includes(NaN)) return column;
  const isSetting = isStepped(column);
  const whole = values.slice();
  for (const { start, end } of runs) {
    const known = indices(end - start)
      .map((i) => start + i)
      .filter((row) => !Number.isNaN(values[row]));
    for (let i = 1; i < known.length; i++) {
      if (known[i] - known[i - 1] > LONGEST_GAP + 1) continue;
      for (let row = known[i - 1] + 1; row < known[i]; row++) {
        const before = known.slice(Math.max(0, i - WINDOWS[0].reach), i);
        const rows = [...before, row, ...known.slice(i, i + WINDOWS[0].reach)];
        const around = gathered(values, rows.with(before.length, known[i - 1]));
        const site = { row: before.length, start: 0, end: rows.length };
        whole[row] = isSetting
          ? values[known[i - 1]]
          : curveAt(gathered(times, rows), around, site, WINDOWS[0], true)[0];
      }
    }
  }
  return { ...column, values: whole };
}

/** Sites at even steps along the path, since a system that has come to rest says the same in every row. */
function alongPath(sites: readonly Site[], columns: Table): Site[] {
  const scales = columns.map(({ values }) => deviation(values) || 1);
  const steps = sites.map(({ row }) =>
    Math.hypot(...columns.map(({ values }, i) => (values[row + 1] - values[row - 1]) / scales[i])),
  );
  const [length, least] = [sum(steps) || 1, 0.2 / sites.length];
  let covered = 0;
  return sites.filter((_, i) => {
    const before = Math.floor(covered);
    covered += MOST_SITES * ((0.8 * steps[i]) / length + least);
    return Math.floor(covered) > before;
  });
}

/** The window that best predicts a row from its neighbours. In a coarse series a curve would swing, so it takes plain differences. */
function windowFor(times: Float64Array, values: Float64Array, sites: readonly Site[]): Window {
  const probes = thinned(sites, PROBES);
  const lossAt = (window: Window): number => sumBy(probes, (site) => missAt(times, values, site, window) ** 2);
  let [best, least] = [WINDOWS[0], Infinity];
  for (const window of WINDOWS) {
    const loss = lossAt(window);
    if (loss < least) [best, least] = [window, loss];
    else if (loss > HOPELESS * least) break;
  }
  if (best.reach <= COARSE.reach && least > probes.length * (COARSE.miss * deviation(values)) ** 2) return DIFFERENCES;
  // At a run's ends it swings widely, and those sites are left out anyway.
  const usualMiss = (window: Window): number =>
    median(Float64Array.from(probes, (site) => missAt(times, values, site, window)));
  return best === WINDOWS[0] && HOPELESS * usualMiss(SUPPLE) < usualMiss(best) ? SUPPLE : best;
}

/** Without the sites at a run's ends, where a polynomial is least sure, and where values change faster than rows can follow. */
function resolved(sites: readonly Site[], times: Float64Array, values: Float64Array, window: Window): Site[] {
  const misses = Float64Array.from(sites, (site) => missAt(times, values, site, window));
  const most = UNRESOLVED.times * misses.toSorted()[Math.floor(UNRESOLVED.rank * misses.length)];
  return sites.filter(
    ({ row, start, end }, i) =>
      misses[i] <= most && Math.min(row - start, end - 1 - row) >= Math.min(window.reach, (end - start) / 2) / 4,
  );
}

/** Where a few rates are far less sure than the others, as in a spike, a formula would be bent to their errors. */
function surest<T extends { gap: number }>(sites: readonly T[]): T[] {
  const gaps = Float64Array.from(sites, ({ gap }) => gap).sort();
  const most = UNSURE.times * gaps[Math.floor(UNSURE.rank * gaps.length)];
  return sites.filter(({ gap }) => gap <= most);
}

function missAt(times: Float64Array, values: Float64Array, site: Site, window: Window): number {
  return Math.abs(curveAt(times, values, site, window, true)[0] - values[site.row]);
}

/** The value and two derivatives of a polynomial through the window. If `blind`, it does not use the row itself. */
function curveAt(
  times: Float64Array,
  values: Float64Array,
  { row, start, end }: Site,
  { reach, degree }: Window,
  blind: boolean,
  moreTerms = 0,
): number[] {
  const from = Math.max(start, Math.min(row - reach, end - 2 * reach - 1));
  const to = Math.min(end, from + 2 * reach + 1);
  const terms = Math.max(3, Math.min(degree + 1, to - from - 2)) + moreTerms;
  const centre = (times[from] + times[to - 1]) / 2;
  const half = (times[to - 1] - times[from]) / 2;
  // A product of two powers is a power, so each is summed once.
  const moments = vector(2 * terms - 1);
  const sums = vector(productCount(terms + 1));
  const withValue = productCount(terms);
  for (let other = from; other < to; other++) {
    if (blind && other === row) continue;
    const place = (times[other] - centre) / half;
    const value = values[other] - values[row];
    for (let i = 0, power = 1; i < moments.length; i++, power *= place) {
      moments[i] += power;
      if (i < terms) sums[withValue + i] += power * value;
    }
  }
  for (let i = 0, at = 0; i < terms; i++) for (let j = 0; j <= i; j++) sums[at++] = moments[i + j];
  const fit = new Regression(sums, terms).enterAll();
  const at = (times[row] - centre) / half;
  let coefficients = indices(terms).map((i) => fit.coefficient(i) + (i === 0 ? values[row] : 0));
  return indices(3).map(() => {
    const value = coefficients.reduceRight((total, each) => total * at + each, 0);
    coefficients = coefficients.slice(1).map((each, i) => (each * (i + 1)) / half);
    return value;
  });
}
