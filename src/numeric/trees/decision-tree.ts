import { cheapest, indices } from '../../logic/collections.js';
import { allRows, type Data } from '../data.js';
import { sumsOf } from './cuts.js';
import { growTree, type Judge } from './grow.js';
import type { Tree } from './tree.js';

/** A tree whose leaves are indices into the target's labels. */
export function decisionTree(data: Data): Tree<number> {
  return merged(growTree(data.inputs, allRows(data), classJudge(data)).tree);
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
