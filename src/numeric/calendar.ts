// A column of dates or clock times, as numbers that count from its first moment.
import { momentOf, type DateOrder } from '../logic/dates.js';
import { isMissing } from '../logic/numerals.js';
import { extent, median } from './statistics.js';

const DAY = 86_400_000;
const UNITS = { days: DAY, hours: 3_600_000, minutes: 60_000, seconds: 1000 };
/** Rows on which a column is first tried, and the share of its cells that must be dates. */
const TRIED = 20;
const LEAST_SHARE = 0.8;

export interface Calendar {
  /** In milliseconds, as `momentOf` gives them. */
  readonly origin: number;
  /** The largest that is no longer than the usual gap between two moments. */
  readonly unit: keyof typeof UNITS;
  readonly order: DateOrder;
}

/** Nothing if the cells are no dates. If they could have either the day or the month first, the first cell that shows it. */
export function calendarOf(all: readonly string[]): Calendar | { readonly unclear: string } | undefined {
  const cells = all.filter((cell) => !isMissing(cell));
  const isDate = (cell: string): boolean =>
    !Number.isNaN(momentOf(cell, 'dmy')) || !Number.isNaN(momentOf(cell, 'mdy'));
  if (!cells.slice(0, TRIED).some(isDate)) return undefined;
  const [dmy, mdy] = (['dmy', 'mdy'] as const).map((order) =>
    Float64Array.from(cells, (cell) => momentOf(cell, order)).filter(Number.isFinite),
  );
  const [order, moments] = mdy.length > dmy.length ? (['mdy', mdy] as const) : (['dmy', dmy] as const);
  if (moments.length < LEAST_SHARE * cells.length) return undefined;
  // With full stops the day always comes first.
  const isUnclear = (cell: string): boolean =>
    !/^\d+\./.test(cell) && Math.abs(momentOf(cell, 'dmy') - momentOf(cell, 'mdy')) > 0;
  const unclear = dmy.length === mdy.length ? cells.find(isUnclear) : undefined;
  if (unclear !== undefined) return { unclear };
  const gaps = moments
    .toSorted()
    .map((moment, i, sorted) => moment - sorted[i - 1])
    .filter((gap) => gap > 0);
  const unit = (['days', 'hours', 'minutes'] as const).find((each) => median(gaps) >= 0.9 * UNITS[each]) ?? 'seconds';
  return { origin: extent(moments)[0], unit, order };
}

export function countedIn({ origin, unit, order }: Calendar, cell: string): number {
  return (momentOf(cell, order) - origin) / UNITS[unit];
}

/** The moment at this count. Where days are counted from a midnight, the date alone. */
export function momentText({ origin, unit }: Calendar, count: number): string {
  const text = new Date(origin + count * UNITS[unit]).toISOString().replace(/(\.000)?Z$/, '');
  if (unit === 'days' && origin % DAY === 0) return text.slice(0, 10);
  return origin >= 0 && origin < DAY ? text.slice(11) : text;
}
