// How far two readings of a quantity may differ though nothing has changed.
import { indices } from '../../logic/collections.js';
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
/** Exact repeats show that there is no noise, once they are so many more than so many times what noise would give. */
const [LEAST_REPEATS, REPEAT_MARGIN] = [2, 4];
/** Values are taken for rounded if their last digit is this fine, and most changes are `FINER` times as large. */
const [COARSEST_ROUNDING, FINER, MOST_DECIMALS] = [1.001e-3, 50, 7];
const ROUNDING_UNITS = 3;
/** As a share of a reading that is otherwise constant. */
const MOST_NOISE = 0.25;

/** One value at two neighbouring moments. */
interface Sample {
  readonly change: Amount;
  /** The change of the step before, if it was seen. */
  readonly earlier?: Amount;
  /** What is left if the value was set to the action's like argument, and if that was added to it. */
  readonly residues: readonly Amount[];
  readonly value: Amount;
}

interface Gauge {
  readonly samples: Sample[];
  last: Map<string, Amount>;
  estimated: number;
  tolerance: number;
  /** What rounding alone may do to a formula's result. */
  rounding: number;
}

/** By `name/arity`, one for each value. */
export type Tolerances = Readonly<Record<string, readonly number[]>>;

export class Noise {
  /** For each quantity, a gauge for each of its values. */
  private readonly gauges: ReadonlyMap<string, readonly Gauge[]>;

  constructor(
    private readonly quantities: readonly Quantity[],
    private readonly symbols: Symbols,
    private stated: Tolerances = {},
  ) {
    const gauge = (): Gauge => ({ samples: [], last: new Map(), estimated: 0, tolerance: EXACTLY, rounding: 0 });
    this.gauges = new Map(quantities.map(({ predicate, valueColumns }) => [predicate, valueColumns.map(gauge)]));
  }

  /** The largest tolerance of any quantity. */
  get widest(): number {
    return Math.max(EXACTLY, ...this.quantities.flatMap((quantity) => this.noiseIn(quantity)));
  }

  get isPresent(): boolean {
    return this.widest > EXACTLY;
  }

  /** How far noise commonly moves a number that is made of readings: two deviations. */
  get wobble(): number {
    return this.isPresent ? (2 * this.widest) / DEVIATIONS : 0;
  }

  /** One for each value. What background knowledge derives is taken to be as noisy as the noisiest reading. */
  tolerances(quantity: Quantity): number[] {
    const gauges = this.gauges.get(quantity.predicate);
    return this.noiseIn(quantity).map((noise, i) => Math.max(noise, gauges?.[i].rounding ?? 0));
  }

  /** Whether it is off by more than rounding. */
  isNoisy(quantity: Quantity): boolean {
    return !isExact(this.noiseIn(quantity));
  }

  /** Where nothing is ever at rest, only a formula's errors tell the noise. False if the noise is known to be less. */
  allow(quantity: Quantity, tolerances: readonly number[]): boolean {
    const { predicate } = quantity;
    const gauges = this.gauges.get(predicate) ?? [];
    if (gauges.some(({ tolerance }) => tolerance > EXACTLY)) return false;
    const isRounding = tolerances.every((each, i) => each <= Math.max(EXACTLY, gauges[i]?.rounding ?? 0));
    const { [predicate]: _, ...others } = this.stated;
    this.stated = isRounding && gauges.length > 0 ? others : { ...others, [predicate]: tolerances };
    return true;
  }

  isStated({ predicate }: Quantity): boolean {
    return predicate in this.stated;
  }

  statedFor(predicates: ReadonlySet<string>): Tolerances {
    return Object.fromEntries(Object.entries(this.stated).filter(([predicate]) => predicates.has(predicate)));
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
          gauge.samples.push({ change, earlier: earlier?.get(key), residues, value: is });
          gauge.last.set(key, change);
        }
        if (gauge.samples.length <= GROWTH * gauge.estimated) return;
        [gauge.estimated, gauge.tolerance] = [gauge.samples.length, toleranceOf(gauge.samples)];
        gauge.rounding = roundingIn(gauge.samples);
      });
    }
  }

  private noiseIn({ predicate, valueColumns }: Quantity): number[] {
    const [gauges, stated] = [this.gauges.get(predicate), this.stated[predicate]];
    return valueColumns.map((_, i) =>
      Math.max(gauges?.[i].tolerance ?? (stated ? EXACTLY : this.widest), stated?.[i] ?? 0),
    );
  }
}

export function isExact(tolerances: readonly number[]): boolean {
  return tolerances.every((tolerance) => tolerance <= EXACTLY);
}

function toleranceOf(samples: readonly Sample[]): number {
  const repeats = samples.filter(({ change }) => sizeOf(change) === 0).length;
  if (samples.every(({ value }) => value.every(Number.isInteger)) || repeats >= REPEATS * samples.length)
    return EXACTLY;
  const atRest = deviationOf(samples.map(({ change }) => change));
  const commanded = Math.min(
    ...[0, 1].map((i) => deviationOf(samples.flatMap(({ residues }) => residues.slice(i, i + 1)))),
  );
  const isReal = drifts(samples, atRest) || isRedrawn(samples, atRest);
  const deviation = commanded * TIGHTER < atRest ? commanded : isReal ? 0 : atRest;
  // Noise repeats a reading only as often as its last digit lets it.
  if (repeats >= LEAST_REPEATS + (REPEAT_MARGIN * samples.length * unitIn(samples)) / deviation) return EXACTLY;
  return Math.max(EXACTLY, Number((DEVIATIONS * deviation).toPrecision(1)));
}

/** A few units of the last digit, if the values have been cut far below their changes. */
function roundingIn(samples: readonly Sample[]): number {
  const unit = unitIn(samples);
  const sizes = samples.map(({ change }) => sizeOf(change)).filter((size) => size > 0);
  const isFine =
    unit <= COARSEST_ROUNDING && sizes.sort((a, b) => a - b)[Math.floor(AT_REST * sizes.length)] > FINER * unit;
  return isFine ? Number((ROUNDING_UNITS * unit).toPrecision(1)) : 0;
}

/** Of the last decimal, or of single precision. Zero where the values have all their digits. */
function unitIn(samples: readonly Sample[]): number {
  const values = samples.flatMap(({ value }) => value);
  const digits = indices(MOST_DECIMALS + 1).find((count) =>
    values.every((each) => Number(each.toFixed(count)) === each),
  );
  if (digits !== undefined) return 10 ** -digits;
  const isSingle = values.every((each) => Math.fround(each) === each || Number(each.toPrecision(9)) === each);
  return isSingle ? values.reduce((most, each) => Math.max(most, Math.abs(each)), 0) * 2 ** -22 : 0;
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

/** Noise that is all there is to a reading, and is large beside it, is a value that is drawn anew at each step. */
function isRedrawn(samples: readonly Sample[], deviation: number): boolean {
  const centre = samples[0].value.map((_, i) => mean(samples.map(({ value }) => value[i] ?? 0)));
  const spread = Math.sqrt(mean(samples.map(({ value }) => sizeOf(minus(value, centre)) ** 2)));
  return deviation > spread && deviation > MOST_NOISE * sizeOf(centre);
}

/** The root of the mean square of its parts. */
function sizeOf(amount: Amount): number {
  return Math.hypot(...amount) / Math.sqrt(amount.length || 1);
}

function minus(a: Amount, b: Amount): Amount {
  return a.map((part, i) => part - b[i]);
}
