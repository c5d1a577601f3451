// Finds the thresholds worth offering to the law learner, by growing a small decision tree for each kind of change.
import { sequenceBits } from '../../logic/bits.js';
import { checkpoint } from '../../logic/halting.js';
import type { Feature, Gap } from './features.js';

const MOST_DEPTH = 6;
/** The thresholds that are kept at each node: the best, and its nearest rivals. */
const RIVALS = 2;
/** Among noisy readings, a rival must gain this share of what the best test does. Each one slows the law learner. */
const RIVAL_GAIN = 0.8;
/** The share of its bits that a feature pays here. The law learner asks the full price later. */
const DISCOUNT = 0.25;
const TEST_BITS = 8;
/** What it saves to compare two noisy numbers with no constant between them. */
const CONSTANT_BITS = 8;

/** A number for each case, or not a number. One without a feature is a test that the law learner has anyway. */
export interface Column {
  readonly values: Float64Array;
  readonly feature?: Feature;
  /** The cases that have a number, in its order. */
  order?: number[];
}

export interface Split extends Gap {
  readonly column: Column;
  readonly gain: number;
  readonly merit: number;
}

/** `outcomes` has 1 where the change happened, 0 where it did not, and -1 where the case does not tell. */
export function splitsFor(columns: readonly Column[], outcomes: Int8Array, isExact: boolean, depth = 0): Split[] {
  const [misses, hits] = [0, 1].map((wanted) =>
    outcomes.reduce((count, outcome) => count + Number(outcome === wanted), 0),
  );
  if (hits === 0 || misses === 0 || depth === MOST_DEPTH) return [];
  const splits = columns
    .flatMap((column) => bestSplit(column, outcomes, { hits, misses, isExact }) ?? [])
    // Without noise every exception has a cause, however little explaining it saves.
    .filter(({ gain, column: { feature } }) => isExact || gain > (feature?.bits ?? TEST_BITS))
    .sort((a, b) => b.merit - a.merit);
  if (splits.length === 0) return [];
  const [{ column, low, gain }] = splits;
  const isRival = (split: Split): boolean =>
    split.column.feature !== undefined && (isExact || split.gain >= RIVAL_GAIN * gain);
  const sides = [(value: number) => value <= low, (value: number) => value > low, Number.isNaN].map((isIn) =>
    outcomes.map((outcome, i) => (isIn(column.values[i]) ? outcome : -1)),
  );
  return [
    ...splits.filter(isRival).slice(0, RIVALS),
    ...sides.flatMap((side) => splitsFor(columns, side, isExact, depth + 1)),
  ];
}

function bestSplit(
  column: Column,
  outcomes: Int8Array,
  node: { hits: number; misses: number; isExact: boolean },
): Split | undefined {
  checkpoint(outcomes.length);
  const { hits, misses, isExact } = node;
  const { values, feature } = column;
  const order = (column.order ??= orderOf(values));
  let [allHits, allMisses] = [0, 0];
  for (const i of order) {
    if (outcomes[i] === 1) allHits++;
    else if (outcomes[i] === 0) allMisses++;
  }
  const best = { low: 0, high: 0, bits: Infinity, price: Infinity };
  let [hitsBelow, missesBelow, low] = [0, 0, Infinity];
  for (const i of order) {
    if (outcomes[i] < 0) continue;
    if (low < values[i]) {
      const bits = sequenceBits(hitsBelow, missesBelow) + sequenceBits(allHits - hitsBelow, allMisses - missesBelow);
      const price = !isExact && feature?.right && low <= 0 && values[i] >= 0 ? bits - CONSTANT_BITS : bits;
      if (price < best.price) Object.assign(best, { low, high: values[i], bits, price });
    }
    low = values[i];
    hitsBelow += outcomes[i];
    missesBelow += 1 - outcomes[i];
  }
  if (best.bits === Infinity) return undefined;
  const gain = sequenceBits(hits, misses) - best.bits - sequenceBits(hits - allHits, misses - allMisses);
  return {
    column,
    low: best.low,
    high: best.high,
    gain,
    merit: gain - DISCOUNT * (feature?.bits ?? TEST_BITS) + best.bits - best.price,
  };
}

/** Most columns are tests of 0 or 1, which need no sorting. */
function orderOf(values: Float64Array): number[] {
  const [zeros, others]: number[][] = [[], []];
  for (let i = 0; i < values.length; i++) {
    if (values[i] === 0) zeros.push(i);
    else if (!Number.isNaN(values[i])) others.push(i);
  }
  const order = zeros.concat(others);
  return others.every((i) => values[i] === 1) ? order : order.sort((a, b) => values[a] - values[b]);
}
