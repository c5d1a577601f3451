// Tables drawn from known functions.
import { Random } from '../../src/logic/random.js';
import type { Column, Data } from '../../src/numeric/data.js';
import { deviation } from '../../src/numeric/statistics.js';

export interface Known {
  readonly name: string;
  /** For each variable, the range from which it is drawn. */
  readonly ranges: Readonly<Record<string, readonly [number, number]>>;
  readonly of: (...values: number[]) => number;
}

export interface Drawing {
  readonly rows: number;
  readonly seed: number;
  /** The deviation of normal noise, as a share of the target's deviation or, if `relative`, of each value. */
  readonly noise?: number;
  readonly relative?: boolean;
  readonly irrelevant?: number;
}

export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.between(0, 1))) * Math.cos(random.between(0, 2 * Math.PI));
}

export function draw({ ranges, of }: Known, { rows, seed, noise = 0, relative, irrelevant = 0 }: Drawing): Data {
  const random = new Random(seed);
  const uniform = (name: string, [low, high]: readonly [number, number]): Column => ({
    name,
    values: Float64Array.from({ length: rows }, () => random.between(low, high)),
  });
  const own = Object.entries(ranges).map(([name, range]) => uniform(name, range));
  const others = Array.from({ length: irrelevant }, (_, i) => uniform(`other${i + 1}`, [-10, 10]));
  const exact = own[0].values.map((_, row) => of(...own.map(({ values }) => values[row])));
  const spread = deviation(exact.filter(Number.isFinite));
  const values = exact.map((value) => value + noise * (relative ? value : spread) * normal(random));
  return { inputs: [...own, ...others], target: { name: 'result', values } };
}

/** As the library takes a table. */
export function recordsOf({ inputs, target }: Data): Record<string, number>[] {
  return Array.from(target.values, (_, row) =>
    Object.fromEntries([...inputs, target].map(({ name, values }) => [name, values[row]])),
  );
}

/** With the processor time that it took. */
export function timed<T>(work: () => T): { result: T; seconds: number } {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return { result, seconds: (user + system) / 1e6 };
}
