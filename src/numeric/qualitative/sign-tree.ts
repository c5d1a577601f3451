import { cheapest, indices } from '../../logic/collections.js';
import { sum, sumBy } from '../../logic/sums.js';
import { allRows, rowsOfData, rowsOfTable, thinned, type Data, type Rows, type Table } from '../data.js';
import { roundBetween } from '../statistics.js';
import { sumsOf } from '../trees/cuts.js';
import { growTree, type Judge } from '../trees/grow.js';
import { divided, leafAt, mapLeaves, testsIn, type Fork, type Tree } from '../trees/tree.js';
import { Neighbourhoods, spaceOf } from './neighbourhoods.js';
import { metricFor } from './relevance.js';
import { slopesOf } from './slopes.js';
import { derivativeVotes, pairVotes, type Vote } from './votes.js';

/** How the target goes as one input rises and the others stay. */
export type Sign = '+' | '-' | '0';

/** A monotonic constraint: a sign for each input. */
export type Signs = readonly Sign[];

/** Rows among which neighbours are sought. */
const MOST_ROWS = 5000;
/** The share of the variance that an input must explain, and of all sites whose votes a fork must win. */
const FULL_DETAIL = { input: 0, fork: 0.008 };
const LEAST_FORK_VOTES = 1.5;
/** Rounds of moving thresholds and dropping forks. */
const REVISIONS = 3;

/** A tree with monotonic constraints in its leaves, judged on pairs of examples (`quin`) or on derivatives (`pade`). */
export function qualitativeTree(data: Data, method: 'quin' | 'pade', detail = FULL_DETAIL): Tree<Signs> {
  const space = spaceOf(rowsOfData(data, thinned(allRows(data), MOST_ROWS)));
  const around = new Neighbourhoods(space, metricFor(space, detail.input));
  const slopes = slopesOf(around);
  const votes = method === 'quin' ? pairVotes(slopes) : derivativeVotes(slopes);
  // An input that does not matter is held constant, so that no fork tests it.
  const sites = rowsOfTable(space.data.inputs, slopes.sites).map((column, input) =>
    around.metric.get(input) ? column : { ...column, values: column.values.fill(0) },
  );
  return mapLeaves(new Election(sites, votes, detail.fork).tree(), data.inputs, allRows(data), (signs) =>
    data.inputs.map((_, input) => signs[around.numeric.indexOf(input)] ?? '0'),
  );
}

/** Finds the small tree whose signs win the most votes. */
class Election {
  private readonly judge: Judge<Signs>;
  private readonly forkPrice: number;

  constructor(
    private readonly sites: Table,
    private readonly votes: readonly (readonly Vote[])[],
    forkShare: number,
  ) {
    const inputs = indices(votes[0].length);
    const lossOf = (sums: Float64Array): number =>
      sumBy(inputs, (i) => Math.min(0, sums[2 * i + 1] - Math.abs(sums[2 * i])));
    this.forkPrice = Math.max(LEAST_FORK_VOTES, forkShare * votes.length);
    this.judge = {
      width: 2 * inputs.length,
      least: Math.ceil(this.forkPrice),
      add(site, sums, at) {
        for (const { lean, doubt } of votes[site]) {
          sums[at++] += lean;
          sums[at++] += doubt;
        }
      },
      // Purer sides count too, for the cut that changes no sign yet.
      cost: (sums, count) => lossOf(sums) - sumBy(inputs, (i) => sums[2 * i] ** 2) / count,
      // The tree is grown too large on purpose, since a fork may pay only once its threshold has moved.
      errorBits: (loss) => (40 * loss) / this.forkPrice,
      leafFor: (rows) => {
        const sums = sumsOf(rows, this.judge);
        const leaf = inputs.map((i) => (Math.abs(sums[2 * i]) <= sums[2 * i + 1] ? '0' : sums[2 * i] > 0 ? '+' : '-'));
        return { leaf, loss: lossOf(sums), bits: 0 };
      },
    };
  }

  tree(): Tree<Signs> {
    const all = indices(this.votes.length);
    let { tree } = growTree(this.sites, all, this.judge);
    for (let round = 0; round < REVISIONS; round++) tree = this.revised(tree, all);
    return tree;
  }

  /** Moves each threshold to where the signs on its two sides meet, and replaces a fork by a side that does as well. */
  private revised(tree: Tree<Signs>, rows: Rows): Tree<Signs> {
    const stump = { leaf: this.judge.leafFor(rows).leaf, rows: rows.length };
    if ('leaf' in tree || rows.length === 0) return stump;
    const test = this.moved(tree, rows);
    const [yes, no] = divided(rows, test, this.sites);
    const fork = { test, yes: this.revised(tree.yes, yes), no: this.revised(tree.no, no) };
    return cheapest<Tree<Signs>>([stump, fork.yes, fork.no, fork], (each) => {
      return sumBy(rows, (site) => this.lossAt(site, each)) + this.forkPrice * testsIn(each).length;
    });
  }

  private moved({ test, yes, no }: Fork<Signs>, rows: Rows): Fork<Signs>['test'] {
    if (!('atMost' in test)) return test;
    const { values } = this.sites[test.input];
    const sorted = rows.toSorted((a, b) => values[a] - values[b]);
    let [loss, least, atMost] = [0, Infinity, test.atMost];
    for (let i = 0; i + 1 < sorted.length; i++) {
      loss += this.lossAt(sorted[i], yes) - this.lossAt(sorted[i], no);
      const [low, high] = [values[sorted[i]], values[sorted[i + 1]]];
      if (low < high && loss < least) [least, atMost] = [loss, roundBetween(low, high)];
    }
    return { input: test.input, atMost };
  }

  private lossAt(site: number, tree: Tree<Signs>): number {
    const signs = leafAt(tree, this.sites, site);
    return sum(
      this.votes[site].map(({ lean, doubt }, i) => ({ '+': doubt - lean, '-': doubt + lean, 0: 0 })[signs[i]]),
    );
  }
}
