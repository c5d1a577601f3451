import { indices } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { thinned, type Rows } from '../data.js';
import type { Neighbourhoods } from './neighbourhoods.js';

/** Rows at which slopes are estimated. More would place no threshold better. */
const MOST_SITES = 2000;
/** A slope of so many standard errors has a sure sign. */
export const SURE = 3;
/** A slope that is surely below this share of its input's usual one counts as none. */
const NEGLIGIBLE = 0.2;
/** An unclear slope is estimated again in up to so many larger neighbourhoods. */
const WIDENINGS = 2;
/** Of a standardised target: what arithmetic leaves where data are exact. */
const LEAST_NOISE = 1e-7;

/** A partial derivative at one row, in standard units. */
export interface Slope {
  readonly value: number;
  readonly error: number;
  /** From 0 to 1: how sure it is that the slope is negligible. */
  readonly flatness: number;
  /** The size of the neighbourhood, and the deviation of its rows from the fit. */
  readonly size: number;
  readonly noise: number;
}

export interface Slopes {
  readonly around: Neighbourhoods;
  readonly sites: Rows;
  /** By site, then as in `around.numeric`. */
  readonly slopes: readonly (readonly Slope[])[];
}

/** Estimates the partial derivatives at each row, by regression through its neighbours. */
export function slopesOf(around: Neighbourhoods): Slopes {
  const sites = thinned(indices(around.space.target.length), MOST_SITES);
  const { sizeIndex } = around.validate();
  const ladders = sites.map((row) => estimatesAt(row, around, sizeIndex));
  const usual = around.numeric.map((_, i) => Math.sqrt(mean(ladders.map((ladder) => ladder[i][0].value ** 2))));
  const slopes = ladders.map((ladder) =>
    ladder.map((estimates, i) => {
      const judged = estimates.map((slope) => {
        const bound = (Math.abs(slope.value) + slope.error) / (NEGLIGIBLE * usual[i]);
        return { ...slope, flatness: bound < 1 && !isSure(slope) ? 1 - bound ** 2 : 0 };
      });
      return judged.find((slope) => slope.flatness > 0 || isSure(slope)) ?? judged.at(-1)!;
    }),
  );
  return { around, sites, slopes };
}

type Estimate = Omit<Slope, 'flatness'>;

const isSure = ({ value, error }: Estimate): boolean => Math.abs(value) > SURE * error;

/** For each input, estimates from ever more neighbours. An input with few values may not vary among the nearest. */
function estimatesAt(row: number, around: Neighbourhoods, sizeIndex: number): Estimate[][] {
  const ladders = around.numeric.map((): Estimate[] => []);
  const isDone = (ladder: Estimate[]): boolean => ladder.length > WIDENINGS || ladder.some(isSure);
  for (const { fit, size } of around.fitsAround(row, around.nearest(row), sizeIndex)) {
    const noise = Math.max(LEAST_NOISE, Math.sqrt(fit.loss / Math.max(1, size - fit.count)));
    for (const [i, ladder] of ladders.entries()) {
      if (!fit.entered[i + 1] || isDone(ladder)) continue;
      ladder.push({ value: fit.coefficient(i + 1), error: noise * Math.sqrt(fit.uncertainty(i + 1)), size, noise });
    }
    if (ladders.every(isDone)) break;
  }
  return ladders.map((ladder) => (ladder.length > 0 ? ladder : [{ value: 0, error: Infinity, size: 0, noise: 1 }]));
}
