// The rows on which formulas are judged, and the length of their errors there.
import { cheapest } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import type { Data, Table } from '../data.js';
import { valuesOf, type Formula } from '../formula.js';
import { median } from '../statistics.js';
import { copyOf, dot, productOf } from '../vectors.js';
import { FITTED_BITS, formulaBits } from './length.js';

/** Multiples of the median size, below which noise no longer shrinks with the value. */
const NOISE_FLOORS = [1e-4, 0.01, 0.1, 0.5, 2];
/** The price of any noise but the even kind. */
const UNEVEN_BITS = 6;
/** Among fewer estimated rates, a few that a formula happens to hit would be taken for the quiet ones. */
const LEAST_UNEVEN_ROWS = 20;

/** How far the rows can be trusted. */
export interface Precision {
  /** The most independent readings that they amount to. */
  readonly readings: number;
  /** Errors below this share of the values mean nothing. */
  readonly resolution: number;
  /** The length of each outer coefficient, where the rows cannot settle its usual three digits. */
  readonly numberBits?: number;
  /** A usual error of this size may be the rows' own, so a short formula that leaves no more ends the search. */
  readonly tolerance?: number;
}

/** Each row is a reading of its own, good to the last digits that a table usually holds. */
export const AS_MEASURED: Precision = { readings: Infinity, resolution: 1e-7 };

export interface Candidate {
  readonly formula: Formula;
  readonly ownBits: number;
  readonly errorBits: number;
}

export const lengthOf = ({ ownBits, errorBits }: Candidate): number => ownBits + errorBits;

export class Sample {
  readonly count: number;
  /** How many independent readings the rows amount to. */
  readonly evidence: number;
  /** The target, times the weights. */
  readonly weighted: Float64Array;
  readonly leastLoss: number;

  constructor(
    readonly data: Data,
    readonly precision: Precision,
    /** Each row's inverse noise. Their geometric mean is 1, so lengths under different weights can be compared. */
    readonly weights = data.target.values.map(() => 1),
    /** What the measured target was divided by to give this one. Its noise was divided too. */
    private readonly divisors: Float64Array = data.target.values.map(() => 1),
  ) {
    this.count = weights.length;
    this.evidence = Math.min(this.count, precision.readings);
    this.weighted = productOf(data.target.values, weights);
    this.leastLoss = precision.resolution ** 2 * dot(this.weighted, this.weighted) + Number.MIN_VALUE;
  }

  /** The weighted sum of squared errors: infinite if a value is undefined. */
  lossOf(values: Float64Array): number {
    let loss = 0;
    for (let i = 0; i < values.length; i++) loss += (this.weighted[i] - this.weights[i] * values[i]) ** 2;
    return Number.isNaN(loss) ? Infinity : loss;
  }

  /** The weighted errors of these values. */
  residualsOf(values: Float64Array): Float64Array {
    const residuals = copyOf(this.weighted);
    for (let i = 0; i < values.length; i++) residuals[i] -= this.weights[i] * values[i];
    return residuals;
  }

  errorBits(loss: number): number {
    return (this.evidence / 2) * Math.log2((Math.max(0, loss) + this.leastLoss) / this.count);
  }

  valuesOf(formula: Formula): Float64Array {
    return valuesOf(formula, this.data.inputs, this.count);
  }

  bitsOf(formula: Formula): number {
    const { numberBits = FITTED_BITS } = this.precision;
    if (numberBits >= FITTED_BITS) return formulaBits(formula);
    // Among such rough numbers, a coefficient that is near a plain one is so by chance.
    return formulaBits(formula.map((each) => ({ ...each, coefficient: 1 }))) + formula.length * numberBits;
  }

  judge(formula: Formula, loss = this.lossOf(this.valuesOf(formula))): Candidate {
    return { formula, ownBits: this.bitsOf(formula), errorBits: this.errorBits(loss) };
  }

  /** The same rows, with noise in proportion to these values. */
  proportionalTo(values: Float64Array, floor: number): Sample {
    const sizes = productOf(values, this.divisors).map(Math.abs);
    const least = floor * (median(sizes) || mean(sizes) || 1);
    return this.withNoise(sizes.map((size) => Math.hypot(size, least)));
  }

  /** The same target divided by these values, none of them 0, as a function of other inputs. */
  divided(divisors: Float64Array, inputs: Table): Sample {
    const target = { name: '', values: this.data.target.values.map((value, row) => value / divisors[row]) };
    return new Sample({ inputs, target }, this.precision, undefined, productOf(divisors, this.divisors)).withNoise();
  }

  /** With noise of these sizes in the measured target, or else even. */
  private withNoise(sizes?: Float64Array): Sample {
    const logs = this.divisors.map((divisor, row) => Math.log((sizes?.[row] ?? 1) / Math.abs(divisor)));
    const centre = mean(logs);
    const weights = logs.map((log) => Math.exp(centre - log));
    return new Sample(this.data, this.precision, weights, this.divisors);
  }

  /** The same rows, with the noise that best explains a formula's errors: even, or growing with the value. */
  weightedFor(formula: Formula, leastFloor = 0): Sample {
    const values = this.valuesOf(formula);
    const even = this.withNoise();
    if (this.count < LEAST_UNEVEN_ROWS && this.precision.readings < Infinity) return even;
    const options = [
      even,
      ...NOISE_FLOORS.filter((floor) => floor >= leastFloor).map((floor) => this.proportionalTo(values, floor)),
    ];
    return cheapest(options, (each) => each.errorBits(each.lossOf(values)) + (each === even ? 0 : UNEVEN_BITS));
  }
}
