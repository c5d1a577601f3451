// Derivatives over time, from polynomials through each row's neighbours.
import { cheapest, indices } from '../logic/collections.js';
import { sum, sumBy } from '../logic/sums.js';
import { gathered, thinned, type Column, type Table } from './data.js';
import { addProducts, productCount, Regression } from './least-squares.js';
import type { Stretch } from './runs.js';
import { deviation } from './statistics.js';

/** Rows at which rates are estimated, and on which a window is tried. */
const MOST_SITES = 600;
const PROBES = 150;
const DEGREE = 6;
/** Rows on either side. Exact data want the narrowest window, and noisy data a wide one. */
const REACHES = [4, 6, 9, 14, 21, 32, 48, 72, 110, 170];

/** A series is coarse if a narrow window suits it best, and still misses a row by this share of the deviation. */
const COARSE = { reach: 6, miss: 0.15 };

/** A site is left out if its row is missed by this many times as much as the site of this rank. */
const UNRESOLVED = { times: 6, rank: 0.9 };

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

function rateName(name: string, time: string, order: number): string {
  return order === 1 ? `d${name}/d${time}` : `d${order}${name}/d${time}${order}`;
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
  const reaches = new Map(moving.map((column) => [column, reachFor(time.values, column.values, spaced)]));
  const sites = resolved(spaced, time.values, target.values, reaches.get(target)!);
  const curves = new Map(
    [...reaches].map(([column, reach]) => [
      column,
      sites.map((site) => curveAt(time.values, column.values, site, reach, false)),
    ]),
  );
  const derivative = (column: Column, times: number): Float64Array =>
    Float64Array.from(curves.get(column)!, (curve) => curve[times]);
  const rows = sites.map(({ row }) => row);
  // A curve with two more terms shows both what the usual one misses and how far noise moves it.
  const gaps = sites.map(
    (site, i) =>
      curveAt(time.values, target.values, site, Math.max(2, reaches.get(target)!), false, 2)[order] -
      curves.get(target)![i][order],
  );
  return {
    doubt: Math.sqrt(sumBy(gaps, (gap) => gap ** 2) / gaps.length),
    table: table.map((column) => ({
      ...column,
      values: curves.has(column) ? derivative(column, 0) : gathered(column.values, rows),
    })),
    rates: indices(order).map((i) => ({
      name: rateName(target.name, time.name, i + 1),
      values: derivative(target, i + 1),
    })),
  };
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
function reachFor(times: Float64Array, values: Float64Array, sites: readonly Site[]): number {
  const probes = thinned(sites, PROBES);
  const lossAt = (reach: number): number => sumBy(probes, (site) => missAt(times, values, site, reach) ** 2);
  const reach = cheapest(REACHES, lossAt);
  return reach <= COARSE.reach && lossAt(reach) > probes.length * (COARSE.miss * deviation(values)) ** 2 ? 1 : reach;
}

/** Without the sites at a run's ends, where a polynomial is least sure, and where values change faster than rows can follow. */
function resolved(sites: readonly Site[], times: Float64Array, values: Float64Array, reach: number): Site[] {
  const misses = Float64Array.from(sites, (site) => missAt(times, values, site, reach));
  const most = UNRESOLVED.times * misses.toSorted()[Math.floor(UNRESOLVED.rank * misses.length)];
  return sites.filter(
    ({ row, start, end }, i) =>
      misses[i] <= most && Math.min(row - start, end - 1 - row) >= Math.min(reach, (end - start) / 2) / 4,
  );
}

function missAt(times: Float64Array, values: Float64Array, site: Site, reach: number): number {
  return Math.abs(curveAt(times, values, site, reach, true)[0] - values[site.row]);
}

/** The value and two derivatives of a polynomial through the window. If `blind`, it does not use the row itself. */
function curveAt(
  times: Float64Array,
  values: Float64Array,
  { row, start, end }: Site,
  reach: number,
  blind: boolean,
  moreTerms = 0,
): number[] {
  const from = Math.max(start, Math.min(row - reach, end - 2 * reach - 1));
  const to = Math.min(end, from + 2 * reach + 1);
  const terms = Math.max(3, Math.min(DEGREE + 1, to - from - 2)) + moreTerms;
  const centre = (times[from] + times[to - 1]) / 2;
  const half = (times[to - 1] - times[from]) / 2;
  const sums = new Float64Array(productCount(terms + 1));
  const point = new Float64Array(terms + 1).fill(1);
  for (let other = from; other < to; other++) {
    if (blind && other === row) continue;
    for (let i = 1; i < terms; i++) point[i] = (point[i - 1] * (times[other] - centre)) / half;
    point[terms] = values[other] - values[row];
    addProducts(point, sums);
  }
  const fit = new Regression(sums, terms).enterAll();
  const at = (times[row] - centre) / half;
  let coefficients = indices(terms).map((i) => fit.coefficient(i) + (i === 0 ? values[row] : 0));
  return indices(3).map(() => {
    const value = coefficients.reduceRight((total, each) => total * at + each, 0);
    coefficients = coefficients.slice(1).map((each, i) => (each * (i + 1)) / half);
    return value;
  });
}
