// The order of a series: which rows make a run, and where a curve through them must break.
import { ascending, cheapest, indices } from '../logic/collections.js';
import { isIdName } from '../logic/identifiers.js';
import { InputError } from '../logic/input-error.js';
import { sumBy } from '../logic/sums.js';
import type { Column, Rows, Table } from './data.js';
import { deviation } from './statistics.js';

const LEAST_ROWS = 7;
/** Rows that were put in order by guess must differ from the next by less than this share of the variance. */
const ROUGH = 0.5;
const RUN_NAME = /^(run|trial|episode|series|experiment|trajectory|replicate|batch)\P{L}*(no|number|index)?$/iu;

/** From `start` up to, but without, `end`. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export interface Order {
  readonly rows: Rows;
  /** The column whose values name the runs. */
  readonly run?: Column;
}

export const namesRuns = ({ name }: Column): boolean => RUN_NAME.test(name) || isIdName(name);

/** The order of the file if time mostly rises in it. Otherwise the one in which the target moves most smoothly. */
export function orderOf(table: Table, time: Column, target: Column, given: Column | undefined): Order {
  const all = indices(time.values.length);
  const by = (run?: Column): Order => ({
    run,
    rows: all.toSorted(
      (a, b) => (run ? ascending(run.values[a], run.values[b]) : 0) || time.values[a] - time.values[b],
    ),
  });
  const breaksAt = ({ rows, run }: Order, i: number): boolean =>
    time.values[rows[i]] <= time.values[rows[i - 1]] || run?.values[rows[i]] !== run?.values[rows[i - 1]];
  const isUsable = (order: Order): boolean =>
    coversMost(
      stretchesOf(all.length, (i) => breaksAt(order, i)),
      all.length,
    );
  const roughness = (order: Order): number => {
    const steps = all.slice(1).filter((i) => !breaksAt(order, i));
    const stepAt = (i: number): number => target.values[order.rows[i]] - target.values[order.rows[i - 1]];
    return sumBy(steps, (i) => stepAt(i) ** 2) / steps.length / (deviation(target.values) ** 2 || 1);
  };
  const few = table.filter(
    (column) => column !== time && column !== target && new Set(column.values).size * LEAST_ROWS <= all.length,
  );
  // Runs whose rows alternate may also have times that rise.
  const inFile: Order = { rows: all };
  if (!given && isUsable(inFile) && (few.length === 0 || roughness(inFile) < ROUGH / 10)) return inFile;
  const guesses = [{ rows: all.toReversed() }, by(), ...few.map(by)].filter(
    (order) => isUsable(order) && roughness(order) < ROUGH,
  );
  const orders = given ? [by(given)].filter(isUsable) : [inFile].filter(isUsable).concat(guesses);
  // The file's order gives way only to a far smoother one.
  if (orders.length > 0) return cheapest(orders, (order) => roughness(order) / (order === inFile ? 10 : 1));
  throw new InputError(
    `rates need runs of at least ${LEAST_ROWS} rows with different values of ${time.name}. If a column names the runs, give it as --run`,
  );
}

/** Those that are long enough for a curve. */
export function stretchesOf(count: number, breaksAt: (row: number) => boolean): Stretch[] {
  const starts = indices(count).filter((row) => row === 0 || breaksAt(row));
  return starts
    .map((start, i) => ({ start, end: starts[i + 1] ?? count }))
    .filter(({ start, end }) => end - start >= LEAST_ROWS);
}

export function coversMost(stretches: readonly Stretch[], count: number): boolean {
  return 2 * sumBy(stretches, ({ start, end }) => end - start) > count;
}

/** Whether it is held between jumps, as a setting is. A quantity that comes to rest changes from row to row before. */
export function isStepped({ values: all, labels }: Column): boolean {
  const values = all.filter((value) => !Number.isNaN(value));
  const changes = indices(values.length).filter((row) => row > 0 && values[row] !== values[row - 1]);
  const quick = changes.filter((row, i) => row - changes[i - 1] < 3);
  return labels !== undefined || (5 * quick.length <= changes.length && changes.length * LEAST_ROWS <= values.length);
}
