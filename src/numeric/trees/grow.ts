// The one tree grower. What a leaf holds, and what makes it good, is up to a judge.
import { cheapest } from '../../logic/collections.js';
import { sum, sumBy } from '../../logic/sums.js';
import { thinned, type Rows, type Table } from '../data.js';
import { bestCut, type Cut, type Scorer } from './cuts.js';
import { divided, type Tree } from './tree.js';

/** A cut that gains nothing may open the way to one that does. So many in a row are tried. */
const PATIENCE = 2;
const MOST_DEPTH = 30;
/** Looking two cuts ahead takes a search for each input, so it is done only near the root, and on few rows. */
const LOOKAHEAD = { depth: 1, rows: 500, inputs: 30 };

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

/** A cut with a leaf on each side, and whether that already shortens the description. */
interface Trial<T> {
  readonly cut: Cut;
  readonly sides: readonly Rows[];
  readonly leaves: readonly (Price & { leaf: T })[];
  readonly pays: boolean;
}

/** Grows a tree from the top, and keeps each fork that shortens the description of its rows. */
export function growTree<T>(inputs: Table, allRows: Rows, judge: Judge<T>): Price & { tree: Tree<T> } {
  function grow(rows: Rows, own: Price & { leaf: T }, depth: number, patience: number): Price & { tree: Tree<T> } {
    const stump = { loss: own.loss, bits: own.bits, tree: { leaf: own.leaf, rows: rows.length } };
    const lengthOf = ({ loss, bits }: Price): number => bits + judge.errorBits(loss, rows.length);
    const trialOf = (cut: Cut | undefined): Trial<T> | undefined => {
      if (!cut) return undefined;
      const sides = divided(rows, cut.test, inputs);
      const leaves = sides.map((side) => judge.leafFor(side));
      return { cut, sides, leaves, pays: lengthOf(joined(cut, leaves)) < lengthOf(own) };
    };
    const forkOf = ({ cut, sides, leaves, pays }: Trial<T>): Price & { tree: Tree<T> } => {
      const [yes, no] = sides.map((side, i) => grow(side, leaves[i], depth + 1, pays ? PATIENCE : patience - 1));
      return { ...joined(cut, [yes, no]), tree: { test: cut.test, yes: yes.tree, no: no.tree } };
    };

    const best = depth < MOST_DEPTH && trialOf(bestCut(inputs, rows, judge));
    if (!best || (!best.pays && patience === 0)) return stump;
    const opening = !best.pays && depth <= LOOKAHEAD.depth && trialOf(openingCut(inputs, rows, judge));
    return cheapest([stump, forkOf(best), ...(opening ? [forkOf(opening)] : [])], lengthOf);
  }
  return grow(allRows, judge.leafFor(allRows), 0, PATIENCE);
}

function joined(cut: Cut, [yes, no]: readonly Price[]): Price {
  return { loss: yes.loss + no.loss, bits: cut.bits + yes.bits + no.bits };
}

/** Of the cuts near each input's middle, the one after which further cuts lose least, as in a chequerboard. */
function openingCut(inputs: Table, all: Rows, judge: Judge<unknown>): Cut | undefined {
  const rows = thinned(all, LOOKAHEAD.rows);
  const cuts = inputs.slice(0, LOOKAHEAD.inputs).flatMap((column, input) => {
    const cut = bestCut([column], all, { ...judge, least: Math.max(judge.least, Math.floor(all.length / 3)) });
    return cut ? [{ test: { ...cut.test, input }, bits: cut.bits + Math.log2(inputs.length) }] : [];
  });
  const lossBelow = (side: Rows): number => {
    const next = bestCut(inputs, side, { ...judge, least: Math.ceil(side.length / 8) });
    const parts = next ? divided(side, next.test, inputs) : [side];
    return sumBy(parts, (part) => (part.length > 0 ? judge.leafFor(part).loss : 0));
  };
  return cheapest(cuts, ({ test }) => sum(divided(rows, test, inputs).map(lossBelow)));
}
