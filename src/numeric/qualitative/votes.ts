// What the two qualitative learners take as evidence for a sign.
import { sumBy } from '../../logic/sums.js';
import { SURE, type Slope, type Slopes } from './slopes.js';

/** What one site says of one input. A sign gains the lean in its direction, and loses the doubt. */
export interface Vote {
  /** From -1, surely falling, to 1. */
  readonly lean: number;
  readonly doubt: number;
}

/** A site that is surely flat counts this much against a sign. It is well below 1, since a monotonic function may pause. */
const FLAT_WEIGHT = 0.2;
/** Pairs that are compared across each site. */
const PAIRS = 20;
/** Further away, the other inputs differ by more than their slopes can make up for. */
const MOST_NEIGHBOURS = 200;
/** In deviations. Of two pairs that are about this well aligned, the longer is better. */
const TUBE = 0.02;
/** The share of pairs that noise alone makes rise or fall. */
const CHANCE_CHANGES = 0.32;

/** Padé: the sign of the derivative at each site, weighted by how sure it is. */
export function derivativeVotes({ slopes }: Slopes): Vote[][] {
  return slopes.map((atSite) => atSite.map(({ value, error, flatness }) => voteOf(value / error, flatness)));
}

/** QUIN: among pairs of examples on either side of each site, how many more rise than fall. */
export function pairVotes({ around, sites, slopes }: Slopes): Vote[][] {
  const { target, inputs } = around.space;
  const columns = around.numeric.map((input) => inputs[input]);
  const weights = around.numeric.map((input) => Math.sign(around.metric.get(input)!));

  /** 1, -1 or, within the noise, 0. What the other inputs' small differences explain is taken off first. */
  const change = ([from, to]: number[], along: number, local: readonly Slope[]): number => {
    let rise = target[to] - target[from];
    for (const [i, values] of columns.entries()) if (i !== along) rise -= local[i].value * (values[to] - values[from]);
    return Math.abs(rise) > Math.SQRT2 * local[along].noise ? Math.sign(rise) : 0;
  };

  return sites.map((row, site) => {
    const nearest = around.nearest(row);
    return slopes[site].map(({ size, flatness }, along) => {
      const pairs = pairsAcross(row, nearest.subarray(0, Math.min(size, MOST_NEIGHBOURS)), along, columns, weights);
      if (pairs.length === 0) return { lean: 0, doubt: 0 };
      const majority = sumBy(pairs, (pair) => change(pair, along, slopes[site]));
      return voteOf(majority / Math.sqrt(CHANCE_CHANGES * pairs.length), flatness);
    });
  });
}

/** The score is in standard errors. */
function voteOf(score: number, flatness: number): Vote {
  const odds = (score / SURE) ** 4;
  const sureness = odds / (1 + odds);
  return { lean: Math.sign(score) * sureness, doubt: FLAT_WEIGHT * flatness * (1 - sureness) };
}

/** Pairs of neighbours, one before the row and one after it along an input, and close to it in the others. */
function pairsAcross(
  row: number,
  near: Int32Array,
  along: number,
  columns: Float64Array[],
  weights: number[],
): number[][] {
  const values = columns[along];
  const sides: { other: number; slant: number }[][] = [[], []];
  for (const other of near) {
    const step = values[other] - values[row];
    let aside = 0;
    for (let i = 0; i < columns.length; i++)
      if (i !== along) aside += weights[i] * (columns[i][other] - columns[i][row]) ** 2;
    if (step !== 0) sides[step < 0 ? 0 : 1].push({ other, slant: (Math.sqrt(aside) + TUBE) / Math.abs(step) });
  }
  const reach = (other: number): number => Math.abs(values[other] - values[row]);
  const [before, after] = sides.map((side) =>
    side
      .sort((a, b) => a.slant - b.slant)
      .slice(0, Math.min(PAIRS, Math.ceil(side.length / 2)))
      .map(({ other }) => other)
      .sort((a, b) => reach(b) - reach(a)),
  );
  // At the edge of the data, the row itself stands in for the missing side.
  const count = Math.min(before.length, after.length) || Math.max(before.length, after.length);
  return Array.from({ length: count }, (_, i) => [before[i] ?? row, after[i] ?? row]);
}
