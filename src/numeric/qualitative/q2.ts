// Q² learning: numbers for a qualitative tree. Each leaf's formula is a sum of terms that obey its signs one by one.
import { allRows, indices, rowsOfData, thinned, type Data } from '../data.js';
import {
  nest,
  rounded,
  term,
  valuesOf,
  variablesOf,
  vector,
  type Factor,
  type Formula,
  type Term,
} from '../formula.js';
import { orthonormal, regress, remainder, type Regression } from '../least-squares.js';
import { cheapest, cheapestFew, deviation, dot, significant, sum } from '../statistics.js';
import { mapLeaves, type Tree } from '../trees/tree.js';
import type { Signs } from './sign-tree.js';

export interface Quantified {
  readonly signs: Signs;
  readonly formula: Formula;
}

/** Terms are chosen on so many rows of a leaf, and weighted on so many. */
const CHOOSING_ROWS = 1000;
const WEIGHTING_ROWS = 20_000;
/** Ramps run between the quantiles that divide a leaf into so many parts. */
const PARTS = 10;
const MOST_TERMS = 30;
const MOST_FACTORS = 3;
const MOST_LABELS = 40;
/** Candidates that are tried in full in each round, of those that look best beside the residuals. */
const SHORTLIST = 8;
const PRODUCTS_PER_PIECE = 40;
/** The price of a piece, and of each end of a ramp that lies within the data. */
const PIECE_BITS = 3;
const KNOT_BITS = 1;
/** Errors below this share of the target's deviation are not worth a term. */
const RESOLUTION = 0.001;

/** A product of ramps, or a label. It obeys the signs if its coefficient has this direction, or any for 0. */
interface Piece {
  readonly factors: readonly Factor[];
  readonly direction: 1 | -1 | 0;
  readonly bits: number;
  readonly values: Float64Array;
}

export function quantify(tree: Tree<Signs>, data: Data): Tree<Quantified> {
  const resolution = RESOLUTION * deviation(data.target.values);
  return mapLeaves(tree, data.inputs, allRows(data), (signs, rows) => {
    const chosen = choosePieces(signs, rowsOfData(data, thinned(rows, CHOOSING_ROWS)), resolution);
    const leaf = rowsOfData(data, thinned(rows, WEIGHTING_ROWS));
    const { pieces, fit } = weighted(
      chosen.map((each) => pieceOf(each, leaf)),
      leaf,
    );
    const formula = pieces.map(({ factors }, i): Term => ({ coefficient: fit.coefficient(i), factors }));
    return { signs, formula: rounded(formula, leaf) };
  });
}

/** Forward selection. A new piece is a ramp, or a chosen piece times a ramp that goes the same way. */
function choosePieces(signs: Signs, data: Data, resolution: number): readonly Piece[] {
  const count = data.target.values.length;
  const labels = variablesOf(data.inputs, MOST_LABELS).filter(({ label }) => label !== undefined);
  const singles = [
    ...rampsFor(signs, data),
    ...labels.map((each) =>
      pieceOf({ factors: [{ ...each, power: 1 }], direction: 0, bits: PIECE_BITS + KNOT_BITS }, data),
    ),
  ];
  const bitsOf = ({ pieces, fit }: Weighted): number =>
    (count / 2) * Math.log2(fit.loss / Math.max(1, count - pieces.length) + resolution ** 2) +
    sum(pieces.map(({ bits }) => bits));

  let best = weighted([pieceOf({ factors: [], direction: 0, bits: 0 }, data)], data);
  for (let round = 0; round < 2 * MOST_TERMS && best.pieces.length <= Math.min(MOST_TERMS, count / 3); round++) {
    const grown = shortlist(best, singles, data).map((piece) => weighted([...best.pieces, piece], data));
    const next = cheapest([best, ...grown.map((each) => pruned(each, data, bitsOf))], bitsOf);
    if (bitsOf(next) > bitsOf(best) - 0.1) break;
    best = next;
  }
  return best.pieces;
}

/** Without the pieces that no longer pay. The first is the constant. */
function pruned(whole: Weighted, data: Data, bitsOf: (whole: Weighted) => number): Weighted {
  const { pieces, fit } = whole;
  if (pieces.length === 1) return whole;
  const weakest = cheapest(indices(pieces.length).slice(1), (i) => fit.worth(i));
  const leaner = weighted(pieces.toSpliced(weakest, 1), data);
  return bitsOf(leaner) <= bitsOf(whole) ? pruned(leaner, data, bitsOf) : whole;
}

/** Each ramp between two quantiles of an input, rising with the target and, for a negative coefficient, against it. */
function rampsFor(signs: Signs, data: Data): Piece[] {
  return signs.flatMap((sign, input) => {
    if (sign === '0') return [];
    const sorted = data.inputs[input].values.toSorted();
    const knots = [...new Set(indices(PARTS + 1).map((i) => sorted[Math.round((i * (sorted.length - 1)) / PARTS)]))];
    const spans = knots.flatMap((from) => knots.filter((to) => to !== from).map((to) => [from, to]));
    return spans.flatMap(([from, to]) => {
      const slope = significant(1 / (to - from), 3);
      const inner = [term(slope, { input, power: 1 }), term(-slope * from)];
      const direction = to > from === (sign === '+') ? 1 : -1;
      const isInner = (knot: number): boolean => knot !== knots[0] && knot !== knots.at(-1);
      const bits = PIECE_BITS + KNOT_BITS * [from, to].filter(isInner).length;
      const powers = isInner(to) ? [1] : [1, 2, 3];
      return powers.map((power) => pieceOf({ factors: [nest(inner, 'ramp', power)], direction, bits }, data));
    });
  });
}

/** The candidates that would lower the loss most, with a coefficient that obeys the signs. */
function shortlist({ pieces }: Weighted, singles: readonly Piece[], { target }: Data): Piece[] {
  const basis = orthonormal(pieces.map(({ values }) => values));
  const residuals = remainder(target.values, basis);
  const gainOf = ({ values, direction }: Piece, beside: readonly Float64Array[]): number => {
    const [match, whole] = [dot(values, residuals), dot(values, values)];
    const novel = beside.reduce((left, unit) => left - dot(values, unit) ** 2, whole);
    return match * direction < 0 || novel <= 1e-9 * whole ? 0 : match ** 2 / novel;
  };
  // Two inputs may matter together and neither alone, so whole ramps are multiplied even if they were not chosen.
  const whole = singles.filter(({ bits, factors }) => bits === PIECE_BITS && factors[0].power === 1);
  const parents = [...new Set([...pieces, ...whole])].filter(({ factors }) => factors.length < MOST_FACTORS);
  const candidates = parents.flatMap((parent) => {
    const isFirst = parent.factors.length === 0;
    const fitting = singles.filter(({ direction }) => isFirst || (direction !== 0 && direction === parent.direction));
    const products = fitting
      .filter(({ bits }) => isFirst || bits < PIECE_BITS + 2 * KNOT_BITS)
      .map((single) => productOf(parent, single));
    // Weighing every product against all pieces would take most of the time.
    const own = orthonormal([pieces[0].values, parent.values]);
    return isFirst ? products : cheapestFew(products, PRODUCTS_PER_PIECE, (each) => -gainOf(each, own));
  });
  const bitsPerLoss = residuals.length / (2 * Math.LN2 * dot(residuals, residuals));
  return cheapestFew(candidates, SHORTLIST, (each) => each.bits - bitsPerLoss * gainOf(each, basis));
}

function productOf(parent: Piece, { factors, direction, bits, values }: Piece): Piece {
  const product = vector(values.length);
  for (let row = 0; row < values.length; row++) product[row] = values[row] * parent.values[row];
  return {
    factors: [...parent.factors, ...factors],
    direction,
    bits: parent.bits + bits - PIECE_BITS + 1,
    values: product,
  };
}

function pieceOf(piece: Omit<Piece, 'values'>, { inputs, target }: Data): Piece {
  return { ...piece, values: valuesOf([term(1, ...piece.factors)], inputs, target.values.length) };
}

interface Weighted {
  readonly pieces: readonly Piece[];
  readonly fit: Regression;
}

/** Least squares, without the pieces whose coefficients would break the signs. */
function weighted(pieces: readonly Piece[], data: Data): Weighted {
  const fit = regress(
    pieces.map(({ values }) => values),
    data.target.values,
  );
  const wrong = pieces.findIndex(({ direction }, i) => !fit.entered[i] || direction * fit.coefficient(i) < 0);
  return wrong < 0 ? { pieces, fit } : weighted(pieces.toSpliced(wrong, 1), data);
}
