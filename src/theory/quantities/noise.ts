// How far two readings of a quantity may differ though nothing has changed.
import { mean } from '../../logic/sums.js';
import type { Symbols } from '../../logic/symbols.js';
import type { Experience } from '../laws/experience.js';
import { amountOf, distanceOf, readingsIn, type Amount, type Quantity, type Reading } from './quantity.js';

/** Allows for the rounding of floats, where there is no noise. */
const EXACTLY = 1e-9;
/** In deviations of the difference of two readings. A formula adds the noise of a few more, and must stay within it. */
const DEVIATIONS = 6;
/** The estimate is redone whenever the sample has grown by this factor, until it is full. */
const GROWTH = 1.3;
const MOST_SAMPLES = 2000;
/** Noisy readings, even of few digits, repeat less often than this. */
const REPEATS = 0.15;
/** At least this share of readings must be of things at rest, for the noise to be told from the changes. */
const AT_REST = 0.2;
/** What the action's own numbers account for must be this much tighter to count. */
const TIGHTER = 5;

/** One value at two neighbouring moments. */
interface Sample {
  readonly change: Amount;
  /** The change of the step before, if it was seen. */
  readonly earlier?: Amount;
  /** What is left if the value was set to the action's like argument, and if that was added to it. */
  readonly residues: readonly Amount[];
  readonly isWhole: boolean;
}

interface Gauge {
  readonly samples: Sample[];
  last: Map<string, Amount>;
  estimated: number;
  tolerance: number;
}

export class Noise {
  /** For each quantity, a gauge for each of its values. */
  private readonly gauges: ReadonlyMap<string, readonly Gauge[]>;

  constructor(
    private readonly quantities: readonly Quantity[],
    private readonly symbols: Symbols,
  ) {
    const gauge = (): Gauge => ({ samples: [], last: new Map(), estimated: 0, tolerance: EXACTLY });
    this.gauges = new Map(quantities.map(({ predicate, valueColumns }) => [predicate, valueColumns.map(gauge)]));
  }

  /** The largest tolerance of any quantity. */
  get widest(): number {
    return Math.max(EXACTLY, ...this.quantities.flatMap((quantity) => this.tolerances(quantity)));
  }

  get isPresent(): boolean {
    return this.widest > EXACTLY;
  }

  /** How far noise commonly moves a number that is made of readings: two deviations. */
  get wobble(): number {
    return this.isPresent ? (2 * this.widest) / DEVIATIONS : 0;
  }

  /** One for each value. What background knowledge derives is taken to be as noisy as the noisiest reading. */
  tolerances({ predicate, valueColumns }: Quantity): number[] {
    return this.gauges.get(predicate)?.map(({ tolerance }) => tolerance) ?? valueColumns.map(() => this.widest);
  }

  /** Whether the quantity has only ever changed by noise. */
  isStill(predicate: string): boolean {
    const isAtRest = ({ samples, tolerance }: Gauge): boolean =>
      samples.every(({ change }) => Math.hypot(...change) <= tolerance);
    return this.gauges.get(predicate)?.every(isAtRest) ?? false;
  }

  isAlike(quantity: Quantity, a: readonly Amount[], b: readonly Amount[]): boolean {
    return this.tolerances(quantity).every((tolerance, i) => distanceOf(a[i], b[i]) <= tolerance);
  }

  /** Those of the readings that are like none of the others. */
  unmatched(quantity: Quantity, readings: readonly Reading[], others: readonly Reading[]): Reading[] {
    // Most of a long list of places is the very same, and need not be compared pair by pair.
    const same = new Set(others.length > 1 ? others.map(({ row }) => row.join()) : []);
    return readings.filter(
      ({ row, values }) =>
        !same.has(row.join()) && !others.some((other) => this.isAlike(quantity, values, other.values)),
    );
  }

  notice({ before, action, after, time }: Experience): void {
    const given = action.row.map((symbol) => amountOf(this.symbols.term(symbol)));
    for (const quantity of this.quantities) {
      const gauges = this.gauges.get(quantity.predicate)!;
      if (gauges[0].samples.length >= MOST_SAMPLES) continue;
      const [olds, news] = [before, after].map((state) => readingsIn(state, quantity, this.symbols));
      gauges.forEach((gauge, place) => {
        const earlier = time === 0 ? undefined : gauge.last;
        gauge.last = new Map();
        for (const [key, [old, other]] of olds) {
          if (other || news.get(key)?.length !== 1) continue;
          const [was, is] = [old.values[place], news.get(key)![0].values[place]];
          if (was.length !== is.length) continue;
          const [change, like] = [minus(is, was), given.find((amount) => amount?.length === is.length)];
          const residues = like ? [minus(is, like), minus(change, like)] : [];
          gauge.samples.push({ change, earlier: earlier?.get(key), residues, isWhole: is.every(Number.isInteger) });
          gauge.last.set(key, change);
        }
        if (gauge.samples.length <= GROWTH * gauge.estimated) return;
        [gauge.estimated, gauge.tolerance] = [gauge.samples.length, toleranceOf(gauge.samples)];
      });
    }
  }
}

export function isExact(tolerances: readonly number[]): boolean {
  return tolerances.every((tolerance) => tolerance <= EXACTLY);
}

function toleranceOf(samples: readonly Sample[]): number {
  const repeats = samples.filter(({ change }) => sizeOf(change) === 0).length;
  if (samples.every(({ isWhole }) => isWhole) || repeats >= REPEATS * samples.length) return EXACTLY;
  const atRest = deviationOf(samples.map(({ change }) => change));
  const commanded = Math.min(
    ...[0, 1].map((i) => deviationOf(samples.flatMap(({ residues }) => residues.slice(i, i + 1)))),
  );
  const deviation = commanded * TIGHTER < atRest ? commanded : drifts(samples, atRest) ? 0 : atRest;
  return Math.max(EXACTLY, Number((DEVIATIONS * deviation).toPrecision(1)));
}

/** Of the tight cluster round zero, which real changes lie far outside. */
function deviationOf(differences: readonly Amount[]): number {
  if (differences.length === 0) return Infinity;
  const sizes = differences.map(sizeOf).sort((a, b) => a - b);
  let deviation = sizes[Math.floor(AT_REST * sizes.length)];
  for (let round = 0; round < 8; round++) {
    const inside = sizes.filter((size) => size <= 4 * deviation);
    deviation = Math.sqrt(mean(inside.map((size) => size * size)));
  }
  return deviation;
}

/** Noise takes back half of what it gave a step before. Small changes that do not are real, and nothing is ever at rest. */
function drifts(samples: readonly Sample[], deviation: number): boolean {
  const isSmall = (change?: Amount): boolean => change !== undefined && sizeOf(change) <= 4 * deviation;
  const pairs = samples.filter(({ change, earlier }) => isSmall(change) && isSmall(earlier));
  const products = pairs.flatMap(({ change, earlier }) => change.map((part, i) => part * earlier![i]));
  const correlation = mean(products) / deviation ** 2;
  return correlation > Math.max(-0.2, -0.5 + 3 / Math.sqrt(products.length));
}

/** The root of the mean square of its parts. */
function sizeOf(amount: Amount): number {
  return Math.hypot(...amount) / Math.sqrt(amount.length || 1);
}

function minus(a: Amount, b: Amount): Amount {
  return a.map((part, i) => part - b[i]);
}
