// Sparse regression: a beam search for the few entries of a dictionary that explain a target in the fewest bits.
import type { Budget } from '../../logic/budget.js';
import { cheapest, cheapestFew } from '../../logic/collections.js';
import { orthonormal, regress, remainder } from '../least-squares.js';
import { copyOf, dot, dotsInto, productOf, vector } from '../vectors.js';
import type { Entry } from './dictionary.js';
import { FITTED_BITS } from './length.js';
import type { Sample } from './sample.js';

/** An entry with less than this share of its square left adds nothing to those chosen. */
const COLLINEAR = 1e-9;
/** The search ends after so many sizes without a gain. */
const PATIENCE = 2;
const FIRST_WIDTH = 3;
/** A short dictionary is searched almost exhaustively. Each longer one starts from what the shorter found. */
const TIERS = [
  { entries: 40, width: 60 },
  { entries: 250, width: 40 },
  { entries: 1500, width: 16 },
  { entries: Infinity, width: 5 },
];
/** Of each size, from each tier. */
const PROPOSED = 2;

/** Every vector but the entries' values is already weighted. */
export interface Problem {
  readonly entries: readonly Entry[];
  readonly weights: Float64Array;
  readonly target: Float64Array;
  /** What takes part in every fit. */
  readonly given: readonly Float64Array[];
}

export interface Subset {
  /** Indices of entries. */
  readonly chosen: readonly number[];
  readonly bits: number;
}

/** A fit. Each array has a number for every entry, about its part that is at right angles to the fit. */
interface Node {
  readonly chosen: readonly number[];
  readonly ownBits: number;
  readonly loss: number;
  /** Its product with the residuals, and with itself. */
  readonly matches: Float64Array;
  readonly squares: Float64Array;
  /** The whole entry's product with each unit vector of the fit. */
  readonly loads: readonly Float64Array[];
}

/** Good subsets of each size, with the coefficients of what is given and then of their entries. */
export function bestSubsets(
  problem: Problem,
  mostSize: number,
  sample: Sample,
  budget: Budget,
): { chosen: Entry[]; coefficients: number[] }[] {
  const found = new Map<string, { chosen: Entry[]; coefficients: number[] }>();
  let starts: (readonly number[])[] = [];
  for (const { entries, width } of TIERS) {
    const search = new SubsetSearch({ ...problem, entries: problem.entries.slice(0, entries) }, sample, budget);
    const levels = search.search(width, mostSize, starts);
    for (const { chosen } of levels.flatMap((level) => level.slice(0, PROPOSED))) {
      const key = chosen.toSorted((a, b) => a - b).join();
      found.set(key, { chosen: chosen.map((j) => problem.entries[j]), coefficients: search.coefficientsOf(chosen) });
    }
    if (entries >= problem.entries.length || levels.length === 0) break;
    // The best subset, whole and with each entry left out, so that the next tier can add to it or mend it.
    const { chosen } = cheapest(levels, ([first]) => first.bits)[0];
    starts = [chosen, ...chosen.map((_, i) => chosen.toSpliced(i, 1))];
  }
  return [...found.values()];
}

export class SubsetSearch {
  private readonly root: Node;
  private readonly wholes: Float64Array;
  /** By entry, its products with all the others. */
  private readonly overlaps = new Map<number, Float64Array>();

  constructor(
    private readonly problem: Problem,
    private readonly sample: Sample,
    private readonly budget: Budget,
  ) {
    const { entries, weights, target, given } = problem;
    const basis = orthonormal(given);
    const residuals = remainder(target, basis);
    const [matches, ...loads] = this.productsWith([residuals, ...basis]);
    const doubled = productOf(weights, weights);
    this.wholes = vector(entries.length);
    for (let j = 0; j < entries.length; j++) this.wholes[j] = weightedSquare(entries[j].values, doubled);
    const squares = copyOf(this.wholes);
    for (const load of loads) for (let j = 0; j < squares.length; j++) squares[j] -= load[j] * load[j];
    this.root = {
      chosen: [],
      ownBits: 0,
      loss: dot(residuals, residuals),
      matches,
      squares,
      loads,
    };
  }

  /** The best few subsets of each size, found by keeping so many of them. `starts` join the beam at their own sizes. */
  search(usualWidth: number, mostSize: number, starts: readonly (readonly number[])[] = []): Subset[][] {
    const levels: Subset[][] = [];
    scratch.used = 0;
    let [beam, bestSize] = [[this.root], 0];
    for (let size = 0; ; size++) {
      const joining = starts.filter((start) => start.length === size && size > 0);
      this.findOverlaps(joining.flat());
      beam.push(...joining.map((start) => start.reduce((node, j) => this.extended(node, j), this.root)));
      // Terms that nearly cancel look poor alone, so the first choice is the widest.
      const width = size === 0 && mostSize > 1 ? FIRST_WIDTH * usualWidth : usualWidth;
      const steps = beam.flatMap((node) => this.bestSteps(node, Math.ceil(width / Math.sqrt(beam.length))));
      // Equal lengths mark one subset in another order, or one entry in another spelling.
      const distinct = new Map(steps.toReversed().map((step) => [step.bits.toFixed(2), step]));
      const kept = cheapestFew([...distinct.values()], width, ({ bits }) => bits);
      if (kept.length === 0) break;
      levels.push(kept.map(({ node, entry, bits }) => ({ chosen: [...node.chosen, entry], bits })));
      if (kept[0].bits <= levels[bestSize][0].bits || joining.length > 0) bestSize = size;
      if (size + 1 === mostSize || size + 1 > bestSize + PATIENCE) break;
      this.findOverlaps(kept.map(({ entry }) => entry));
      beam = kept.map(({ node, entry }) => this.extended(node, entry));
    }
    return levels;
  }

  /** The coefficients of the given vectors, then of the chosen entries. */
  coefficientsOf(chosen: readonly number[]): number[] {
    const columns = [...this.problem.given, ...chosen.map((j) => this.weighted(j))];
    const fit = regress(columns, this.problem.target);
    return columns.map((_, i) => fit.coefficient(i));
  }

  private bestSteps(node: Node, count: number): { node: Node; entry: number; bits: number }[] {
    const { entries } = this.problem;
    const { matches, squares, loss } = node;
    const best: { node: Node; entry: number; bits: number }[] = [];
    // Entries come in order of length, so one is of interest only if it leaves less than the worst that is kept.
    let mostLoss = Infinity;
    for (let entry = 0; entry < entries.length; entry++) {
      const left = loss - (matches[entry] * matches[entry]) / squares[entry];
      if (!(left < mostLoss && squares[entry] > COLLINEAR * this.wholes[entry])) continue;
      const ownBits = node.ownBits + FITTED_BITS + entries[entry].bits;
      const bits = ownBits + this.sample.errorBits(left);
      if (best.length === count && bits >= best[count - 1].bits) continue;
      best.splice(best.findLastIndex((other) => other.bits <= bits) + 1, 0, { node, entry, bits });
      if (best.length > count) best.pop();
      if (best.length === count)
        mostLoss = this.sample.count * 2 ** ((2 * (best[count - 1].bits - ownBits)) / this.sample.evidence);
    }
    return best;
  }

  /** One step of a Cholesky factorisation, for all entries at once. */
  private extended(node: Node, entry: number): Node {
    const length = Math.sqrt(node.squares[entry]);
    const share = node.matches[entry] / length;
    const load = scratchCopy(this.overlaps.get(entry)!);
    for (const earlier of node.loads) {
      const own = earlier[entry];
      for (let j = 0; j < load.length; j++) load[j] -= own * earlier[j];
    }
    const matches = scratchCopy(node.matches);
    const squares = scratchCopy(node.squares);
    for (let j = 0; j < load.length; j++) {
      load[j] /= length;
      matches[j] -= share * load[j];
      squares[j] -= load[j] * load[j];
    }
    this.budget.spend(load.length * (node.loads.length + 10));
    return {
      chosen: [...node.chosen, entry],
      ownBits: node.ownBits + FITTED_BITS + this.problem.entries[entry].bits,
      loss: node.loss - share * share,
      matches,
      squares,
      loads: [...node.loads, load],
    };
  }

  private weighted(entry: number): Float64Array {
    const { entries, weights } = this.problem;
    return productOf(entries[entry].values, weights);
  }

  private findOverlaps(entries: readonly number[]): void {
    const missing = [...new Set(entries)].filter((entry) => !this.overlaps.has(entry));
    const products = this.productsWith(missing.map((entry) => this.weighted(entry)));
    missing.forEach((entry, i) => this.overlaps.set(entry, products[i]));
  }

  private productsWith(columns: readonly Float64Array[]): Float64Array[] {
    const { entries, weights } = this.problem;
    this.budget.spend(columns.length * entries.length * weights.length);
    const weighted = columns.map((column) => productOf(column, weights));
    const products = columns.map(() => vector(entries.length));
    // The dictionary is far larger than the processor's cache, so each entry is fetched once for all the columns.
    for (let j = 0; j < entries.length; j++) dotsInto(products, j, entries[j].values, weighted);
    return products;
  }
}

/** Memory for the nodes of one search, which the next one uses again. Fresh memory would take a third of the time. */
const scratch = { numbers: new Float64Array(0), used: 0 };

function scratchCopy(values: Float64Array): Float64Array {
  if (scratch.used + values.length > scratch.numbers.length) {
    scratch.numbers = new Float64Array(2 * (scratch.numbers.length + values.length));
    scratch.used = 0;
  }
  const copy = scratch.numbers.subarray(scratch.used, (scratch.used += values.length));
  copy.set(values);
  return copy;
}

function weightedSquare(values: Float64Array, weights: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * values[i] * weights[i];
  return total;
}
