// How far two readings of a quantity may differ though nothing has changed.
import { grouped, indices } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import type { Symbols } from '../../logic/symbols.js';
import { median } from '../../numeric/statistics.js';
import type { Atom } from '../../planning/state.js';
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
/** The share of the readings that are of things at rest, for the noise to be told from the changes. Of many, fewer do. */
const [AT_REST, LEAST_AT_REST] = [0.2, { share: 0.04, count: 8 }];
/** What a formula or the action's own numbers account for must be this much tighter to count. */
const TIGHTER = 5;
/** Exact repeats show that there is no noise, once they are so many more than so many times what noise would give. */
const [LEAST_REPEATS, REPEAT_MARGIN] = [2, 4];
/** Values are taken for rounded if their last digit is this fine, and most changes are `FINER` times as large. */
const [COARSEST_ROUNDING, FINER, MOST_DECIMALS] = [1.001e-3, 50, 7];
const [ROUNDING_UNITS, MAGNIFIED] = [3, 10];
/** The steps of an action that tell its usual change. */
const LEAST_PUSHES = 6;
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
  /** The actions of this step and of the one before, by name. */
  readonly actions: readonly [string, string | undefined];
  /** And all their numbers. */
  readonly settings: readonly [Amount, Amount];
}

interface Gauge {
  readonly samples: Sample[];
  last: Map<string, Amount>;
  estimated: number;
  tolerance: number;
  /** What rounding alone may do to a formula's result. */
  rounding: number;
  /** Whether one value comes again and again to the last digit, which noise would not let it. */
  isSharp?: boolean;
  /** The least tolerance that a formula has needed. */
  bound: number;
}

/** By `name/arity`, one for each value. */
export type Tolerances = Readonly<Record<string, readonly number[]>>;

/** Where nothing is ever at rest, only the errors of the theory tell the noise. */
export interface Stated {
  /** For the readings whose noise shows only in how far off their formulas are. */
  readonly tolerances?: Tolerances;
  /** Those of them whose formulas leave more than noise. */
  readonly approximated?: readonly string[];
}

export class Noise {
  /** For each quantity, a gauge for each of its values. */
  private readonly gauges: ReadonlyMap<string, readonly Gauge[]>;
  /** The rounding of one number in single precision passes into all that is computed from it. */
  private computesInSingles = false;

  constructor(
    private readonly quantities: readonly Quantity[],
    private readonly symbols: Symbols,
    public stated: Stated = {},
  ) {
    const gauge = (): Gauge => ({
      samples: [],
      last: new Map(),
      estimated: 0,
      tolerance: EXACTLY,
      rounding: 0,
      bound: Infinity,
    });
    this.gauges = new Map(quantities.map(({ predicate, valueColumns }) => [predicate, valueColumns.map(gauge)]));
  }

  get isPresent(): boolean {
    return this.quantities.some((quantity) => this.isNoisy(quantity));
  }

  /** How far noise commonly moves a number that is made of readings of these predicates, or of any: two deviations. */
  wobble(predicates: readonly string[] = []): number {
    const isOwn = predicates.length > 0 && predicates.every((predicate) => this.gauges.has(predicate));
    const widest = this.widest(this.quantities.filter(({ predicate }) => !isOwn || predicates.includes(predicate)));
    return widest > EXACTLY ? (2 * widest) / DEVIATIONS : 0;
  }

  /** One for each value, by the readings alone. What is derived is taken to be as noisy as the noisiest reading. */
  gauged({ predicate, valueColumns }: Quantity): number[] {
    const gauges = this.gauges.get(predicate);
    if (gauges) return gauges.map((gauge) => Math.max(noiseOf(gauge), gauge.rounding));
    return valueColumns.map(() => this.widest(this.quantities));
  }

  /** The same with what the theory states. */
  tolerances(quantity: Quantity): number[] {
    return this.gauged(quantity).map((each, i) =>
      Math.max(each, this.stated.tolerances?.[quantity.predicate]?.[i] ?? 0),
    );
  }

  /** Whether it is off by more than rounding. */
  isNoisy(quantity: Quantity): boolean {
    return this.gauges.has(quantity.predicate) ? !isExact(this.noiseIn(quantity)) : this.isPresent;
  }

  /** Whether the senses are known to show it as it is, so that the errors of its formulas are chance. */
  isSharp({ predicate }: Quantity): boolean {
    return this.gauges.get(predicate)?.every(({ isSharp }) => isSharp) ?? false;
  }

  /** A formula has come this close to its readings. Changes that are far larger are real, however like noise they look. */
  bound({ predicate }: Quantity, tolerances: readonly number[]): void {
    this.gauges.get(predicate)?.forEach((gauge, i) => (gauge.bound = Math.min(gauge.bound, tolerances[i])));
  }

  /** Whether the quantity has only ever changed by noise. */
  isStill(predicate: string): boolean {
    const isAtRest = (gauge: Gauge): boolean =>
      gauge.samples.every(({ change }) => Math.hypot(...change) <= noiseOf(gauge));
    return this.gauges.get(predicate)?.every(isAtRest) ?? false;
  }

  notice({ before, action, after, time, trail }: Experience, isInSight = (_reading: Atom): boolean => true): void {
    const actions = [action.predicate, trail.actions[time - 1]?.predicate] as const;
    const [given, last] = [action, trail.actions[time - 1]].map(
      (each) => each?.row.map((symbol) => amountOf(this.symbols.term(symbol))) ?? [],
    );
    const settings = [given.flatMap((amount) => amount ?? []), last.flatMap((amount) => amount ?? [])] as const;
    for (const quantity of this.quantities) {
      const gauges = this.gauges.get(quantity.predicate)!;
      if (gauges[0].samples.length >= MOST_SAMPLES) continue;
      const [olds, news] = [before, after].map((state) => readingsIn(state, quantity, this.symbols));
      gauges.forEach((gauge, place) => {
        const earlier = time === 0 ? undefined : gauge.last;
        gauge.last = new Map();
        for (const [key, [old, other]] of olds) {
          if (other || news.get(key)?.length !== 1 || !isInSight({ predicate: quantity.predicate, row: old.row }))
            continue;
          const [was, is] = [old.values[place], news.get(key)![0].values[place]];
          if (was.length !== is.length) continue;
          const [change, like] = [minus(is, was), given.find((amount) => amount?.length === is.length)];
          const residues = like ? [minus(is, like), minus(change, like)] : [];
          gauge.samples.push({ change, earlier: earlier?.get(key), residues, value: is, actions, settings });
          gauge.last.set(key, change);
          this.computesInSingles ||= is.some(isCutToSingle);
        }
        if (gauge.samples.length <= GROWTH * gauge.estimated) return;
        [gauge.estimated, gauge.tolerance] = [gauge.samples.length, toleranceOf(gauge.samples)];
        gauge.rounding = roundingIn(gauge.samples, this.computesInSingles);
        gauge.isSharp = hasUsualValue(gauge.samples);
      });
    }
  }

  /** How far off an approximation is says nothing of the senses, and nor does chance in what is seen sharply. */
  private widest(quantities: readonly Quantity[]): number {
    const noiseIn = (quantity: Quantity): number[] =>
      this.stated.approximated?.includes(quantity.predicate) || this.isSharp(quantity)
        ? this.gauges.get(quantity.predicate)!.map(noiseOf)
        : this.noiseIn(quantity);
    return Math.max(EXACTLY, ...quantities.flatMap(noiseIn));
  }

  private noiseIn({ predicate }: Quantity): number[] {
    const [gauges, stated = []] = [this.gauges.get(predicate)!, this.stated.tolerances?.[predicate]];
    const isNoise = isBeyondRounding(
      stated,
      gauges.map(({ rounding }) => rounding),
    );
    return gauges.map((gauge, i) => Math.max(noiseOf(gauge), isNoise ? stated[i] : 0));
  }
}

/** A formula may magnify the rounding of what it reads. */
export function isBeyondRounding(tolerances: readonly number[], roundings: readonly number[]): boolean {
  return tolerances.some((each, i) => each > MAGNIFIED * Math.max(EXACTLY, roundings[i]));
}

function noiseOf({ tolerance, bound, isSharp }: Gauge): number {
  return isSharp || tolerance > TIGHTER * bound ? EXACTLY : tolerance;
}

export function areAlike(a: readonly Amount[], b: readonly Amount[], tolerances: readonly number[]): boolean {
  return tolerances.every((tolerance, i) => distanceOf(a[i], b[i]) <= tolerance);
}

/** Those of the readings that are like none of the others. */
export function unmatched(
  readings: readonly Reading[],
  others: readonly Reading[],
  tolerances: readonly number[],
): Reading[] {
  // Most of a long list of places is the very same, and need not be compared pair by pair.
  const same = new Set(others.length > 1 ? others.map(({ row }) => row.join()) : []);
  return readings.filter(
    ({ row, values }) => !same.has(row.join()) && !others.some((other) => areAlike(values, other.values, tolerances)),
  );
}

export function isExact(tolerances: readonly number[]): boolean {
  return tolerances.every((tolerance) => tolerance <= EXACTLY);
}

function toleranceOf(all: readonly Sample[]): number {
  const repeats = all.filter(({ change }) => sizeOf(change) === 0).length;
  if (all.every(({ value }) => value.every(Number.isInteger)) || repeats >= REPEATS * all.length) return EXACTLY;
  const samples = withoutPushes(all);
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

function hasUsualValue(samples: readonly Sample[]): boolean {
  const olds = grouped(samples, ({ value, change }) =>
    minus(value, change)
      .map((part) => part.toFixed(MOST_DECIMALS))
      .join(),
  );
  return (
    olds.size > REPEATS * samples.length &&
    [...olds.values()].some(({ length }) => length > LEAST_REPEATS + REPEATS * samples.length)
  );
}

/** Less the usual change under each action, if that is most of it. Pushes one way and back would look like noise. */
function withoutPushes(samples: readonly Sample[]): readonly Sample[] {
  const usual = new Map<string | undefined, Amount>();
  for (const [action, own] of grouped(samples, ({ actions }) => actions[0])) {
    const middleOf = (part: number): number => median(Float64Array.from(own, ({ change }) => change[part] ?? 0));
    if (own.length >= LEAST_PUSHES) usual.set(action, [...own[0].change.keys()].map(middleOf));
  }
  const rest = (change: Amount, action?: string): Amount =>
    change.map((part, i) => part - (usual.get(action)?.[i] ?? 0));
  const centred = withoutMultiples(
    samples.map((sample) => ({
      ...sample,
      change: rest(sample.change, sample.actions[0]),
      earlier: sample.earlier && rest(sample.earlier, sample.actions[1]),
    })),
  );
  const [left, whole] = [centred, samples].map((some) => deviationOf(some.map(({ change }) => change)));
  return 2 * left < whole ? centred : samples;
}

/** Less the multiple of each of the actions' numbers that fits best. */
function withoutMultiples(samples: readonly Sample[]): readonly Sample[] {
  const count = samples.length < LEAST_PUSHES ? 0 : Math.min(...samples.map(({ settings }) => settings[0].length));
  return indices(count).reduce((left, k) => {
    const squares = sumBy(left, ({ settings }) => settings[0][k] ** 2) || 1;
    const factors = left[0].change.map(
      (_, i) => sumBy(left, ({ change, settings }) => (change[i] ?? 0) * settings[0][k]) / squares,
    );
    const rest = (change: Amount, setting: Amount): Amount =>
      change.map((part, i) => part - (factors[i] ?? 0) * (setting[k] ?? 0));
    return left.map((sample) => ({
      ...sample,
      change: rest(sample.change, sample.settings[0]),
      earlier: sample.earlier && rest(sample.earlier, sample.settings[1]),
    }));
  }, samples);
}

/** A few units of the last digit, if the values have been cut far below their changes. */
function roundingIn(samples: readonly Sample[], computesInSingles: boolean): number {
  const unit = unitIn(samples, computesInSingles);
  const sizes = samples.map(({ change }) => sizeOf(change)).filter((size) => size > 0);
  const isFine =
    unit <= COARSEST_ROUNDING && sizes.sort((a, b) => a - b)[Math.floor(AT_REST * sizes.length)] > FINER * unit;
  return isFine ? Number((ROUNDING_UNITS * unit).toPrecision(1)) : 0;
}

/** Of the last decimal, or of single precision. Zero where the values have all their digits. */
function unitIn(samples: readonly Sample[], computesInSingles = false): number {
  const values = samples.flatMap(({ value }) => value);
  const digits = indices(MOST_DECIMALS + 1).find((count) =>
    values.every((each) => Number(each.toFixed(count)) === each),
  );
  if (digits !== undefined) return 10 ** -digits;
  const isSingle =
    computesInSingles || values.every((each) => Math.fround(each) === each || Number(each.toPrecision(9)) === each);
  return isSingle ? values.reduce((most, each) => Math.max(most, Math.abs(each)), 0) * 2 ** -22 : 0;
}

/** A number of double precision hardly ever fits single precision, unless it has few digits. */
function isCutToSingle(value: number): boolean {
  return Math.fround(value) === value && !Number.isInteger(value) && Number(value.toPrecision(12)) !== value;
}

/** Of the tight cluster round zero, which real changes lie far outside. */
function deviationOf(differences: readonly Amount[]): number {
  if (differences.length === 0) return Infinity;
  const sizes = differences.map(sizeOf).sort((a, b) => a - b);
  // A cluster that is only the small end of the changes grows until it has them all.
  const least =
    sizes.filter((size) => size === 0).length + Math.max(LEAST_AT_REST.count, LEAST_AT_REST.share * sizes.length);
  let deviation = sizes[Math.floor(Math.min(least, AT_REST * sizes.length))];
  for (let round = 0; round < 12; round++) {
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
