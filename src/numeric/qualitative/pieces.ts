// The terms of a Q² formula. Each obeys a leaf's signs by itself, so any sum of them does.
import { indices } from '../../logic/collections.js';
import type { Data } from '../data.js';
import { nest, term, valuesOf, variablesOf, type Factor } from '../formula.js';
import { significant } from '../statistics.js';
import { productOf } from '../vectors.js';
import type { Signs } from './sign-tree.js';

/** Ramps run between the quantiles that divide a leaf into so many parts. */
const PARTS = 10;
const MOST_FACTORS = 3;
const MOST_LABELS = 40;
/** The price of a piece, of each further factor, and of each end of a ramp that lies within the data. */
const BITS = { piece: 3, factor: 2, knot: 1 };

/** A product of ramps, or a label. It obeys the signs if its coefficient has this direction, or any for 0. */
export interface Piece {
  readonly factors: readonly Factor[];
  readonly direction: 1 | -1 | 0;
  readonly bits: number;
  /** The inputs of its ramps. */
  readonly inputs: readonly number[];
  /** Whether it is a ramp over the whole range or half of it. Only those are multiplied in. */
  readonly isBroad?: boolean;
  readonly values: Float64Array;
}

export function pieceOn({ inputs, target }: Data, piece: Omit<Piece, 'values'>): Piece {
  return { ...piece, values: valuesOf([term(1, ...piece.factors)], inputs, target.values.length) };
}

export function constantPiece(data: Data): Piece {
  return pieceOn(data, { factors: [], direction: 0, bits: 0, inputs: [] });
}

/** Each label, and each ramp between two quantiles of an input that has a sign. */
export function singlePieces(signs: Signs, data: Data): Piece[] {
  const labels = variablesOf(data.inputs, MOST_LABELS).filter(({ label }) => label !== undefined);
  return [
    ...signs.flatMap((sign, input) => (sign === '0' ? [] : rampsAlong(input, sign === '+', data))),
    ...labels.map((each) =>
      pieceOn(data, { factors: [{ ...each, power: 1 }], direction: 0, bits: BITS.piece, inputs: [] }),
    ),
  ];
}

function rampsAlong(input: number, rises: boolean, data: Data): Piece[] {
  const sorted = data.inputs[input].values.toSorted();
  const knots = [...new Set(indices(PARTS + 1).map((i) => sorted[Math.round((i * (sorted.length - 1)) / PARTS)]))];
  const isInner = (knot: number): boolean => knot !== knots[0] && knot !== knots.at(-1);
  const spans = knots.flatMap((from) => knots.filter((to) => to !== from).map((to) => [from, to]));
  return spans.flatMap(([from, to]) => {
    const slope = significant(1 / (to - from), 3);
    const start = Math.round(-1000 * slope * from) / 1000;
    const inner = [term(slope, { input, power: 1 }), ...(start === 0 ? [] : [term(start)])];
    const innerKnots = [from, to].filter(isInner);
    const isBroad = innerKnots.every((knot) => knot === knots[knots.length >> 1]);
    const direction = to > from === rises ? 1 : -1;
    const bits = BITS.piece + BITS.knot * innerKnots.length;
    // A power bends a ramp, and leaves a corner at its top unless that is the end of the data.
    return (isInner(to) ? [1] : [1, 2, 3]).map((power) =>
      pieceOn(data, {
        factors: [nest(inner, 'ramp', power)],
        direction,
        bits,
        inputs: [input],
        isBroad: isBroad && power < 3,
      }),
    );
  });
}

/** The piece times each broad ramp along another input that goes the same way. */
export function productsWith(piece: Piece, ramps: readonly Piece[]): Piece[] {
  if (piece.factors.length >= MOST_FACTORS) return [];
  return ramps
    .filter(
      ({ isBroad, direction, inputs }) => isBroad && direction === piece.direction && !piece.inputs.includes(inputs[0]),
    )
    .map((ramp) => {
      const values = productOf(piece.values, ramp.values);
      const bits = piece.bits + ramp.bits - BITS.piece + BITS.factor;
      return {
        factors: [...piece.factors, ...ramp.factors],
        direction: piece.direction,
        bits,
        inputs: [...piece.inputs, ...ramp.inputs],
        values,
      };
    });
}

/** Whether it is one straight ramp over the whole range. */
export function isStraight({ isBroad, bits, factors }: Piece): boolean {
  return isBroad === true && bits === BITS.piece && factors[0].power === 1;
}
