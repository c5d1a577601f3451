import { indices } from '../../logic/collections.js';
import { rowsOfTable, type Table } from '../data.js';
import { valuesOf, type Formula } from '../formula.js';
import { mapLeaves, type Tree } from './tree.js';

/** For each of so many rows, the value of the formula in its leaf. */
export function treeValues<T>(
  tree: Tree<T>,
  formulaOf: (leaf: T) => Formula,
  inputs: Table,
  count: number,
): Float64Array {
  const result = new Float64Array(count);
  mapLeaves(tree, inputs, indices(count), (leaf, rows) => {
    if (rows.length === 0) return;
    const values = valuesOf(formulaOf(leaf), rowsOfTable(inputs, rows), rows.length);
    for (const [i, row] of rows.entries()) result[row] = values[i];
  });
  return result;
}
