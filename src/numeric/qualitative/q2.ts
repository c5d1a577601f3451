// Q² learning: numbers for a qualitative tree. Each leaf gets a sum of pieces that obey its signs.
import { cheapest, cheapestFew, indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { allRows, rowsOfData, thinned, type Data } from '../data.js';
import { rounded, term, type Formula } from '../formula.js';
import { orthonormal, regress, remainder, type Regression } from '../least-squares.js';
import { deviation } from '../statistics.js';
import { mapLeaves, type Tree } from '../trees/tree.js';
import { dot } from '../vectors.js';
import { constantPiece, isStraight, pieceOn, productsWith, singlePieces, type Piece } from './pieces.js';
import type { Signs } from './sign-tree.js';

export interface Quantified {
  readonly signs: Signs;
  readonly formula: Formula;
}

/** Pieces are chosen on so many rows of a leaf, and weighted on so many. */
const CHOOSING_ROWS = 1000;
const WEIGHTING_ROWS = 20_000;
const MOST_PIECES = 24;
/** In each round, so many candidates are weighed against all pieces, and so many of those are fitted. */
const WEIGHED = 300;
const FITTED = 6;
/** Errors below this share of the target's deviation are not worth a piece. */
const RESOLUTION = 0.001;

/** Pieces, of which the first is the constant, and their coefficients. */
interface Weighted {
  readonly pieces: readonly Piece[];
  readonly fit: Regression;
}

export function quantify(tree: Tree<Signs>, data: Data): Tree<Quantified> {
  const resolution = RESOLUTION * deviation(data.target.values);
  return mapLeaves(tree, data.inputs, allRows(data), (signs, rows) => {
    const chosen = new Selection(signs, rowsOfData(data, thinned(rows, CHOOSING_ROWS)), resolution).best();
    const leaf = rowsOfData(data, thinned(rows, WEIGHTING_ROWS));
    const { pieces, fit } = weighted(
      chosen.map((each) => pieceOn(leaf, each)),
      leaf,
    );
    return {
      signs,
      formula: rounded(
        pieces.map(({ factors }, i) => term(fit.coefficient(i), ...factors)),
        leaf,
      ),
    };
  });
}

/** Stepwise selection of one leaf's pieces. */
class Selection {
  private readonly singles: readonly Piece[];
  private readonly count: number;

  constructor(
    signs: Signs,
    private readonly data: Data,
    private readonly resolution: number,
  ) {
    this.singles = singlePieces(signs, data);
    this.count = data.target.values.length;
  }

  /** An early product can hide that effects simply add up, so the search also starts from the best plain sum. */
  best(): readonly Piece[] {
    const start = weighted([constantPiece(this.data)], this.data);
    const results = [this.grown(start, false), start].map((each) => this.grown(each, true));
    return cheapest(results, (each) => this.bitsOf(each)).pieces;
  }

  private grown(from: Weighted, withProducts: boolean): Weighted {
    const { pieces } = from;
    if (pieces.length > Math.min(MOST_PIECES, this.count / 3)) return from;
    // Two inputs may matter together and neither alone, so straight ramps are multiplied even if they were not chosen.
    const parents = withProducts ? new Set([...pieces, ...this.singles.filter(isStraight)]) : [];
    const candidates = [...this.singles, ...[...parents].flatMap((each) => productsWith(each, this.singles))];
    const rivals = this.promising(candidates, pieces).map((piece) =>
      this.pruned(weighted([...pieces, piece], this.data)),
    );
    const next = cheapest([from, ...rivals], (each) => this.bitsOf(each));
    return this.bitsOf(next) < this.bitsOf(from) - 0.5 ? this.grown(next, withProducts) : from;
  }

  /** The candidates that would shorten the description most, with a coefficient that obeys the signs. */
  private promising(candidates: readonly Piece[], pieces: readonly Piece[]): Piece[] {
    const basis = orthonormal(pieces.map(({ values }) => values));
    const residuals = remainder(this.data.target.values, basis);
    const bitsPerLoss = this.count / (2 * Math.LN2 * (dot(residuals, residuals) || 1));
    const matches = new Map(candidates.map((each) => [each, dot(each.values, residuals)]));
    const costBeside = (units: readonly Float64Array[]) => (piece: Piece) => {
      const whole = dot(piece.values, piece.values);
      const novel = units.reduce((left, unit) => left - dot(piece.values, unit) ** 2, whole);
      return piece.bits - (novel > 1e-9 * whole ? (bitsPerLoss * matches.get(piece)! ** 2) / novel : 0);
    };
    const obedient = candidates.filter((each) => matches.get(each)! * each.direction >= 0);
    return cheapestFew(cheapestFew(obedient, WEIGHED, costBeside(basis.slice(0, 1))), FITTED, costBeside(basis));
  }

  /** Without the pieces that no longer pay. */
  private pruned(whole: Weighted): Weighted {
    const { pieces, fit } = whole;
    if (pieces.length === 1) return whole;
    const weakest = cheapest(indices(pieces.length).slice(1), (i) => fit.worth(i));
    const leaner = weighted(pieces.toSpliced(weakest, 1), this.data);
    return this.bitsOf(leaner) <= this.bitsOf(whole) ? this.pruned(leaner) : whole;
  }

  private bitsOf({ pieces, fit }: Weighted): number {
    const variance = fit.loss / Math.max(1, this.count - pieces.length) + this.resolution ** 2;
    return (this.count / 2) * Math.log2(variance) + sumBy(pieces, ({ bits }) => bits);
  }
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
