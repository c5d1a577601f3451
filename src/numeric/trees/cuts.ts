import { cheapest, increment, indices } from '../../logic/collections.js';
import { gathered, thinned, type Rows, type Table } from '../data.js';
import { roundBetween } from '../statistics.js';
import type { Test } from './tree.js';

/** Inputs are compared on this many rows. The winner's threshold is then placed with all of them. */
const SAMPLE_ROWS = 2000;
/** Thresholds that one pass over the rows tries. */
const EDGES = 16;
/** The commonest labels, which a test may name. */
const MOST_LABELS = 40;

/** Scores a set of rows by sums over them, so that one pass prices many cuts. */
export interface Scorer {
  readonly width: number;
  /** The fewest rows of a leaf. */
  readonly least: number;
  /** Adds a row to the `width` sums from `at` on. */
  add(row: number, sums: Float64Array, at: number): void;
  /** Lower is better. The costs of two sides are added. */
  cost(sums: Float64Array, rows: number): number;
  /** Compares inputs by their best cuts of these rows, the lowest first. By default their cost does. */
  ranking?(rows: Rows): (split: Split) => number;
}

/** The best cut of one input. */
export interface Split {
  readonly cost: number;
  /** How many rows pass its test. */
  readonly passed: number;
  /** The length of its choice among those that were tried. */
  readonly bits: number;
}

export interface Cut {
  readonly test: Test;
  /** The length of the test. */
  readonly bits: number;
}

/** The test that divides the rows at the least cost, if any leaves enough of them on both sides. */
export function bestCut(inputs: Table, rows: Rows, scorer: Scorer): Cut | undefined {
  if (rows.length < 2 * scorer.least || inputs.length === 0) return undefined;
  const sample = thinned(rows, SAMPLE_ROWS);
  const lenient = { ...scorer, least: Math.ceil((scorer.least * sample.length) / rows.length) };
  const splits = inputs.map(({ values, labels }) =>
    labels ? bestLabels(values, sample, lenient) : bestEdge(values, sample, edgesOf(values, sample), lenient),
  );
  const usable = indices(inputs.length).filter((each) => splits[each].cost < Infinity);
  if (usable.length === 0) return undefined;
  const rank = scorer.ranking?.(sample) ?? (({ cost }: Split): number => cost);
  const input = cheapest(usable, (each) => rank(splits[each]));

  const { values, labels } = inputs[input];
  const naming = 1 + Math.log2(usable.length);
  if (labels) {
    const { among } = bestLabels(values, rows, scorer);
    const bits = naming + Math.min(labels.length - 1, among.length * Math.log2(labels.length));
    return among.length > 0 ? { test: { input, among }, bits } : undefined;
  }
  const atMost = bestThreshold(values, rows, scorer);
  const choices = new Set(gathered(values, sample)).size - 1;
  return atMost === undefined ? undefined : { test: { input, atMost }, bits: naming + Math.log2(choices) };
}

/** Tries ever closer edges around the best so far, until no value lies between them. */
function bestThreshold(values: Float64Array, rows: Rows, scorer: Scorer): number | undefined {
  let [near, best] = [rows, NaN];
  for (let isExact = false; !isExact;) {
    const edges = edgesOf(values, thinned(near, SAMPLE_ROWS), best);
    const { index, cost } = bestEdge(values, rows, edges, scorer);
    if (cost === Infinity) return undefined;
    const [low, high] = [edges[index - 1] ?? -Infinity, edges[index + 1] ?? Infinity];
    best = edges[index];
    near = near.filter((row) => values[row] > low && values[row] < high && values[row] !== best);
    isExact = near.length === 0;
  }
  const next = rows.reduce((least, row) => (values[row] > best ? Math.min(least, values[row]) : least), Infinity);
  return roundBetween(best, next);
}

/** Distinct values that divide the rows evenly, in order. */
function edgesOf(values: Float64Array, rows: Rows, also = NaN): number[] {
  const sorted = gathered(values, rows).sort();
  const edges = indices(EDGES + 1).map((i) => sorted[Math.floor((i * sorted.length) / (EDGES + 1))]);
  return [...new Set(Number.isNaN(also) ? edges : [...edges, also])].sort((a, b) => a - b);
}

function bestEdge(values: Float64Array, rows: Rows, edges: number[], scorer: Scorer): Split & { index: number } {
  const bins = new Bins(edges.length + 1, scorer);
  for (const row of rows) {
    let low = 0;
    let high = edges.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[row] <= edges[middle]) high = middle;
      else low = middle + 1;
    }
    bins.add(row, low);
  }
  bins.close();
  let best = { index: 0, cost: Infinity, passed: 0 };
  for (const index of edges.keys()) {
    const cost = bins.move(index, 1).cost();
    if (cost < best.cost) best = { index, cost, passed: bins.yesRows };
  }
  return { ...best, bits: Math.log2(Math.max(1, edges.length - 1)) };
}

/** Takes one label after another, while that lowers the cost. */
function bestLabels(values: Float64Array, rows: Rows, scorer: Scorer): Split & { among: number[] } {
  const counts = new Map<number, number>();
  for (const row of rows) increment(counts, values[row]);
  const labels = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)! || a - b).slice(0, MOST_LABELS);
  const binOf = new Map(labels.map((label, bin) => [label, bin]));
  const bins = new Bins(labels.length + 1, scorer);
  for (const row of rows) bins.add(row, binOf.get(values[row]) ?? labels.length);
  bins.close();

  const costWith = (label: number): number => {
    const cost = bins.move(binOf.get(label)!, 1).cost();
    bins.move(binOf.get(label)!, -1);
    return cost;
  };
  let best = { among: [] as number[], cost: Infinity, passed: 0 };
  for (let left = labels, taken: number[] = []; left.length > 1;) {
    const label = cheapest(left, costWith);
    const cost = bins.move(binOf.get(label)!, 1).cost();
    [left, taken] = [left.filter((other) => other !== label), [...taken, label]];
    if (cost < best.cost) best = { among: taken.toSorted((a, b) => a - b), cost, passed: bins.yesRows };
    else if (best.cost < Infinity) break;
  }
  return { ...best, bits: Math.min(labels.length - 2, best.among.length * Math.log2(labels.length)) };
}

/** Sums for groups of rows, each of which is on one side of a cut. At first all are on the `no` side. */
class Bins {
  private readonly sums: Float64Array;
  private readonly counts: number[];
  private readonly yes: Float64Array;
  private readonly no: Float64Array;
  yesRows = 0;
  private noRows = 0;

  constructor(
    count: number,
    private readonly scorer: Scorer,
  ) {
    const { width } = scorer;
    this.sums = new Float64Array((count + 2) * width);
    this.counts = Array<number>(count).fill(0);
    this.yes = this.sums.subarray(count * width, (count + 1) * width);
    this.no = this.sums.subarray((count + 1) * width);
  }

  add(row: number, bin: number): void {
    this.scorer.add(row, this.sums, bin * this.scorer.width);
    this.counts[bin]++;
    this.noRows++;
  }

  /** Call it after the last row. */
  close(): void {
    const { sums, no, counts } = this;
    for (let bin = 0, at = 0; bin < counts.length; bin++) for (let i = 0; i < no.length; i++) no[i] += sums[at++];
  }

  /** Moves a bin to the `yes` side or, with -1, back. */
  move(bin: number, direction: 1 | -1): this {
    const { sums, yes, no } = this;
    for (let i = 0, at = bin * yes.length; i < yes.length; i++, at++) {
      yes[i] += direction * sums[at];
      no[i] -= direction * sums[at];
    }
    this.yesRows += direction * this.counts[bin];
    this.noRows -= direction * this.counts[bin];
    return this;
  }

  cost(): number {
    const { scorer, yesRows, noRows } = this;
    if (Math.min(yesRows, noRows) < scorer.least) return Infinity;
    return scorer.cost(this.yes, yesRows) + scorer.cost(this.no, noRows);
  }
}

/** The sums of all these rows. */
export function sumsOf(rows: Rows, scorer: Scorer): Float64Array {
  const sums = new Float64Array(scorer.width);
  for (const row of rows) scorer.add(row, sums, 0);
  return sums;
}
