// The one tree grower. What a leaf holds, and what makes it good, is up to a judge.
import type { Rows, Table } from '../data.js';
import { bestCut, type Scorer } from './cuts.js';
import { divided, type Tree } from './tree.js';

/** A cut that gains nothing may open the way to one that does, as in a chequerboard. So many in a row are tried. */
const PATIENCE = 2;
const MOST_DEPTH = 30;

/** Both add up over the parts of a tree. */
export interface Price {
  /** What it gets wrong, in the judge's own unit. */
  readonly loss: number;
  /** Its own length. */
  readonly bits: number;
}

export interface Judge<T> extends Scorer {
  leafFor(rows: Rows): Price & { readonly leaf: T };
  /** The length of the errors that make up this loss in so many rows. */
  errorBits(loss: number, rows: number): number;
}

/** Grows a tree from the top, and keeps each fork that shortens the description of its rows. */
export function growTree<T>(inputs: Table, allRows: Rows, judge: Judge<T>): Price & { tree: Tree<T> } {
  function grow(rows: Rows, own: Price & { leaf: T }, depth: number, patience: number): Price & { tree: Tree<T> } {
    const stump = { loss: own.loss, bits: own.bits, tree: { leaf: own.leaf, rows: rows.length } };
    const lengthOf = ({ loss, bits }: Price): number => bits + judge.errorBits(loss, rows.length);
    const cut = depth < MOST_DEPTH && bestCut(inputs, rows, judge);
    if (!cut) return stump;
    const joined = ([yes, no]: Price[]): Price => ({ loss: yes.loss + no.loss, bits: cut.bits + yes.bits + no.bits });

    const sides = divided(rows, cut.test, inputs);
    const leaves = sides.map((side) => judge.leafFor(side));
    const left = lengthOf(joined(leaves)) < lengthOf(own) ? PATIENCE : patience - 1;
    if (left < 0) return stump;
    const [yes, no] = sides.map((side, i) => grow(side, leaves[i], depth + 1, left));
    const fork = { ...joined([yes, no]), tree: { test: cut.test, yes: yes.tree, no: no.tree } };
    return lengthOf(fork) < lengthOf(own) ? fork : stump;
  }
  return grow(allRows, judge.leafFor(allRows), 0, PATIENCE);
}
