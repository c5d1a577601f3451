/** A state as one value for each predicate: a number, an attribute's value, or `true` for a bare fact. Else null. */
export type Reading = readonly (number | string | null)[];

/** How each number is cut. The others stand as they are. */
export type Cuts = readonly ({ readonly low: number; readonly width: number; readonly count: number } | null)[];

/** Few enough cells that each can be visited often, and never finer than this along one number. */
const MOST_CELLS = 2500;
const MOST_BINS = 20;
/** A few far readings should not make every cell coarse. */
const OUTLYING = 0.005;

export function cutsFor(readings: readonly Reading[]): Cuts {
  const columns = readings[0].map((_, i) =>
    Float64Array.from(readings.flatMap((reading) => (typeof reading[i] === 'number' ? [reading[i]] : []))).sort(),
  );
  const numbers = columns.filter(({ length }) => length > 0).length;
  const count = Math.max(2, Math.min(MOST_BINS, Math.floor(MOST_CELLS ** (1 / numbers))));
  return columns.map((sorted) => {
    const skipped = Math.floor(OUTLYING * sorted.length);
    const [low, high] = [sorted[skipped], sorted[sorted.length - 1 - skipped]];
    return sorted.length === 0 ? null : { low, width: (high - low) / count || 1, count };
  });
}

export function cellOf(reading: Reading, cuts: Cuts): string {
  const binOf = (value: Reading[number], cut: Cuts[number]): Reading[number] =>
    typeof value === 'number' && cut
      ? Math.max(0, Math.min(cut.count - 1, Math.floor((value - cut.low) / cut.width)))
      : value;
  return reading.map((value, i) => binOf(value, cuts[i])).join();
}

/** The action, by its place among all that are possible, for each cell of a grid. */
export interface PolicyTable {
  readonly cuts: Cuts;
  readonly best: Readonly<Record<string, number>>;
}
