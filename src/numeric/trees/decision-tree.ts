import { cheapest, indices } from '../../logic/collections.js';
import { allRows, type Data, type Rows } from '../data.js';
import { sumsOf } from './cuts.js';
import { growTree, type Judge } from './grow.js';
import { mapLeaves, type Tree } from './tree.js';

/** A fork between leaves of one class stays if a class's share differs by this much, or by twice its share of all rows. */
const NOTABLE = 0.3;
/** Most of a test's bits place its threshold more exactly than matters, so the shortest tree is too small to predict best. */
const ERROR_WEIGHT = 1.5;

/** The commonest class of some rows, and how many of them each class has. */
export interface Tally {
  readonly label: number;
  readonly counts: readonly number[];
}

/** A tree whose leaves are indices into the target's labels. */
export function decisionTree(data: Data): Tree<number> {
  return merged(growTree(data.inputs, allRows(data), classJudge(data)).tree);
}

/** A tree for predicting: somewhat larger, with its counts, and with the forks that only make a rare class likelier. */
export function talliedTree(data: Data): Tree<Tally> {
  const rows = allRows(data);
  const { counts: totals } = tallyOf(rows, data);
  const joined = (tree: Tree<Tally>): Tree<Tally> => {
    if ('leaf' in tree) return tree;
    const [yes, no] = [joined(tree.yes), joined(tree.no)];
    if (!('leaf' in yes && 'leaf' in no) || yes.leaf.label !== no.leaf.label) return { test: tree.test, yes, no };
    const isNotable = totals.some((total, label) => {
      const gap = Math.abs(yes.leaf.counts[label] / yes.rows - no.leaf.counts[label] / no.rows);
      return gap > Math.min(NOTABLE, (2 * total) / rows.length);
    });
    if (isNotable) return { test: tree.test, yes, no };
    const counts = yes.leaf.counts.map((count, label) => count + no.leaf.counts[label]);
    return { leaf: { label: yes.leaf.label, counts }, rows: yes.rows + no.rows };
  };
  const plain = classJudge(data);
  const eager = growTree(data.inputs, rows, {
    ...plain,
    least: rows.length < 40 ? 1 : 2,
    // C4.5's gain ratio: an input gains nothing by having many cuts to choose from, or by halving the rows.
    ranking(own) {
      const whole = plain.leafFor(own).loss;
      return ({ cost, passed, bits }) =>
        (cost + bits - whole) / entropyBits(Float64Array.of(passed, own.length - passed), own.length);
    },
    errorBits: (loss) => ERROR_WEIGHT * loss,
  });
  const stump = plain.leafFor(rows);
  // So that noise alone still gives no fork.
  const { tree } = eager.loss + eager.bits < stump.loss + stump.bits ? eager : growTree(data.inputs, rows, plain);
  return joined(mapLeaves(tree, data.inputs, rows, (_, own) => tallyOf(own, data)));
}

export function tallyOf(rows: Rows, { target: { values, labels = [] } }: Data): Tally {
  const counts = labels.map(() => 0);
  for (const row of rows) counts[values[row]]++;
  return { label: cheapest(indices(labels.length), (label) => -counts[label]), counts };
}

export function classJudge({ target: { values, labels = [] } }: Data): Judge<number> {
  const judge: Judge<number> = {
    width: labels.length,
    least: 1,
    add: (row, sums, at) => (sums[at + values[row]] += 1),
    cost: entropyBits,
    errorBits: (loss) => loss,
    leafFor(rows) {
      const counts = sumsOf(rows, judge);
      // Each further class in a leaf needs its share stated.
      const shares = counts.filter((count) => count > 0).length - 1;
      return {
        leaf: cheapest(indices(labels.length), (label) => -counts[label]),
        loss: entropyBits(counts, rows.length),
        bits: Math.log2(labels.length) + (shares * Math.log2(rows.length)) / 2,
      };
    },
  };
  return judge;
}

function entropyBits(counts: Float64Array, rows: number): number {
  let bits = 0;
  for (const count of counts) if (count > 0) bits += count * Math.log2(rows / count);
  return bits;
}

/** Without the forks that only tell a purer part of one class from the rest of it. */
function merged(tree: Tree<number>): Tree<number> {
  if ('leaf' in tree) return tree;
  const [yes, no] = [merged(tree.yes), merged(tree.no)];
  const isAlike = 'leaf' in yes && 'leaf' in no && yes.leaf === no.leaf;
  return isAlike ? { leaf: yes.leaf, rows: yes.rows + no.rows } : { test: tree.test, yes, no };
}
