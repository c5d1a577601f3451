// Finds the thresholds worth offering to the search for a body, by growing a small decision tree.
import { sequenceBits } from '../../logic/bits.js';
import { cheapestFew } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import type { Test } from '../laws/reference.js';
import type { Gap } from './features.js';

const MOST_DEPTH = 6;
/** The thresholds that are kept at each node: the best, and its nearest rivals. */
const RIVALS = 2;
/** Among noisy readings, a rival must gain this share of what the best test does. */
const RIVAL_GAIN = 0.8;
/** The share of its bits that a feature pays here. The search for a body asks the full price later. */
const DISCOUNT = 0.25;
/** What it saves to compare two numbers with no constant between them. */
const CONSTANT_BITS = 8;

/** A number for each case, as its rank among the distinct ones. */
export class Column {
  /** In order. */
  readonly levels: Float64Array;
  /** -1 where the case has no number. */
  readonly ranks: Int16Array;

  constructor(
    values: Float64Array,
    readonly bits: number,
    /** The tests that a threshold gives. Without, it is a test that the table has anyway. */
    readonly sidesOf?: (gap: Gap) => Test[],
    readonly isDifference = false,
  ) {
    const sorted = values.toSorted();
    let count = 0;
    for (const value of sorted)
      if (!Number.isNaN(value) && (count === 0 || value !== sorted[count - 1])) sorted[count++] = value;
    this.levels = sorted.subarray(0, count);
    this.ranks = new Int16Array(values.length).fill(-1);
    for (let i = 0; i < values.length; i++) {
      let [low, high] = [0, count - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (sorted[middle] < values[i]) low = middle + 1;
        else high = middle;
      }
      if (!Number.isNaN(values[i])) this.ranks[i] = low;
    }
  }
}

export interface Split extends Gap {
  readonly column: Column;
  readonly gain: number;
  readonly merit: number;
}

/** The cases in which something happened, and those in which it did not. */
export interface Node {
  readonly hits: readonly number[];
  readonly misses: readonly number[];
}

export function splitsFor(columns: readonly Column[], node: Node, isExact: boolean, depth = 0): Split[] {
  if (node.hits.length === 0 || node.misses.length === 0 || depth === MOST_DEPTH) return [];
  const splits = columns
    .flatMap((column) => bestSplit(column, node, isExact) ?? [])
    // Without noise every exception has a cause, however little explaining it saves.
    .filter(({ gain, column }) => isExact || gain > column.bits)
    .sort((a, b) => b.merit - a.merit);
  if (splits.length === 0) return [];
  const [{ column, low, gain }] = splits;
  const isRival = (split: Split): boolean =>
    split.column.sidesOf !== undefined && (isExact || split.gain >= RIVAL_GAIN * gain);
  const sideOf = (i: number): number => (column.ranks[i] < 0 ? 2 : Number(column.levels[column.ranks[i]] > low));
  const sides = [0, 1, 2].map((side) => ({
    hits: node.hits.filter((i) => sideOf(i) === side),
    misses: node.misses.filter((i) => sideOf(i) === side),
  }));
  return [
    ...splits.filter(isRival).slice(0, RIVALS),
    ...sides.flatMap((side) => splitsFor(columns, side, isExact, depth + 1)),
  ];
}

/** Under chance the threshold that tells most may leave a few hits out, and those would take a second law. */
export function enclosingSplit(columns: readonly Column[], node: Node, isExact: boolean): Split[] {
  const splits = columns.flatMap((column) => (column.sidesOf && bestSplit(column, node, isExact, true)) ?? []);
  return cheapestFew(splits, 1, ({ merit }) => -merit).filter(({ gain, column }) => gain > column.bits);
}

/** Counts by rank, after a place for the cases that have no number. */
const [HITS, MISSES] = [new Int32Array(2 ** 15), new Int32Array(2 ** 15)];

/** One that is `enclosing` has all hits on one side. */
export function bestSplit(
  column: Column,
  { hits, misses }: Node,
  isExact: boolean,
  enclosing = false,
): Split | undefined {
  checkpoint(hits.length);
  const { ranks, levels } = column;
  HITS.fill(0, 0, levels.length + 1);
  MISSES.fill(0, 0, levels.length + 1);
  for (const i of hits) HITS[ranks[i] + 1]++;
  for (const i of misses) MISSES[ranks[i] + 1]++;
  const [allHits, allMisses] = [hits.length - HITS[0], misses.length - MISSES[0]];
  const best = { low: 0, high: 0, bits: Infinity, price: Infinity };
  let [hitsBelow, missesBelow, low, lastKind] = [0, 0, NaN, 0];
  for (let rank = 0; rank < levels.length; rank++) {
    if (HITS[rank + 1] + MISSES[rank + 1] === 0) continue;
    const high = levels[rank];
    // The best cut never lies within a run of cases that went the same way (Fayyad and Irani).
    const kind = Math.sign(HITS[rank + 1]) - Math.sign(MISSES[rank + 1]);
    const isFree = column.isDifference && low <= 0 && high >= 0;
    const isBorder = kind === 0 || kind !== lastKind || isFree;
    if (isBorder && Number.isFinite(high - low) && !(enclosing && hitsBelow > 0 && hitsBelow < allHits)) {
      const bits = sequenceBits(hitsBelow, missesBelow) + sequenceBits(allHits - hitsBelow, allMisses - missesBelow);
      const price = bits - (isFree ? CONSTANT_BITS * (isExact ? DISCOUNT : 1) : 0);
      if (price < best.price) Object.assign(best, { low, high, bits, price });
    }
    low = high;
    lastKind = kind;
    hitsBelow += HITS[rank + 1];
    missesBelow += MISSES[rank + 1];
  }
  if (best.bits === Infinity) return undefined;
  const gain = sequenceBits(hits.length, misses.length) - best.bits - sequenceBits(HITS[0], MISSES[0]);
  return {
    column,
    low: best.low,
    high: best.high,
    gain,
    merit: gain - DISCOUNT * column.bits + best.bits - best.price,
  };
}
