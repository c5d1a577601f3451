// Dates and clock times as tables hold them.

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK = /(?:^|[T ,] ?)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$|^(\d{4})-(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const NAMED_MONTH = /^(?:(\d\d?)[-. ]+)?([a-z]{3,9})[-. ]+(?:(\d\d?),? )?(\d{4})$/i;
const MOST_CHARACTERS = 60;

/** Which comes first in 01/02/2024. */
export type DateOrder = 'dmy' | 'mdy';

/** Milliseconds since 1970, or since midnight for a time alone, or NaN. A time without a zone is taken as it stands. */
export function momentOf(cell: string, order: DateOrder): number {
  if (cell.length > MOST_CHARACTERS) return NaN;
  const clock = CLOCK.exec(cell);
  if (!clock) return dayOf(cell, order);
  const [, hours, minutes, seconds = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = clock;
  if (Number(minutes) > 59) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const time = 1000 * (60 * (60 * hour + Number(minutes) - zone) + Number(seconds.replace(',', '.')));
  return time + (clock.index === 0 ? 0 : dayOf(cell.slice(0, clock.index), order));
}

function dayOf(text: string, order: DateOrder): number {
  const [year, month, day] = partsOf(text, order).map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : NaN;
}

function partsOf(text: string, order: DateOrder): (string | number)[] {
  const first = YEAR_FIRST.exec(text);
  if (first) return first[1] ? [first[1], first[3], first[4]] : [first[5], first[6], 1];
  const last = YEAR_LAST.exec(text);
  if (last) return order === 'dmy' ? [last[3], last[2], last[1]] : [last[3], last[1], last[2]];
  const named = NAMED_MONTH.exec(text);
  return named ? [named[4], MONTHS.indexOf(named[2].slice(0, 3).toLowerCase()) + 1, named[1] ?? named[3] ?? 1] : [];
}
